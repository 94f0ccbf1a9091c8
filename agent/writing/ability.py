"""How reports and follow-ups join a turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.abilities import Ability, Asked, Background
from agent.crm.risk_table import RiskCrm
from agent.events import Answer, Choice
from agent.writing.draft import Draft
from agent.writing.follow_ups import customers_meant, follow_up_question, plain_follow_up
from agent.writing.reports import Reports
from agent.writing.requests import read_request
from agent.writing.words import sentences

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_MAX_CHOICES = 5


class Writing(Ability):
    def __init__(self, crm: RiskCrm, fiscal_year_starts: int = 1) -> None:
        self._crm = crm
        self._reports = Reports(crm, fiscal_year_starts)

    def tools(self) -> Sequence["BaseTool"]:
        from agent.writing.tools import report_tool

        return [report_tool(self._reports)]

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


def _handed_over(draft: Draft, sentence: str, asked: Asked, format: str = "") -> Answer:
    document = draft.as_document(asked.thread, format)
    text = sentences(asked.asker.language)(sentence)
    return Answer(text, "saved question", draft.sources, notes=draft.notes, artifacts=(document,))
