"""What people do with a briefing: reply under it, ask why, draft a follow-up, snooze a customer."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from adapters.chat.messages import Buttons, Click, Incoming, Reply
from adapters.chat.plain_text import plain_text
from agent.abilities.writing.follow_ups import follow_up_question
from agent.conversation.events import Answer, Listing
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.people import Person
from agent.questions.references import why_question
from agent.text.display import as_text
from bot.features.briefings.cards import day_name, present, unsnooze_button
from bot.features.briefings.words import sentences
from bot.people.conversations import briefing_of
from bot.state.records import Records
from bot.turn.chats import Chats, holding_still
from bot.turn.request import Request
from scheduler.briefings.briefing import Briefing, Entry
from scheduler.delivery.runs import Run, Runs

SNOOZE = timedelta(days=7)

_QUESTIONS = {"why": why_question, "draft": follow_up_question}
_LISTED = "SELECT customer_id, customer, level, amount, reasons FROM customer_risk WHERE level <> 'low'"


def opening(records: Records, message: Incoming, conversation: str, scope: Scope) -> Answer | None:
    """The briefing that this conversation starts from, as an answer that the agent can follow on from."""
    runs, run_id = Runs(records.engine), briefing_of(conversation)
    run = runs.get(records.org, run_id) if run_id else runs.under(records.org, message.place)
    if not (run and run.edition):
        return None
    edition = run.edition
    if (message.place.direct or run_id) and not scope.covers(edition.scope):
        return None  # a channel's briefing is there for all to read; a personal one closes with its Scope
    text = plain_text(present(edition, "", None))
    shown = edition.body.top if isinstance(edition.body, Briefing) else []
    rows = tuple(
        (each.customer_id, each.name, each.level, each.amount, " ".join(each.reasons)) for each in shown
    )
    result = Result(
        ("customer_id", "customer", "level", "amount", "reasons"), rows, _LISTED, ("customer_risk",)
    )
    return Answer(text, "saved question", (Listing(result),) if rows else ())


async def press_on_briefing(chats: Chats, request: Request, click: Click, person: Person) -> Incoming | None:
    run_id, _, place = click.value.rpartition(":")
    run = await asyncio.to_thread(Runs(request.records.engine).get, request.org, run_id)
    if not (run and run.edition and run.thread and isinstance(run.edition.body, Briefing)):
        await request.tell(request.say("click.gone"))
        return None
    briefing = run.edition.body
    entry = (briefing.entries if click.action == "unsnooze" else briefing.top)[int(place) - 1]
    where = run.thread.under(None) if run.thread.direct else run.thread
    request = replace(request.at(where), language=run.edition.language)
    scope = request.scope_of(person)
    theirs = [scope.includes(owner) for owner in entry.owners] or [scope.covers(run.edition.scope)]
    if click.action in ("snooze", "unsnooze") and all(theirs):
        await _snooze(chats, request, person, run, briefing, entry, click.action)
    elif click.action in _QUESTIONS and any(theirs):
        question = _QUESTIONS[click.action](entry.customer_id, entry.name, request.language)
        return request.as_if_asked(click, where, question)
    else:
        await request.tell(sentences(request.language)("briefing.not_yours"))
    return None


async def _snooze(
    chats: Chats, request: Request, person: Person, run: Run, briefing: Briefing, entry: Entry, action: str
) -> None:
    """A day's presses about one customer share one message, which says how it stands."""
    records, place, say = request.records, request.event.place, sentences(request.language)
    today = max(run.day, request.today)
    # The briefing names the customer to this same chat, so the confirmation may too.
    names = {"name": as_text(person.name), "customer": as_text(entry.name)}
    async with holding_still(request.platform):
        if action == "snooze":
            await asyncio.to_thread(
                Runs(records.engine).snooze, run, entry.customer_id, entry.level, today + SNOOZE
            )
            text = say("briefing.snooze_done", day=day_name(today + SNOOZE, say), **names)
            reply = Reply.of(text, Buttons((unsnooze_button(say("undo"), briefing, entry, run.id),)))
        else:
            await asyncio.to_thread(Runs(records.engine).unsnooze, run, entry.customer_id)
            reply = Reply.of(say("brought_back", **names))
        await asyncio.to_thread(records.audit.record, person, action, place.key, customer=entry.customer_id)
    cause = f"snooze:{run.id}:{entry.customer_id}:{today}"
    await chats.show(replace(request.address(place), cause=cause), reply)
