"""What to know before meeting a customer: their card, and what the last calls left open."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from agent.abilities.calls.quotes import Quoting, section
from agent.abilities.calls.reader import Among, Call, coming_meetings, latest_calls, latest_transcribed, noted
from agent.conversation.documents import KnowledgeSource, excerpt
from agent.conversation.events import Answer, Asker
from agent.crm.lookup import Lookup
from agent.questions import SavedQuestions
from agent.questions.request import Named
from agent.text.display import as_text, paragraphs
from agent.text.language import Sentences

RECENT_CALLS = 5
MOST_POINTS = 3

Row = dict[str, Any]


def brief(
    customer: Named,
    lookup: Lookup,
    asker: Asker,
    saved: SavedQuestions,
    documents: KnowledgeSource,
    say: Sentences,
) -> Answer:
    card = saved.answer(say("brief.card", customer=f"{customer.name} {customer.tag}"), asker)
    if not (card and card.summary):
        card = Answer(f"**{as_text(customer.name)}**", "saved question")
    has_calls = lookup.has("conversations", "id", "started_at", "customer_id")
    among = Among(customer_id=customer.id)
    transcribed = latest_transcribed(lookup, among, limit=RECENT_CALLS) if has_calls else []
    recent = latest_calls(lookup, among, limit=RECENT_CALLS) if has_calls else []
    calls = list(dict.fromkeys([*recent, *transcribed]))
    quoting = Quoting(lookup, calls, say)

    findings = noted(lookup, "call_findings", calls, "finding", "kind", "resolved")
    needs = _latest((row for row in findings if row["kind"] == "need"), "finding")
    raised = _latest((row for row in findings if row["kind"] == "objection"), "finding")
    objections = [row for row in raised if not row["resolved"]]
    rivals = _latest(
        noted(lookup, "competitor_mentions", calls, "competitor", "conversation_id", "topic"), "competitor"
    )
    attempts = _latest(noted(lookup, "task_evaluations", calls, "completed", "task"), "task")
    missed = [row for row in attempts if not row["completed"]]

    def quoted(title: str, rows: list[Row], column: str) -> str:
        return section(say(title), [quoting.point(row[column], row) for row in rows[:MOST_POINTS]])

    analysed = {str(row["conversation_id"]) for row in (*findings, *rivals, *attempts)}
    unread = [call for call in transcribed[:1] if call.id not in analysed]
    parts = [
        card.text,
        section(say("brief.planned"), _planned(customer, lookup)),
        *_last_calls(recent, transcribed, say),
        *map(quoting.their_words, unread),
        quoted("brief.needs", needs, "finding"),
        quoted("brief.objections", objections, "finding"),
        quoted("brief.competitors", rivals, "competitor"),
        section(say("brief.to_cover"), [as_text(row["task"]) for row in missed[:MOST_POINTS]]),
        section(say("brief.to_dos"), _to_dos(customer, lookup, say)),
        section(say("brief.contacts"), _contacts(customer, lookup, say)),
    ]
    concerns = [*(row["finding"] for row in objections), *(row["competitor"] for row in rivals)]
    advice = documents.search(str(concerns[0]), asker, 1) if concerns else None
    for hit in advice.hits if advice else ():
        parts.append(section(say("brief.playbook"), [f"{excerpt(hit.quote)} {quoting.mark(hit)}"]))
    notes = (*card.notes, *(advice.notes if advice and advice.hits else ()))
    notes += tuple(say("brief.not_analysed", kind=call.noun(say), day=call.day) for call in unread)
    return replace(card, text=paragraphs(*parts), citations=tuple(quoting.citations), notes=notes)


def _planned(customer: Named, lookup: Lookup) -> list[str]:
    meetings = coming_meetings(lookup, MOST_POINTS, customer_id=customer.id)
    return [as_text(" · ".join(filter(None, (each.when, each.summary)))) for each in meetings]


def _last_calls(recent: list[Call], transcribed: list[Call], say: Sentences) -> Iterator[str]:
    if not recent:
        yield say("brief.no_calls")
    for call in dict.fromkeys([*recent[:1], *transcribed[:1]]):
        form = "brief.last_call" if call == recent[0] else "brief.last_transcript"
        yield say(form, kind=call.noun(say), day=call.day, summary=as_text(call.summary or "")).strip()


def _latest(rows: Iterable[Row], column: str) -> list[Row]:
    """What the latest call says of each, so that an objection that was since met is not open."""
    latest: dict[object, Row] = {}
    for row in rows:
        latest.setdefault(row[column], row)
    return list(latest.values())


def _to_dos(customer: Named, lookup: Lookup, say: Sentences) -> list[str]:
    if not lookup.has("tasks", "title", "due_on", "done_on", "customer_id"):
        return []
    rows = lookup.rows(
        "SELECT title, due_on FROM tasks WHERE customer_id = :customer AND done_on IS NULL "
        f"AND title IS NOT NULL ORDER BY due_on IS NULL, due_on, title LIMIT {MOST_POINTS}",
        customer=customer.id,
    )
    return [as_text(say("brief.due", **row) if row["due_on"] else row["title"]) for row in rows]


def _contacts(customer: Named, lookup: Lookup, say: Sentences) -> list[str]:
    if not lookup.has("contacts", "name", "customer_id"):
        return []
    columns = lookup.columns("contacts", "name", "title", "is_decision_maker")
    rows = lookup.rows(
        f"SELECT {columns} FROM contacts WHERE customer_id = :id ORDER BY name", id=customer.id
    )
    rows.sort(key=lambda row: not row["is_decision_maker"])
    facts = ((row["name"], row["title"], row["is_decision_maker"] and say("brief.decides")) for row in rows)
    return [as_text(" · ".join(map(str, filter(None, each)))) for each in facts][:MOST_POINTS]
