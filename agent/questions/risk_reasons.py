"""Why one customer is at risk: every reason, and the records that prove it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from agent.conversation.events import Answer, Listing
from agent.crm.database import Cell, Result
from agent.crm.labels import table_name
from agent.questions.caveats import not_checked, staleness
from agent.questions.queries import Queries
from agent.questions.references import shortened
from agent.questions.words import Wording
from agent.risk.assessment import Assessment, CustomerRisk
from agent.risk.findings import Evidence, Finding, Reason
from agent.text.display import as_text, paragraphs

MAX_DEALS = 10  # spelled out for one reason
MAX_RECORDS = 6  # cited for one deal, the latest
MAX_QUOTE = 200

_PROOF = {
    "opportunities": "name stage amount opened_on expected_close_on next_step",
    "opportunity_changes": "changed_on field old_value new_value",
    "conversations": "started_at contact_id",
    "competitor_mentions": "competitor quote",
    "deal_dimensions": "dimension score assessed_on evidence",
    "tasks": "title due_on",
    "orders": "ordered_on amount",
}

_Quotes = Mapping[tuple[str, str], Cell]  # by table and id


def risk_reasons(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    named = queries.request.named["customer"]
    assessment = queries.assessment
    customer = next((each for each in assessment.customers if each.id == named.id), None)
    name = as_text(shortened(named.name))
    if customer is None:
        return Answer(wording.say("risk.not_theirs", name=name, who=as_text(values["who"])), "none"), False
    if not assessment.on:
        return Answer(wording.say("risk.unknown"), "saved question"), False

    proof = dict(_proof(customer, queries))
    quotes = {
        (table, str(record["id"])): record.get("quote") or record.get("evidence")
        for table, result in proof.items()
        for record in result.records()
    }
    next_step = wording.risk.next_step(customer)
    text = paragraphs(
        _verdict(name, customer, assessment, wording),
        staleness(assessment, wording),
        *(_explained(reason, quotes, wording) for reason in customer.reasons),
        wording.say("risk.next", step=next_step) if next_step else "",
        wording.risk.clean_up(assessment.clean_up),
        as_text(not_checked(assessment, wording)),
    )
    listings = tuple(Listing(result, shown=False) for result in proof.values())
    return Answer(text, "saved question", listings), bool(customer.reasons)


def _verdict(name: str, customer: CustomerRisk, assessment: Assessment, wording: Wording) -> str:
    if customer.level != "low":
        verdict: str = customer.level
    elif assessment.stale:
        verdict = "unsure"
    elif customer.reasons:
        verdict = "low"
    else:
        verdict = "only_dead" if assessment.clean_up.deals and not customer.deals else "healthy"
    stake = wording.say(
        "risk.stake." + ("priced" if customer.amount else "unpriced" if customer.deals else "none"),
        amount=wording.risk.amount(customer.amount, customer.estimated),
        owners=as_text(wording.listed(customer.owners.values()) or wording.say("risk.no_owner")),
    )
    return wording.say(f"risk.verdicts.{verdict}", name=name, stake=stake)


def _explained(reason: Reason, quotes: _Quotes, wording: Wording) -> str:
    lines = [f"- {_proved(finding, quotes, wording)}" for finding in reason.findings[:MAX_DEALS]]
    if others := reason.findings[MAX_DEALS:]:
        lines.append(f"- {wording.say('risk.more_deals', count=len(others))}")
    return f"**{wording.risk.signal(reason.signal)}**\n" + "\n".join(lines)


def _proved(finding: Finding, quotes: _Quotes, wording: Wording) -> str:
    cited, records = _cited(finding), []
    for table, record_id, day in cited:
        record = f"{table_name(table, wording.say.language)} {record_id}" + (f" ({day})" if day else "")
        quote = quotes.get((table, record_id))
        records.append(f"{record} “{shortened(str(quote), MAX_QUOTE)}”" if quote else record)
    if earlier := len(finding.evidence) - len(cited):
        records.append(wording.say("risk.more_records", count=earlier))
    return wording.say(
        "risk.proved", finding=wording.risk.finding(finding), records=as_text(wording.listed(records))
    )


def _cited(finding: Finding) -> Sequence[Evidence]:
    return sorted(finding.evidence, key=lambda record: str(record.day))[-MAX_RECORDS:]


def _proof(customer: CustomerRisk, queries: Queries) -> Iterator[tuple[str, Result]]:
    """For each table, a query that gives just the records cited."""
    ids: dict[str, set[str]] = defaultdict(set)
    for reason in customer.reasons:
        for finding in reason.findings[:MAX_DEALS]:
            for record in _cited(finding):
                ids[record.table].add(record.id)
    if not ids and customer.deals:
        ids["opportunities"] = {risk.deal.id for risk in customer.deals[:MAX_DEALS]}
    for table, wanted in ids.items():
        columns = [each for each in _PROOF.get(table, "").split() if queries.crm.catalog.has(table, each)]
        sql = f"SELECT {', '.join(['id', *columns])} FROM {table} WHERE id IN (:ids) ORDER BY id"
        yield table, queries.crm.read(sql, queries.scope, queries.asker.today, {"ids": sorted(wanted)})
