"""How the open pipeline got from its total before a period to its total at the end."""

from collections.abc import Mapping
from datetime import timedelta

from agent.conversation.events import Answer
from agent.crm.database import Cell
from agent.questions.caveats import old_data
from agent.questions.computed_tables import queries_behind, table_of
from agent.questions.queries import Queries
from agent.questions.words import Wording
from agent.risk.movement import Movement, PipelineMovement, pipeline_movement
from agent.text.display import paragraphs


def movement(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    moved = moved_in(queries)
    values = {**values, **figures_of(moved.total), "estimated": float(moved.total.estimated)}
    values |= {"start": str(moved.start), "end": str(moved.end)}
    text = paragraphs(
        _from_to(moved, values, wording), beyond_history(moved, wording), old_data(queries, wording)
    )
    notes = (wording.tell("movement.estimated", values, markdown=False),) if moved.total.estimated else ()
    unknown = dict.fromkeys(moved.unknown)
    reps = [{"owner_id": rep.owner_id, "rep": rep.name, **figures_of(rep), **unknown} for rep in moved.reps]
    tables = [table_of(reps, wording)] if len(reps) > 1 else []
    listings = (*tables, *queries_behind(moved.sources))
    return Answer(text, "saved question", listings, notes=notes), bool(reps)


def slips(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    moved = moved_in(queries)
    names = {rep.owner_id: rep.name for rep in moved.reps}
    records: list[dict[str, Cell]] = [
        {
            "opportunity_id": after.id,
            "deal": after.name,
            "rep": names[after.owner_id],
            "amount": None if after.estimated else after.amount,
            "estimate": after.amount if after.estimated else None,
            "was_due_on": str(before.expected_close_on),
            "expected_close_on": str(after.expected_close_on),
        }
        for before, after in sorted(moved.slips, key=lambda slip: (-(slip[1].amount or 0), slip[1].id))
    ]
    values = {**values, "deals": len(records), "slipped": float(moved.total.slipped)}
    found = wording.tell("slips.found" if records else "slips.none", values)
    text = paragraphs(found, beyond_history(moved, wording), old_data(queries, wording))
    listings = (*([table_of(records, wording)] if records else ()), *queries_behind(moved.sources))
    return Answer(text, "saved question", listings), bool(records)


def beyond_history(moved: PipelineMovement, wording: Wording) -> str:
    if not moved.reps:
        return ""
    if moved.history_reaches:
        return wording.say("movement.no_export") if moved.lacks_export else ""
    since = moved.history_since
    return wording.say("movement.history_since" if since else "movement.no_history", since=since)


def moved_in(queries: Queries) -> PipelineMovement:
    crm, period = queries.crm, queries.request.period
    assert period, "the question has a usual period"
    start, end = period.start - timedelta(1), min(period.last, queries.asker.today)
    return pipeline_movement(crm, queries.scope, start, end, crm.risk_settings, today=crm.real_today())


def _from_to(moved: PipelineMovement, values: Mapping[str, Cell], wording: Wording) -> str:
    say = wording.say
    if not moved.reps:
        return wording.tell("movement.none", values)
    lines = [line for figure, line in say.entry("movement.lines").items() if figure not in moved.unknown]
    lead = say.entry("movement.lead" if moved.history_reaches else "movement.roughly")
    return wording.fill("\n- ".join((lead, *lines)), values)


def figures_of(moved: Movement) -> dict[str, Cell]:
    return {
        "opening": float(moved.opening),
        "added": float(moved.new),
        "revenue": float(moved.won),
        "lost_amount": float(moved.lost),
        "resized": float(moved.resized),
        "closing": float(moved.closing),
        "slipped": float(moved.slipped),
    }
