"""Setting up, pausing and ending subscriptions: the same rules from chat and from the command line."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

from tzlocal import get_localzone_name

from adapters.chat.messages import Place
from adapters.chat.platform import Platform, Room
from agent.core.errors import InputRefused
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Language, Sentences
from bot.features.briefings.cards import day_name
from bot.features.briefings.words import sentences
from bot.people.audience import Audiences, leads
from bot.people.identity import Identity
from bot.settings import Settings
from bot.state.records import Records
from scheduler.delivery.runs import Runs
from scheduler.subscriptions.phrases import NotUnderstood, read_wish
from scheduler.subscriptions.schedule import EVERY_DAY, WEEKDAYS, Schedule, is_country
from scheduler.subscriptions.store import Kind, Subscription, Subscriptions


@dataclass(frozen=True)
class Subscriber:
    """Refusals are InputRefused, worded for the person in Markdown."""

    records: Records
    settings: Settings
    platform: Platform
    identity: Identity
    person: Person
    language: Language

    async def subscribe(self, kind: Kind, place: Place, when: str, team: str = "") -> str:
        """Subscriber a channel also binds it to the team, since the briefing opens the same records."""
        say, org, place = sentences(self.language), self.identity.directory.org, place.under(None)
        audiences, subscriptions = (
            Audiences(self.records, self.settings.private_answers),
            Subscriptions(self.records.engine),
        )
        existing = await asyncio.to_thread(subscriptions.in_chat, org, place)
        current = next((each for each in existing if each.kind == kind), None)
        schedule, language = await asyncio.to_thread(self._read, kind, when, current)

        notices = []
        chosen = None
        if not place.direct:
            bound = await asyncio.to_thread(audiences.bound_team, place)
            team = team or (bound if bound and bound in self.identity.directory.teams() else "")
            chosen = audiences.choose_team(self.person, self.identity.directory, team, bound, say)
            if await self.platform.room(place) is not Room.INTERNAL:
                raise InputRefused(say("bind.not_internal"))
            if chosen != bound:
                await asyncio.to_thread(audiences.bind, place, chosen, self.person)
                notices.append(say("bind.done", team=as_text(chosen)))

        now = self.records.clock()
        subscription = Subscription(
            org, kind, place, chosen, self.identity.account, self.person.id, schedule, language, now
        )
        await asyncio.to_thread(subscriptions.save, subscription)
        await asyncio.to_thread(
            self.records.audit.record, self.person, "subscribe", place.key, kind=kind, team=chosen
        )
        sent = await asyncio.to_thread(Runs(self.records.engine).last_sent, subscription)
        after = max(now, schedule.due(sent.day)) if sent else now  # a day that has had one gets no other
        return "\n\n".join([describe(subscription, after, say), *notices, say("subscriptions.how_to_change")])

    def _read(self, kind: Kind, when: str, current: Subscription | None) -> tuple[Schedule, Language]:
        country = self.settings.holidays
        if country and not is_country(country):
            raise InputRefused(
                f"SALESCOACH_HOLIDAYS is {country!r}. Give a country's code, such as CN or US."
            )
        try:
            wish = read_wish(when)
            schedule = wish.schedule(kind, self._zone(), current.schedule if current else None, country)
        except NotUnderstood as error:
            refusal = sentences(self.language)(
                f"subscriptions.unknown.{error.what}", text=as_text(error.text), hint=error.hint
            )
            raise InputRefused(refusal) from error
        return schedule, wish.language or (current.language if current else self.language)

    def _zone(self) -> str:
        if zone := self.identity.zone or self.settings.time_zone:
            return zone.key
        # A server's own zone is often UTC.
        return self.platform.traits.zones.get(self.language) or get_localzone_name() or "UTC"


def may_change(subscription: Subscription, person: Person, identity: Identity) -> bool:
    if subscription.team is None:
        return subscription.subscriber == identity.account
    return leads(person, subscription.team, identity.directory)


def describe(subscription: Subscription, now: datetime, say: Sentences) -> str:
    schedule, coming = subscription.schedule, subscription.schedule.next_after(now)
    facts = [
        say(
            "subscriptions.summary",
            which=say(f"subscriptions.kinds.{subscription.kind}"),
            subject=as_text(subscription.team or say("briefing.yours")),
            at=f"{schedule.at:%H:%M}",
            zone=as_text(schedule.zone),
            days=_days(schedule, say),
            language=say(f"subscriptions.languages.{subscription.language}"),
        )
    ]
    if subscription.paused:
        facts.append(say("subscriptions.paused"))
    elif coming:
        facts.append(say("subscriptions.next", day=day_name(coming.date(), say)))
        if schedule.calendar_is_unknown(coming.date()):
            facts.append(say("subscriptions.calendar_unknown", year=coming.year))
    if subscription.trouble:
        facts.append(say("subscriptions.last_failed", why=say(f"trouble.{subscription.trouble}")))
    return " ".join(facts)


def _days(schedule: Schedule, say: Sentences) -> str:
    if schedule.country:
        return say("subscriptions.days.working", country=schedule.country)
    if schedule.weekdays in (WEEKDAYS, EVERY_DAY):
        return say(
            "subscriptions.days.weekdays" if schedule.weekdays == WEEKDAYS else "subscriptions.days.all"
        )
    names = (say.entry("calendar.weekdays")[day] for day in sorted(schedule.weekdays))
    return say("subscriptions.days.some", days=say.entry("comma").join(names))
