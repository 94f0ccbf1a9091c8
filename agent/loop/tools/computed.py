"""The answers that code works out, which no SQL of the model's could match."""

from dataclasses import replace
from typing import Literal

from langchain.tools import tool

from agent.conversation.events import Answer, Asker
from agent.core.errors import InputRefused
from agent.crm.database import Result
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.loop.tools.results import listed
from agent.questions.answers import Answering
from agent.questions.library import library_of
from agent.questions.periods import Calendar
from agent.questions.records import Records
from agent.questions.request import Audience, Named, Request, Slot
from agent.risk.table import with_risk

Computed = Literal["forecast", "pipeline_movement", "slipped_deals", "risk_reasons", "dead_deals"]

_MAX_PERIOD = 60  # characters


@tool
def work_out(
    what: Computed,
    runtime: Runtime,
    person_id: str = "",
    team: bool = False,
    period: str = "",
    customer_id: str = "",
    show: bool = True,
) -> str:
    """Get one of our own calculations. Never estimate these by SQL.

    forecast: this quarter's quota, attainment, gap, coverage and forecast, by team and rep.
    pipeline_movement: how the open pipeline changed in `period`, such as "last week".
    slipped_deals: the open deals whose close date moved later in `period`.
    risk_reasons: why `customer_id` is at risk, with the evidence.
    dead_deals: open deals with no sign of life.
    It covers all that is visible here, or else one person, and with `team` those under them.
    """
    turn = runtime.context
    crm, asker = with_risk(turn.crm), turn.asker
    calendar = Calendar(asker.today, turn.fiscal_year_starts)
    person, audience = whose(asker, person_id, team)
    named: dict[Slot, Named] = {"person": person} if person else {}
    if what == "risk_reasons":
        found = Records(crm, asker).with_value("customer", "id", customer_id)
        if not found:
            raise InputRefused("Give the `customer_id` of a customer who is visible here.")
        named["customer"] = found[0]
    days = calendar.read(period[:_MAX_PERIOD]) if period else None
    answering = Answering(crm, library_of(crm.catalog), asker, calendar)
    is_dated = what in ("forecast", "pipeline_movement", "slipped_deals")
    queries = answering.queries(Request(what, named, days if is_dated else None, audience=audience))
    if queries is None or (period and not days):
        raise InputRefused(
            "The forecast is only for this quarter, a `period` must have begun (YYYY-MM-DD to YYYY-MM-DD), "
            "and `team` is only for someone who leads one."
        )
    return _told(turn, answering.answer(queries)[0], show=show)


def whose(asker: Asker, person_id: str, team: bool) -> tuple[Named | None, Audience | None]:
    """With no id, everyone in Scope."""
    if not person_id:
        return None, None
    person = asker.directory.get(person_id)
    if not (person and asker.scope.includes(person.id)):
        raise InputRefused("Nobody visible here has that id. Look in the people table.")
    return Named("person", person.id, person.name), "team" if team else "own"


def _told(turn: TurnContext, answer: Answer, *, show: bool) -> str:
    """Its figures may be quoted, and its queries are the sources."""
    tables = []
    for listing in answer.listings:
        turn.audit(listing.result)
        if listing.shown:
            tables.append(listed(turn, replace(listing, shown=show)))
        else:
            turn.listings[turn.thread.keep_query(listing.result.sql, listing.result)] = listing
    turn.notes += answer.notes
    facts = [f"{label}: {value}" for label, value in answer.summary.facts] if answer.summary else []
    said = "\n".join([answer.text.replace("*", ""), *facts, *answer.notes])
    worked_out = Result(("answer",), ((said,),), "", ("opportunities",))
    turn.evidence.add(worked_out, worked_out.rows)
    return "\n".join([as_data({"answer": said}), *tables])
