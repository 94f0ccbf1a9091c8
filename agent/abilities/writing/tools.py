from dataclasses import replace

from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.abilities.writing.reports import Reports
from agent.abilities.writing.requests import MAX_REQUEST, ReportRequest, read_period
from agent.core.errors import InputRefused
from agent.loop.prompts import as_data
from agent.loop.state import Runtime
from agent.loop.tools.computed import whose
from agent.loop.turn_artifacts import editing, give_way, receipt, show


def report_tool(reports: Reports) -> BaseTool:
    @tool
    def draft_report(
        period: str, runtime: Runtime, person_id: str = "", team: bool = False, keep_earlier: bool = False
    ) -> str:
        """Make the standard report as a document, to edit if need be. If you only read it, discard it.

        `period` is such as "today", "last week" or "2025-03-01 to 2025-03-15". It covers all that is visible
        here, or else one person, and with `team` those under them. It replaces this answer's report on the
        same people, unless `keep_earlier` is set.
        """
        turn, asker = runtime.context, runtime.context.asker
        days = read_period(period[:MAX_REQUEST], "", reports.calendar(asker))
        if days is None:
            raise InputRefused("Give a `period` that has begun, as YYYY-MM-DD to YYYY-MM-DD.")
        person, audience = whose(asker, person_id, team)
        draft = reports.write(ReportRequest(days, audience, person), asker)
        if draft is None:
            raise InputRefused("That person leads no team. Leave out `team`.")
        for source in draft.sources:
            turn.audit(source.result)
            turn.listings[turn.thread.keep_query(source.result.sql, source.result)] = source
            turn.evidence.add(source.result, source.result.rows)
        turn.notes += draft.notes
        document = replace(draft.as_document(), stands_in_for=person_id or asker.person.id)
        with editing(turn):
            replaced = () if keep_earlier else give_way(runtime, document)
            told = receipt(turn, show(turn, document), replaced)
        return as_data(told | {"title": document.title, "content": document.content})

    return draft_report
