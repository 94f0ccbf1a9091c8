"""Sends the reminders that are due, and the changes that wait for the webhook."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Literal

from adapters.chat.messages import Reply
from adapters.chat.platform import PlatformError, Refused
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.approvals import Approvals
from agent.abilities.updates.deliveries import Sender
from agent.abilities.updates.records import NAMED_BY, Records
from agent.abilities.updates.reminders import Due
from agent.crm.people import Person
from agent.text.display import as_text
from bot.features.updates.cards import notice, outcome, sentences, state
from bot.features.updates.posted_cards import turn_with
from bot.people.identity import Identity
from bot.people.web_readers import web_accounts
from bot.turn.presenter import redraw_answer
from bot.turn.request import Desk

log = logging.getLogger(__name__)

Told = Literal["yes", "later", "never"]

GIVE_UP_AFTER = timedelta(days=14)  # on someone who cannot be reached


async def tick(desk: Desk) -> None:
    """Every half minute, perhaps in several processes at once."""
    home, approvals = desk.home, desk.assistant.ability(Updates).approvals
    await asyncio.to_thread(approvals.recover, desk.day or home.settings.today(home.clock()))
    due = await asyncio.to_thread(approvals.reminders.due, home.clock())
    seen = await _seen(desk) if due else []
    for each in due:
        await _remind(desk, approvals, each, seen)
    if approvals.sender:
        await asyncio.to_thread(approvals.sender.send)
        await _tell_of_late_receipts(desk, approvals.sender)


async def _remind(desk: Desk, approvals: Approvals, due: Due, seen: list[Identity]) -> None:
    def compose(reader: Identity, person: Person) -> Reply | None:
        return _notice(desk, approvals, due, reader, person)

    def undelivered(giver: Identity, _: Person) -> Reply:
        reader = giver.directory.get(reminder.person_id)
        name = as_text(reader.name if reader else reminder.person_id)
        turn = turn_with(desk, due.proposal_id)
        return Reply.of(
            sentences(turn.language if turn else giver.language)("notices.undelivered", name=name)
        )

    reminder = due.reminder
    told = await _tell(desk, seen, reminder.person_id, reminder.id, compose)
    if told == "later" and desk.home.clock() - due.due_at <= GIVE_UP_AFTER:
        return
    if told != "yes" and due.set_by != reminder.person_id:
        await _tell(desk, seen, due.set_by, f"undelivered:{reminder.id}", undelivered)
    await asyncio.to_thread(approvals.reminders.end, reminder)


def _notice(desk: Desk, approvals: Approvals, due: Due, reader: Identity, person: Person) -> Reply | None:
    """From the records as the reader sees them now. None if it is no longer needed."""
    reminder, records = due.reminder, Records(approvals.crm, reader.directory.scope_of(person))
    turn = turn_with(desk, due.proposal_id) if due.set_by == person.id else None
    say = sentences(turn.language if turn else reader.language)
    about = {kind: records.get((kind, record_id)) for kind, record_id in reminder.about}
    if not approvals.reminders.is_set(reminder) or (about.get("tasks") or {}).get("done_on"):
        return None
    names = {str(kind): str(record.get(NAMED_BY[kind])) for kind, record in about.items() if record}
    if len(names) < len(about):
        return Reply.of(say("notices.hidden")) if reminder.at else None
    giver = reader.directory.get(due.set_by)
    return notice(reminder, names, giver.name if giver else due.set_by, say)


async def _tell_of_late_receipts(desk: Desk, sender: Sender) -> None:
    for call in await asyncio.to_thread(sender.untold):
        if await _tell_of_receipt(desk, sender, call.proposal_id, call.event) or (
            desk.home.clock() - call.due_at > GIVE_UP_AFTER
        ):
            await asyncio.to_thread(sender.told, call)


async def _tell_of_receipt(desk: Desk, sender: Sender, proposal_id: str, event: str) -> bool:
    stored = await asyncio.to_thread(sender.proposals.get, proposal_id)
    if not stored or (event == "apply" and stored.proposal.status == "undone"):
        return True
    if turn := await asyncio.to_thread(turn_with, desk, proposal_id):
        await redraw_answer(desk, turn)

    def compose(reader: Identity, person: Person) -> Reply:
        say = sentences(turn.language if turn else reader.language)
        day = f"{stored.proposed_at.astimezone(reader.zone or desk.home.settings.time_zone):%Y-%m-%d %H:%M}"
        approvals, proposal = desk.assistant.ability(Updates).approvals, replace(stored.proposal, left_out=())
        named = approvals.is_in_scope(proposal, reader.directory.scope_of(person))
        return outcome(proposal, say("late", day=day, state=state(proposal, say)), say, named=named)

    occasion = f"receipt:{proposal_id}:{event}"
    return await _tell(desk, await _seen(desk), stored.person_id, occasion, compose) != "later"


async def _seen(desk: Desk) -> list[Identity]:
    return await asyncio.to_thread(lambda: desk.identities.seen(desk.home.directory()))


async def _tell(
    desk: Desk,
    seen: list[Identity],
    person_id: str,
    occasion: str,
    compose: Callable[[Identity, Person], Reply | None],
) -> Told:
    """On the first of their accounts that takes it. The platform is asked anew whose account it is."""
    told: Told = "later"
    theirs = (each.account for each in seen if each.person and each.person.id == person_id)
    last_resort = await asyncio.to_thread(web_accounts, desk.home, person_id)
    for account in (*sorted(theirs, key=lambda each: (each.platform, each.user)), *last_resort):
        if not (courier := desk.couriers.get(account.platform)):
            continue
        try:
            reader = await desk.identities.resolve(account, courier.platform, desk.home.directory)
            if reader.person and reader.person.id == person_id:
                if reply := await asyncio.to_thread(compose, reader, reader.person):
                    await desk.tell_once(account, occasion, reply)
                return "yes"
        except PlatformError as error:
            log.warning("%s could not be sent: %s", occasion, error)
            if not isinstance(error, Refused):
                return "later"
            told = "never"
    return told
