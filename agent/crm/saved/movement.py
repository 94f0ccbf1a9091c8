"""How the open pipeline got from its total before a period to its total at the end."""

from collections.abc import Mapping
from datetime import timedelta

from agent.crm.database import Cell
from agent.crm.risk import Movement, pipeline_movement
from agent.crm.saved.caveats import old_data
from agent.crm.saved.queries import Queries
from agent.crm.saved.wording import Wording
from agent.crm.saved.workings import queries_behind, table_of
from agent.events import Answer


def movement(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    crm, period = queries.crm, queries.request.period
    assert period, "the question has a usual period"
    start, end = period.start - timedelta(1), min(period.last, queries.asker.today)
    moved = pipeline_movement(crm, queries.scope, start, end, crm.risk_settings, today=crm.real_today())
    values = {**values, **figures_of(moved.total), "estimated": float(moved.total.estimated)}
    values |= {"start": str(start), "end": str(end)}
    text = wording.fill(wording.say.entry("movement.lead" if moved.reps else "movement.none"), values)
    text = "\n\n".join(filter(None, (text.strip(), old_data(queries, wording))))
    estimate = wording.fill(wording.say.entry("movement.estimated"), values, markdown=False)
    notes = (estimate,) if moved.total.estimated else ()
    reps = [{"owner_id": rep.owner_id, "rep": rep.name, **figures_of(rep)} for rep in moved.reps]
    tables = [table_of(reps, wording)] if len(reps) > 1 else []
    listings = (*tables, *queries_behind(moved.sources))
    return Answer(text, "saved question", listings, notes=notes), bool(reps)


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
