"""The scheduler's hands: it checks the room again, posts through the outbox, and reports trouble."""

import asyncio
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from adapters.chat.delivery import Address
from adapters.chat.messages import Place, Reply
from adapters.chat.platform import Room
from agent.core.scope import Scope
from agent.crm.reader import Organisation
from agent.text.display import as_text
from agent.text.language import Language
from bot.features.briefings.cards import present
from bot.features.briefings.words import sentences
from bot.people.audience import Audiences, leads
from bot.people.conversations import Conversations
from bot.turn.chats import Chats
from scheduler.briefings.composer import Edition
from scheduler.delivery.runs import Run
from scheduler.delivery.scheduler import Undeliverable
from scheduler.subscriptions.store import Subscription, Trouble


@dataclass(frozen=True)
class ChatDeliverer:
    chats: Chats
    audiences: Audiences
    conversations: Conversations

    def reaches(self, subscription: Subscription) -> bool:
        return subscription.place.platform in self.chats.couriers

    async def scope_for(self, subscription: Subscription) -> Scope:
        place, team = subscription.place, subscription.team
        platform = self.chats.couriers[place.platform].platform
        identity = await self.chats.identity_of(subscription.subscriber)
        person, directory = identity.person, identity.directory
        if (
            person is None
            or person.id != subscription.person_id
            or (team and not leads(person, team, directory))
        ):
            raise Undeliverable("not_allowed")
        if team is None:
            return directory.scope_of(person)
        if team not in directory.teams():
            raise Undeliverable("no_team")
        if await asyncio.to_thread(self.audiences.bound_team, place) != team:
            raise Undeliverable("unbound")
        room = await platform.room(place)
        if room is not Room.INTERNAL:
            raise Undeliverable("not_internal" if room is Room.SHARED else "cannot_post")
        return directory.team_scope(team) & directory.scope_of(person)

    async def deliver(self, subscription: Subscription, run: Run, edition: Edition) -> Place:
        place = subscription.place
        subject = subscription.team or sentences(edition.language)("briefing.yours")
        reply = present(edition, subject, ZoneInfo(subscription.schedule.zone), run.id)
        first = await self.chats.couriers[place.platform].send(Address(run.org, run.id, place), reply)
        assert first is not None
        if place.direct and subscription.kind == "daily":
            start = self.conversations.start_from_briefing
            await asyncio.to_thread(start, place, run.id)
        audit = self.chats.records.audit
        await asyncio.to_thread(audit.record, None, "briefing", place.key, run=run.id, team=subscription.team)
        return place.under(first.id)

    async def report(self, subscription: Subscription, trouble: Trouble, occasion: str) -> None:
        def notice(language: Language) -> Reply:
            say = sentences(language)
            which = say(f"subscriptions.kinds.{subscription.kind}")
            subject = as_text(subscription.team or say("briefing.yours"))
            return Reply.of(say("trouble.lead", which=which, subject=subject, why=say(f"trouble.{trouble}")))

        if trouble == "not_allowed" and subscription.team:  # the subscriber may have left the company
            await self.chats.tell_admins(occasion, notice)
        await self.chats.tell_once(subscription.subscriber, occasion, notice(subscription.language))

    async def report_stale(self, organisation: Organisation, days: int) -> None:
        await self.chats.tell_admins(
            f"stale:{organisation.refreshed_at}",
            lambda language: Reply.of(sentences(language)("trouble.stale", days=days)),
        )
