"""Saved questions and one grammar, which answer with no model, but only what they fully understand."""

from itertools import islice

from agent.conversation.events import Answer, Asker
from agent.core.errors import InputRefused
from agent.crm.reader import Crm
from agent.intents.imperatives import asks_for_a_change
from agent.questions.answers import Answering
from agent.questions.library import library_of
from agent.questions.periods import Calendar
from agent.questions.queries import Queries as Queries
from agent.questions.question import Question as Question
from agent.questions.selection import Selection, deals_listed
from agent.questions.suggestions import by_likeness, runnable, with_data
from agent.questions.turn import Turn
from agent.questions.unanswered import Unanswered, about_records
from agent.risk.table import with_risk

MAX_QUESTION = 240  # characters


class SavedQuestions:
    """Its methods block, so async code calls them in a thread."""

    def __init__(self, crm: Crm, fiscal_year_starts: int = 1) -> None:
        if not 1 <= fiscal_year_starts <= 12:
            raise InputRefused(f"A fiscal year cannot start in month {fiscal_year_starts}. Give 1 to 12.")
        self._crm = with_risk(crm)
        self._fiscal_year_starts = fiscal_year_starts
        self._library = library_of(crm.catalog)

    def answer(self, question: str, asker: Asker, previous: Answer | None = None) -> Answer | None:
        """None unless every meaningful word is accounted for. `previous` is the thread's last answer."""
        if len(question) > MAX_QUESTION or asks_for_a_change(question):
            return None
        return Turn(self._answering(asker), previous).answer(question)

    def deals(self, words: str, asker: Asker) -> Selection | None:
        """Those that words such as "my commit deals" select: open ones, unless they say otherwise."""
        if len(words) > MAX_QUESTION:
            return None
        return deals_listed(Turn(self._answering(asker)).open_deals(words))

    def lacks_data(self, question: str, asker: Asker) -> bool:
        """Whether an empty answer to it means that the CRM cannot tell, rather than that there are none."""
        queries = Turn(self._answering(asker)).queries_for(question)
        return queries is not None and queries.lacks_data()

    def about_records(self, question: str, asker: Asker) -> Unanswered | None:
        """Of a question that got no answer: what is missing, if it is one that only the CRM could answer."""
        return about_records(question[:MAX_QUESTION], self._answering(asker))

    def nearest(self, question: str, asker: Asker, count: int = 3) -> list[str]:
        """Questions like this one that have an answer for this asker."""
        answering = self._answering(asker)
        return list(islice(with_data(by_likeness(question[:MAX_QUESTION], answering), answering), count))

    def starters(self, asker: Asker, count: int = 4) -> list[str]:
        """Good first questions for the asker's role, which have data behind them."""
        return self.nearest("", asker, count)

    def examples(self, question: str, asker: Asker, count: int = 3) -> list[tuple[str, str]]:
        """Questions like this one with their SQL, in the database's dialect, for the model to learn from."""
        answering = self._answering(asker)
        alike = by_likeness(question[:MAX_QUESTION], answering)
        ways = filter(None, (next(runnable(each, answering), None) for each in alike if each.sql))
        return [(text, queries.shown(queries.question.sql)) for text, queries in islice(ways, count)]

    def _answering(self, asker: Asker) -> Answering:
        self._crm.refresh()
        library = self._library = self._library.over(self._crm.catalog)
        return Answering(self._crm, library, asker, Calendar(asker.today, self._fiscal_year_starts))
