"""The chat commands for subscriptions."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from adapters.chat.messages import Incoming
from agent.core.errors import InputRefused
from agent.crm.people import Person
from bot.features.briefings.subscriptions import Subscribing, describe, may_change
from bot.turn.request import Visit
from scheduler.subscriptions.store import Kind, Subscription, Subscriptions


async def subscribe(
    kind: Kind,
    visit: Visit,
    message: Incoming,
    person: Person,
    when: str = "",
    me: str = "",
    room: str = "",
    team: str = "",
) -> None:
    platform = visit.courier.platform
    if platform.name == "terminal":
        raise InputRefused(visit.say("subscriptions.not_here"))
    if message.place.direct and (room or team):
        raise InputRefused(visit.say("subscriptions.not_a_channel"))
    personal = bool(me) or message.place.direct
    place = await platform.direct_place(message.sender) if personal else message.place
    subscribing = Subscribing(visit.desk.home, platform, visit.identity, person, visit.language)
    confirmation = await subscribing.subscribe(kind, place, when, team)
    await (visit.tell if personal else visit.announce)(confirmation)


async def change(
    how: Literal["pause", "resume", "remove"],
    visit: Visit,
    message: Incoming,
    person: Person,
    weekly: str = "",
    daily: str = "",
) -> None:
    """Of this chat's subscriptions, the kind that is named, or else both."""
    home, say = visit.desk.home, visit.say
    subscriptions = Subscriptions(home.state)
    here = await asyncio.to_thread(subscriptions.in_chat, visit.org, message.place)
    named = [each for each in here if each.kind == ("weekly" if weekly else "daily") or not (weekly or daily)]
    if not named:
        raise InputRefused(say("subscriptions.none"))
    if not all(may_change(each, person, visit.identity) for each in named):
        raise InputRefused(say("bind.not_allowed"))
    now = home.clock()
    act: dict[str, Callable[[Subscription], None]] = {
        "pause": subscriptions.pause,
        "resume": partial(subscriptions.resume, now=now),
        "remove": subscriptions.remove,
    }
    lines = []
    for subscription in named:
        await asyncio.to_thread(act[how], subscription)
        await asyncio.to_thread(
            home.audit.record, person, how, subscription.place.key, kind=subscription.kind
        )
        if how == "remove":
            lines.append(say("subscriptions.removed", which=say(f"subscriptions.kinds.{subscription.kind}")))
        else:
            lines.append(describe(replace(subscription, paused=how == "pause", trouble=None), now, say))
    await visit.announce("\n\n".join(lines))


async def list_subscriptions(visit: Visit, message: Incoming, person: Person) -> None:
    """In a channel, its own. In a DM, every one that the person may change."""
    subscriptions = Subscriptions(visit.desk.home.state)
    if message.place.direct:
        everyones = await asyncio.to_thread(subscriptions.all, visit.org)
        found = [each for each in everyones if may_change(each, person, visit.identity)]
    else:
        found = await asyncio.to_thread(subscriptions.in_chat, visit.org, message.place)
    lines = (f"- {describe(each, visit.desk.home.clock(), visit.say)}" for each in found)
    await visit.tell("\n".join(lines) or visit.say("subscriptions.none"))


COMMANDS: dict[str, Callable[..., Awaitable[None]]] = {
    "subscribe_daily": partial(subscribe, "daily"),
    "subscribe_weekly": partial(subscribe, "weekly"),
    "pause": partial(change, "pause"),
    "resume": partial(change, "resume"),
    "unsubscribe": partial(change, "remove"),
    "list_subscriptions": list_subscriptions,
}
