"""The scheduler's hands: it checks the room again, posts through the outbox, and reports trouble."""

import asyncio
from zoneinfo import ZoneInfo

from adapters.chat.delivery import Address
from adapters.chat.messages import Place, Reply
from adapters.chat.platform import Room
from agent.core.scope import Scope
from agent.crm.reader import Organisation
from agent.text.display import as_text
from agent.text.language import Language
from bot.features.briefings.cards import present
from bot.people.audience import leads
from bot.people.words import sentences
from bot.turn.request import Desk
from scheduler.briefings.composer import Edition
from scheduler.delivery.deliverer import Undeliverable
from scheduler.delivery.runs import Run
from scheduler.subscriptions.store import Subscription, Trouble


class ChatDeliverer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def reaches(self, subscription: Subscription) -> bool:
        return subscription.place.platform in self._desk.couriers

    async def scope_for(self, subscription: Subscription) -> Scope:
        desk, place, team = self._desk, subscription.place, subscription.team
        platform = desk.couriers[place.platform].platform
        identity = await desk.identities.resolve(subscription.subscriber, platform, desk.home.directory)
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
        if await asyncio.to_thread(desk.audiences.bound_team, place) != team:
            raise Undeliverable("unbound")
        room = await platform.room(place)
        if room is not Room.INTERNAL:
            raise Undeliverable("not_internal" if room is Room.SHARED else "cannot_post")
        return directory.team_scope(team) & directory.scope_of(person)

    async def deliver(self, subscription: Subscription, run: Run, edition: Edition) -> Place:
        place = subscription.place
        subject = subscription.team or sentences(edition.language)("briefing.yours")
        reply = present(edition, subject, ZoneInfo(subscription.schedule.zone), run.id)
        first = await self._desk.couriers[place.platform].send(Address(run.org, run.id, place), reply)
        assert first is not None
        if place.direct and subscription.kind == "daily":
            start = self._desk.conversations.start_from_briefing
            await asyncio.to_thread(start, place, run.id)
        audit = self._desk.home.audit
        await asyncio.to_thread(audit.record, None, "briefing", place.key, run=run.id, team=subscription.team)
        return place.under(first.id)

    async def report(self, subscription: Subscription, trouble: Trouble, occasion: str) -> None:
        def notice(language: Language) -> Reply:
            say = sentences(language)
            which = say(f"subscriptions.kinds.{subscription.kind}")
            subject = as_text(subscription.team or say("briefing.yours"))
            return Reply.of(say("trouble.lead", which=which, subject=subject, why=say(f"trouble.{trouble}")))

        if trouble == "not_allowed" and subscription.team:  # the subscriber may have left the company
            await self._desk.tell_admins(occasion, notice)
        await self._desk.tell_once(subscription.subscriber, occasion, notice(subscription.language))

    async def report_stale(self, organisation: Organisation, days: int) -> None:
        await self._desk.tell_admins(
            f"stale:{organisation.refreshed_at}",
            lambda language: Reply.of(sentences(language)("trouble.stale", days=days)),
        )
