"""How reports and follow-ups join a turn."""

from dataclasses import replace
from typing import TYPE_CHECKING

from agent.abilities.artifacts.letters import asks_for_a_letter, reads_as_a_letter
from agent.abilities.writing import sentences
from agent.abilities.writing.draft import Draft
from agent.abilities.writing.follow_ups import customers_meant, follow_up_question, plain_follow_up
from agent.abilities.writing.reports import Reports
from agent.abilities.writing.requests import read_request
from agent.conversation.ability import Ability, Asked, Background, Tools
from agent.conversation.events import Answer, Choice
from agent.crm.lookup import Lookup
from agent.risk.table import RiskCrm

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_MAX_CHOICES = 5


class Writing(Ability):
    def __init__(self, crm: RiskCrm, fiscal_year_starts: int = 1, letters: "BaseTool | None" = None) -> None:
        """`letters` is the tool that writes to customers, if there is a model."""
        self._crm, self._letters = crm, letters
        self._reports = Reports(crm, fiscal_year_starts)

    def tools(self) -> Tools:
        from agent.abilities.writing.tools import report_tool

        return [report_tool(self._reports), *filter(None, [self._letters])]

    def answer(self, asked: Asked) -> Answer | None:
        asker = asked.asker
        request = read_request(asked.question.text, asker, self._reports.calendar(asker))
        if request and (draft := self._reports.write(request, asker)):
            return _handed_over(draft, "report_ready", asked, request.format)
        return None

    def answer_unaided(self, asked: Asked) -> Answer | None:
        asker, say = asked.asker, sentences(asked.asker.language)
        match customers_meant(asked, self._crm):
            case None:
                return None
            case []:
                return Answer(say("follow_up.not_visible"), "none")
            case [customer]:
                return _handed_over(plain_follow_up(customer, self._crm, asker), "follow_up.ready", asked)
            case several:
                choices = (
                    Choice(each.name, follow_up_question(each.id, each.name, asker.language))
                    for each in several[:_MAX_CHOICES]
                )
                return Answer(say("follow_up.which"), "none", choices=tuple(choices))

    def background(self, asked: Asked) -> Background:
        """A button's question names its customer by a tag, which the model cannot look up."""
        customers = customers_meant(asked, self._crm) or []
        return Background({"write_to": [{"customer_id": each.id, "name": each.name} for each in customers]})

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        """The model may not write to a customer in its answer either."""
        if answer.answered_by != "model":
            return answer
        asker = asked.asker
        drafts = (*answer.artifacts, *(asked.previous.artifacts if asked.previous else ()))
        lookup = Lookup(self._crm, asker.scope, asker.today)
        if not reads_as_a_letter(answer.text, lookup, asker.directory) or not (
            any(each.letter for each in drafts)
            or asks_for_a_letter(asked.question.text, lookup, asker.directory)
        ):
            return answer
        is_written = any(each.letter for each in answer.artifacts)
        instead = replace(
            answer, text=sentences(asker.language)("letter.ready" if is_written else "letter.withheld")
        )
        return instead if is_written else self.answer_unaided(asked) or replace(instead, citations=())


def _handed_over(draft: Draft, sentence: str, asked: Asked, format: str = "") -> Answer:
    document = draft.as_document(format)
    text = sentences(asked.asker.language)(sentence)
    return Answer(text, "saved question", draft.sources, notes=draft.notes, artifacts=(document,))
