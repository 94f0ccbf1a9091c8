"""The scheduler's hands: it checks the room again, posts through the outbox, and reports trouble."""

import asyncio
import logging
from zoneinfo import ZoneInfo

from adapters.courier import Address
from adapters.messages import Account, Place, Reply
from adapters.platform import Refused, Room
from agent.crm.reader import Organisation
from agent.crm.scope import Scope
from agent.formatting import as_text
from bot.audience import leads
from bot.briefings.presenting import present
from bot.desk import Desk
from bot.wording import sentences
from scheduler.content import Edition
from scheduler.delivery import Undeliverable
from scheduler.runs import Run
from scheduler.subscriptions import Subscription, Trouble

log = logging.getLogger(__name__)


class ChatDeliverer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def reaches(self, subscription: Subscription) -> bool:
        return subscription.place.platform in self._desk.couriers

    async def scope_for(self, subscription: Subscription) -> Scope:
        desk, place, team = self._desk, subscription.place, subscription.team
        platform = desk.couriers[place.platform].platform
        identity = await desk.identities.resolve(subscription.org, subscription.subscriber, platform)
        person, directory = identity.person, identity.directory
        if (
            person is None
            or person.id != subscription.person_id
            or (team and not leads(person, team, directory))
        ):
            raise Undeliverable("not_allowed")
        if team is None:
            return directory.scope_of(person)
        if await asyncio.to_thread(desk.audiences.bound_team, subscription.org, place) != team:
            raise Undeliverable("unbound")
        room = await platform.room(place)
        if room is not Room.INTERNAL:
            raise Undeliverable("not_internal" if room is Room.SHARED else "cannot_post")
        return directory.team_scope(team)

    async def deliver(self, subscription: Subscription, run: Run, edition: Edition) -> Place:
        place = subscription.place
        subject = subscription.team or sentences(edition.language)("briefing.yours")
        reply = present(edition, subject, ZoneInfo(subscription.schedule.zone), run.id)
        first = await self._desk.couriers[place.platform].send(Address(run.org, run.id, place), reply)
        assert first is not None
        if place.direct:
            start = self._desk.conversations.start_from_briefing
            await asyncio.to_thread(start, run.org, place, run.id, self._desk.home.clock())
        audit = self._desk.home.audit
        await asyncio.to_thread(
            audit.record, run.org, None, "briefing", place.key, run=run.id, team=subscription.team
        )
        return place.under(first.id)

    async def report(self, subscription: Subscription, trouble: Trouble, occasion: str) -> None:
        say = sentences(subscription.language)
        which = say(f"subscriptions.kinds.{subscription.kind}")
        subject = as_text(subscription.team or say("briefing.yours"))
        text = say("trouble.lead", which=which, subject=subject, why=say(f"trouble.{trouble}"))
        await self._tell(subscription.org, subscription.subscriber, occasion, text)

    async def report_stale(self, organisation: Organisation, days: int) -> None:
        """An admin can be reached only on an account that has written to the bot."""
        desk = self._desk
        seen = await asyncio.to_thread(lambda: desk.identities.seen(desk.home.directory(organisation.org)))
        reachable = (each for each in seen if each.account.platform in desk.couriers)
        admins = {each.person.id: each for each in reachable if each.person and each.person.role == "admin"}
        for admin in admins.values():
            text = sentences(admin.language)("trouble.stale", days=days)
            try:
                await self._tell(organisation.org, admin.account, f"stale:{organisation.refreshed_at}", text)
            except Refused as error:
                log.debug("An admin could not be told that the data is old: %s", error)

    async def _tell(self, org: str, account: Account, occasion: str, text: str) -> None:
        courier = self._desk.couriers[account.platform]
        direct = await courier.platform.direct_place(account)
        await courier.send(Address(org, occasion, direct, account), Reply.of(text))
