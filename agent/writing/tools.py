from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.artifacts.workbench import show
from agent.crm.saved.request import Named
from agent.errors import InputRefused
from agent.events import Ran
from agent.prompts import as_data
from agent.state import Runtime
from agent.writing.reports import Reports
from agent.writing.requests import MAX_REQUEST, ReportRequest, read_period


def report_tool(reports: Reports) -> BaseTool:
    @tool
    def draft_report(period: str, runtime: Runtime, person_id: str = "", team: bool = False) -> str:
        """Make the standard report as a document, to edit if need be.

        `period` is such as "today", "last week" or "2025-03-01 to 2025-03-15". It covers all that is visible
        here, or else one person, and with `team` those under them.
        """
        turn = runtime.context
        asker, person = turn.asker, turn.asker.directory.get(person_id)
        days = read_period(period[:MAX_REQUEST], "", reports.calendar(asker))
        if days is None:
            raise InputRefused("Give a `period` that has begun, as YYYY-MM-DD to YYYY-MM-DD.")
        if person_id and not (person and asker.scope.includes(person.id)):
            raise InputRefused("Nobody visible here has that id. Look in the people table.")
        request = ReportRequest(days)
        if person:
            request = ReportRequest(days, "team" if team else "own", Named("person", person.id, person.name))
        draft = reports.write(request, asker)
        if draft is None:
            raise InputRefused("That person leads no team. Leave out `team`.")
        for source in draft.sources:
            turn.question.ran.append(Ran(source.result.sql, len(source.result.rows)))
            turn.listings[turn.thread.keep_query(source.result.sql, source.result)] = source
            turn.evidence.add(source.result, source.result.rows)
        turn.notes += draft.notes
        document = show(turn, draft.as_document(turn.thread))
        return as_data({"object_id": document.id, "title": document.title, "content": document.content})

    return draft_report
