"""What is added to an answer about one customer or deal: its card, and its last activity."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from agent.conversation.events import Answer, Listing, Summary
from agent.crm.database import Cell, Result
from agent.questions.caveats import staleness
from agent.questions.grammar import sentences
from agent.questions.grammar.combination import quoted
from agent.questions.grammar.descriptions import value_of
from agent.questions.grammar.fields import Fields
from agent.questions.queries import Queries, first_rows
from agent.questions.references import shortened
from agent.questions.request import Slot
from agent.questions.words import Wording
from agent.risk.assessment import Assessment

_MOST_OWN_FACTS = 20
_LONGEST_FACT = 200  # characters
_OF_A_CUSTOMER = (
    "level", "reasons", "next_step", "last_contact", "next_meeting", "last_email",
    "open_deals", "open_amount", "estimate", "won", "revenue", "lost", "last_won",
)  # fmt: skip
_OF_A_DEAL = ("rep", "product", "stage", "amount", "estimate", "opened_on", "expected_close_on", "closed_on")
_IF_KEPT = ("next_step", "loss_reason", "last_activity_on")  # not every CRM has these
_RISK = """
    SELECT r.reasons{language} AS reasons, r.next_step{language} AS next_step, r.last_contact, r.level
    FROM customer_risk AS r WHERE r.customer_id = :customer"""
_BESIDE_CALLS = {
    ("planned_meetings", "starts_at"): """
    SELECT starts_at AS next_meeting FROM planned_meetings
    WHERE customer_id = :customer AND starts_at >= :today ORDER BY starts_at LIMIT 1""",
    ("messages", "written_at", "channel"): """
    SELECT DATE(written_at) AS last_email FROM messages
    WHERE customer_id = :customer AND channel = 'email' AND DATE(written_at) <= :today
    ORDER BY written_at DESC LIMIT 1""",
}
_OF_ACTIVITY = ("id", "name", "customer_id", "owner_id", "last_activity_on")
_OF_DEALS = {
    "filters": {
        "person": "owner_id",
        "customer": "customer_id",
        "opportunity": "id",
        "period": "last_activity_on",
    },
    "where": "last_activity_on <= :today",
}
_LATEST = """
    SELECT name AS deal, last_activity_on FROM opportunities
    WHERE {filters} ORDER BY last_activity_on DESC, id LIMIT 1"""


def customer_card(answer: Answer, values: Mapping[str, Cell], queries: Queries, wording: Wording) -> Answer:
    """Its figures are of the deals in Scope alone."""
    assessment = queries.assessment
    is_assessed = assessment.on and assessment.customers
    beside = (sql for needed, sql in _BESIDE_CALLS.items() if queries.crm.catalog.has(*needed, "customer_id"))
    results = [queries.run(_RISK)] if is_assessed else []
    results += [result for result in map(queries.run, beside) if result.rows]
    level = _level(assessment, wording) if is_assessed else wording.say("risk.level_unknown")
    values = {**values, **first_rows(results), "level": level}
    name, facts = queries.request.named["customer"].name, _facts(_OF_A_CUSTOMER, values, wording)
    answer = replace(answer, notes=(*answer.notes, *filter(None, [staleness(assessment, wording)])))
    answer = _with(answer, Summary(name, str(values.get("industry") or ""), facts), results, wording)
    return _with_own_fields(answer, "customers", "customer", queries, wording)


def deal_card(answer: Answer, values: Mapping[str, Cell], queries: Queries, wording: Wording) -> Answer:
    kept = ", ".join(column for column in _IF_KEPT if queries.crm.catalog.has("opportunities", column))
    results = [queries.run(f"SELECT {kept} FROM opportunities WHERE id = :opportunity")] if kept else []
    facts = _facts(_OF_A_DEAL + _IF_KEPT, {**values, **first_rows(results)}, wording)
    name = queries.request.named["opportunity"].name
    answer = _with(answer, Summary(name, str(values.get("customer") or ""), facts), results, wording)
    return _with_own_fields(answer, "opportunities", "opportunity", queries, wording)


def _with_own_fields(answer: Answer, table: str, slot: Slot, queries: Queries, wording: Wording) -> Answer:
    """The company's, where they are filled in."""
    crm, asker = queries.crm, queries.asker
    fields = [each for each in Fields(crm, asker).all if each.table == table and each.label]
    if not (fields and answer.summary):
        return answer
    sql = f"SELECT {', '.join(quoted(each.column) for each in fields)} FROM {table} WHERE id = :id"
    result = crm.read(sql, asker.scope, asker.today, {"id": queries.request.named[slot].id})
    say, currency = sentences(asker.language), crm.organisation(asker.scope.org).currency
    cells = (
        pair for row in result.rows[:1] for pair in zip(fields, row, strict=True) if pair[1] not in (None, "")
    )
    facts = [
        (field.label, shortened(value_of(field, cell, say, currency), _LONGEST_FACT)) for field, cell in cells
    ]
    more = wording.listed(label for label, _ in facts[_MOST_OWN_FACTS:])
    source = Listing(result, headings={each.column: each.label for each in fields}, shown=False)
    return replace(
        answer,
        summary=replace(answer.summary, facts=(*answer.summary.facts, *facts[:_MOST_OWN_FACTS])),
        listings=(*answer.listings, source),
        notes=(*answer.notes, *[say("remarks.more_fields", fields=shortened(more, 600))] * bool(more)),
    )


def with_last_activity(answer: Answer, last_held: Cell, queries: Queries, wording: Wording) -> Answer:
    """The CRM may date it after every call and meeting that it gave us, the latest being at `last_held`."""
    question = queries.question
    is_of_one = queries.request.named.keys() & {"customer", "opportunity"}
    if not (question.last_activity and is_of_one and queries.crm.catalog.has("opportunities", *_OF_ACTIVITY)):
        return answer
    result = replace(queries, question=question.model_copy(update=_OF_DEALS)).run(_LATEST)
    latest = first_rows([result])
    if not latest or str(latest["last_activity_on"])[:10] <= str(last_held or "")[:10]:
        return answer
    parts = [wording.tell("last_activity", latest), answer.text]
    return replace(
        answer,
        text="\n\n".join(parts if question.last_activity == "first" else reversed(parts)),
        listings=(*answer.listings, wording.listing(result, shown=False)),
    )


def _facts(
    wanted: Iterable[str], values: Mapping[str, Cell], wording: Wording
) -> tuple[tuple[str, str], ...]:
    known = (fact for fact in wanted if values.get(fact) not in (None, ""))
    return tuple((wording.label(fact), wording.value(fact, values[fact])) for fact in known)


def _with(answer: Answer, card: Summary, results: Iterable[Result], wording: Wording) -> Answer:
    sources = (wording.listing(result, shown=False) for result in results)
    return replace(answer, summary=card, listings=(*answer.listings, *sources))


def _level(assessment: Assessment, wording: Wording) -> str:
    """A low level is shown only where it is good news."""
    customer = assessment.customers[0]
    if customer.level == "low" and assessment.stale:
        return wording.say("risk.level_unknown")
    if customer.level == "low" and assessment.clean_up.deals and not customer.deals:
        return wording.say("risk.level_dead")
    return wording.risk.level(customer.level)
