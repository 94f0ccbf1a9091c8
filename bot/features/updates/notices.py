"""Sends the reminders that are due, and the changes that wait for the company's CRM."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta, tzinfo
from typing import Literal

from adapters.chat.messages import Account, Reply
from adapters.chat.platform import PlatformError, Refused
from agent.abilities.updates.deliveries import Deliveries
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.abilities.updates.reminders import Due
from agent.crm.people import Person
from agent.text.display import as_text
from bot.features.updates.cards import notice, outcome, sentences, state
from bot.features.updates.posted_cards import PostedCards, offer_of_undo
from bot.people.identity import Identity
from bot.turn.chats import Chats

log = logging.getLogger(__name__)

Told = Literal["yes", "later", "never"]

GIVE_UP_AFTER = timedelta(days=14)  # on someone who cannot be reached


@dataclass(frozen=True)
class Notices:
    posted: PostedCards
    chats: Chats
    web_accounts: Callable[[str], list[Account]]
    today: Callable[[], date]
    zone: tzinfo | None

    async def send(self) -> None:
        approvals = self.posted.approvals
        await asyncio.to_thread(approvals.recover, self.today())
        due = await asyncio.to_thread(approvals.reminders.due, self.chats.records.clock())
        seen = await self.chats.reachable() if due else []
        for each in due:
            await self._remind(each, seen)

    async def hand_on(self) -> None:
        """A job of its own, since hundreds of writes would hold up the reminders."""
        if sender := self.posted.approvals.sender:
            await asyncio.to_thread(sender.send)
            await self._tell_of_late_receipts(sender)

    async def _remind(self, due: Due, seen: list[Identity]) -> None:
        def compose(reader: Identity, person: Person) -> Reply | None:
            return self._notice(due, reader, person)

        def undelivered(giver: Identity, _: Person) -> Reply:
            reader = giver.directory.get(reminder.person_id)
            name = as_text(reader.name if reader else reminder.person_id)
            turn = self.posted.turn_with(due.proposal_id)
            return Reply.of(
                sentences(turn.language if turn else giver.language)("notices.undelivered", name=name)
            )

        reminder = due.reminder
        told = await self._tell(seen, reminder.person_id, reminder.id, compose)
        if told == "later" and self.chats.records.clock() - due.due_at <= GIVE_UP_AFTER:
            return
        if told != "yes" and due.set_by != reminder.person_id:
            await self._tell(seen, due.set_by, f"undelivered:{reminder.id}", undelivered)
        await asyncio.to_thread(self.posted.approvals.reminders.end, reminder)

    def _notice(self, due: Due, reader: Identity, person: Person) -> Reply | None:
        """From the records as the reader sees them now. None if it is no longer needed."""
        reminder, scope = due.reminder, reader.directory.scope_of(person)
        records = VisibleRecords(self.posted.approvals.crm, scope, self.today())
        turn = self.posted.turn_with(due.proposal_id) if due.set_by == person.id else None
        say = sentences(turn.language if turn else reader.language)
        about = {kind: records.get((kind, record_id)) for kind, record_id in reminder.about}
        if not self.posted.approvals.reminders.is_set(reminder) or (about.get("tasks") or {}).get("done_on"):
            return None
        names = {str(kind): str(record.get(NAMED_BY[kind])) for kind, record in about.items() if record}
        if len(names) < len(about):
            return Reply.of(say("notices.hidden")) if reminder.at else None
        giver = reader.directory.get(due.set_by)
        return notice(reminder, names, giver.name if giver else due.set_by, say)

    async def _tell_of_late_receipts(self, sender: Deliveries) -> None:
        for call in await asyncio.to_thread(sender.untold):
            if await self._tell_of_receipt(sender, call.proposal_id, call.event) or (
                self.chats.records.clock() - call.due_at > GIVE_UP_AFTER
            ):
                await asyncio.to_thread(sender.told, call.proposal_id, call.event)

    async def _tell_of_receipt(self, sender: Deliveries, proposal_id: str, event: str) -> bool:
        stored = await asyncio.to_thread(sender.proposals.get, proposal_id)
        if not stored or (event == "apply" and stored.proposal.status == "undone"):
            return True
        turn = await self.posted.redraw(proposal_id)

        def compose(reader: Identity, person: Person) -> Reply:
            say = sentences(turn.language if turn else reader.language)
            day = f"{stored.proposed_at.astimezone(reader.zone or self.zone):%Y-%m-%d %H:%M}"
            proposal = replace(stored.proposal, left_out=())
            named = self.posted.approvals.is_in_scope(
                proposal, reader.directory.scope_of(person), self.today()
            )
            return outcome(proposal, say("late", day=day, state=state(proposal, say)), say, named=named)

        occasion = (
            offer_of_undo(stored.proposal, ":late") if event == "apply" else f"receipt:{proposal_id}:undo"
        )
        return await self._tell(await self.chats.reachable(), stored.person_id, occasion, compose) != "later"

    async def _tell(
        self,
        seen: list[Identity],
        person_id: str,
        occasion: str,
        compose: Callable[[Identity, Person], Reply | None],
    ) -> Told:
        """On the first of their accounts that takes it. The platform is asked anew whose account it is."""
        told: Told = "later"
        theirs = (each.account for each in seen if each.person and each.person.id == person_id)
        last_resort = await asyncio.to_thread(self.web_accounts, person_id)
        for account in (*sorted(theirs, key=lambda each: (each.platform, each.user)), *last_resort):
            if account.platform not in self.chats.couriers:
                continue
            try:
                reader = await self.chats.identity_of(account)
                if reader.person and reader.person.id == person_id:
                    if reply := await asyncio.to_thread(compose, reader, reader.person):
                        await self.chats.tell_once(account, occasion, reply)
                    return "yes"
            except PlatformError as error:
                log.warning("%s could not be sent: %s", occasion, error)
                if not isinstance(error, Refused):
                    return "later"
                told = "never"
        return told
