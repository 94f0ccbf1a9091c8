"""How artifacts join a turn: the model's tools, and what can be drawn or sent again without it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from agent.abilities.artifacts import sentences
from agent.abilities.artifacts.default_chart import suited_chart
from agent.abilities.artifacts.exports import as_document, as_table
from agent.abilities.artifacts.rows import in_full, tables_of
from agent.conversation.ability import Ability, Asked, Background, Tools
from agent.conversation.artifact import FORMATS, IN_CHAT, Artifact, Kind
from agent.conversation.artifact_versions import first_version, latest_before
from agent.conversation.events import Answer, Listing
from agent.conversation.threads import RECALLED_ROWS, Thread
from agent.crm.reader import Crm
from agent.intents.matcher import Match, Matcher
from agent.questions import MAX_QUESTION, SavedQuestions

FEWEST_BARS = 3  # two figures are compared faster than a picture loads
MOST_FILES = 3

_PHRASES = Matcher(Path(__file__).parent, questions=True, longest=MAX_QUESTION)
_LISTED = 12
_FILES = {"word": "docx", "markdown": "md", "网页": "html"} | dict.fromkeys(
    ("excel", "xls", "spreadsheet", "sheet", "表格", "电子表格"), "xlsx"
)


@dataclass(frozen=True)
class Artifacts(Ability):
    crm: Crm
    saved: SavedQuestions
    automatic_charts: bool = True

    def tools(self) -> Tools:
        from agent.abilities.artifacts.tools import create, push_to_front, str_replace

        return create, str_replace, push_to_front

    def background(self, asked: Asked) -> Background:
        latest = list(latest_before(asked.question, asked.thread).values())[-_LISTED:]
        listed = [
            {"object_id": each.id, "kind": each.kind, "title": each.title, "version": each.version}
            | ({"change_with": "write_to_customer"} if each.letter else {})
            for each in latest
        ]
        return Background({"artifacts": listed})

    def answer(self, asked: Asked) -> Answer | None:
        match _PHRASES.match(asked.question.text):
            case Match("chart_that"):
                return self._chart_that(asked)
            case Match("chart_of", said):
                answer = self.saved.answer(said["question"], asked.asker, asked.previous)
                return answer and self._with_chart(asked, answer, unasked=False)
            case Match("again"):
                return _again(asked, "")
            case Match("paste"):
                return _again(asked, IN_CHAT)
            case Match("export", said):
                return _again(asked, _form(said, asked.previous)) or self._export_that(asked, _form(said))
            case Match("export_of", said):
                answer = self.saved.answer(said["question"], asked.asker, asked.previous)
                return answer and (self._exported(asked, answer, _form(said)) or answer)
        return None

    def answer_unaided(self, asked: Asked) -> Answer | None:
        request = _PHRASES.match(asked.question.text)
        if request and request.name in ("chart_that", "export"):
            return Answer(sentences(asked.asker.language)(f"nothing_for.{request.name}"), "none")
        return None

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        if self.automatic_charts and answer.follow_up.get("chart") and not answer.artifacts:
            answer = self._with_chart(asked, answer, unasked=True)
        return replace(answer, listings=tuple(_kept(each, asked.thread) for each in answer.listings))

    def _with_chart(self, asked: Asked, answer: Answer, *, unasked: bool) -> Answer:
        listing = next((each for each in answer.listings if each.shown), None)
        if unasked and not (listing and len(listing.result.rows) >= FEWEST_BARS):
            return answer
        if chart := listing and self._chart(asked, listing):
            return replace(answer, artifacts=(chart,))
        if unasked or answer.choices:
            return answer
        return replace(answer, notes=(*answer.notes, sentences(asked.asker.language)("nothing_to_draw")))

    def _chart_that(self, asked: Asked) -> Answer | None:
        """It carries on what the table was about, so that "and last month?" can still follow."""
        previous = asked.previous
        for listing in tables_of(previous) if previous else ():
            if previous and (chart := self._chart(asked, listing)):
                return Answer(
                    sentences(asked.asker.language)("here.chart"),
                    "saved question",
                    (replace(listing, shown=False),),
                    follow_up=previous.follow_up,
                    artifacts=(chart,),
                )
        return None

    def _chart(self, asked: Asked, listing: Listing) -> Artifact | None:
        return suited_chart(self._blank(asked, "chart", listing.title), listing)

    def _export_that(self, asked: Asked, form: str) -> Answer | None:
        previous = asked.previous
        if not previous or any(each.kind == "document" for each in previous.artifacts):
            return None
        exported, text = self._exported(asked, previous, form), sentences(asked.asker.language)("here.file")
        return exported and replace(exported, text=text, summary=None, choices=())

    def _exported(self, asked: Asked, answer: Answer, form: str) -> Answer | None:
        """The same answer, with files in place of its tables."""
        if answer.answered_by == "none" or answer.proposals:
            return None
        tables, language = [in_full(each, asked.thread) for each in tables_of(answer)], asked.asker.language
        if form in FORMATS["document"]:
            files = [as_document(self._blank(asked, "document", "", form), answer, tables, language)]
        else:
            files = [
                as_table(self._blank(asked, "table", each.title, form), each, language) for each in tables
            ]
        if not files:
            return None
        listings, last = tuple(replace(each, shown=False) for each in answer.listings), files[-MOST_FILES:]
        return replace(answer, answered_by="saved question", listings=listings, artifacts=tuple(last))

    def _blank(self, asked: Asked, kind: Kind, title: str, form: str = "") -> Artifact:
        currency = self.crm.organisation(asked.asker.scope.org).currency
        return replace(first_version(kind, title, "", form), currency=currency)


def _kept(listing: Listing, thread: Thread) -> Listing:
    """A thread recalls only an answer's first rows, and a file that is asked for next needs them all."""
    if listing.sql_id or not listing.headings or len(listing.result.rows) <= RECALLED_ROWS:
        return listing
    return replace(listing, sql_id=thread.keep_query(listing.result.sql, listing.result))


def _form(said: Mapping[str, str], previous: Answer | None = None) -> str:
    """The kind of file that was named, or else the usual one for what is to be sent again."""
    if named := said.get("form", "").lower():
        return _FILES.get(named, named)
    kinds = (each.kind for each in previous.artifacts if each.kind != "chart") if previous else ()
    return FORMATS[next(iter(kinds), "table")][0]


def _again(asked: Asked, form: str) -> Answer | None:
    """The last answer's artifacts. "It" may mean something else once another answer has come between."""
    previous = asked.previous
    if not (previous and previous.artifacts):
        return None
    if form and not all(form in FORMATS[each.kind] for each in previous.artifacts):
        return None
    return Answer(
        sentences(asked.asker.language)("here.file" if form not in ("", IN_CHAT) else "here.again"),
        "saved question",
        tuple(replace(each, shown=False) for each in previous.listings),
        follow_up=previous.follow_up,
        citations=previous.citations,
        artifacts=tuple(replace(each, format=form or each.format) for each in previous.artifacts),
    )
