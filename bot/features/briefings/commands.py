"""The chat commands for subscriptions."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from adapters.chat.messages import Incoming
from agent.core.errors import InputRefused
from agent.crm.people import Person
from bot.features.briefings.subscriptions import Subscriber, describe, may_change
from bot.features.briefings.words import sentences
from bot.settings import Settings
from bot.turn.request import Request
from scheduler.subscriptions.store import Kind, Subscription, Subscriptions


async def subscribe(
    settings: Settings,
    kind: Kind,
    request: Request,
    message: Incoming,
    person: Person,
    when: str = "",
    me: str = "",
    room: str = "",
    team: str = "",
) -> None:
    platform, say = request.platform, sentences(request.language)
    if not platform.traits.reaches_later:
        raise InputRefused(say("subscriptions.not_here"))
    if message.place.direct and (room or team):
        raise InputRefused(say("subscriptions.not_a_channel"))
    personal = bool(me) or message.place.direct
    place = await platform.direct_place(message.sender) if personal else message.place
    subscriber = Subscriber(request.records, settings, platform, request.identity, person, request.language)
    confirmation = await subscriber.subscribe(kind, place, when, team)
    await (request.tell if personal else request.announce)(confirmation)


async def change(
    how: Literal["pause", "resume", "remove"],
    request: Request,
    message: Incoming,
    person: Person,
    weekly: str = "",
    daily: str = "",
) -> None:
    """Of this chat's subscriptions, the kind that is named, or else both."""
    records, say = request.records, sentences(request.language)
    subscriptions = Subscriptions(records.engine)
    here = await asyncio.to_thread(subscriptions.in_chat, request.org, message.place)
    named = [each for each in here if each.kind == ("weekly" if weekly else "daily") or not (weekly or daily)]
    if not named:
        raise InputRefused(say("subscriptions.none"))
    if not all(may_change(each, person, request.identity) for each in named):
        raise InputRefused(say("bind.not_allowed"))
    now = records.clock()
    act: dict[str, Callable[[Subscription], None]] = {
        "pause": subscriptions.pause,
        "resume": partial(subscriptions.resume, now=now),
        "remove": subscriptions.remove,
    }
    lines = []
    for subscription in named:
        await asyncio.to_thread(act[how], subscription)
        await asyncio.to_thread(
            records.audit.record, person, how, subscription.place.key, kind=subscription.kind
        )
        if how == "remove":
            lines.append(say("subscriptions.removed", which=say(f"subscriptions.kinds.{subscription.kind}")))
        else:
            lines.append(describe(replace(subscription, paused=how == "pause", trouble=None), now, say))
    await request.announce("\n\n".join(lines))


async def list_subscriptions(request: Request, message: Incoming, person: Person) -> None:
    """In a channel, its own. In a DM, every one that the person may change."""
    subscriptions, say = Subscriptions(request.records.engine), sentences(request.language)
    if message.place.direct:
        everyones = await asyncio.to_thread(subscriptions.all, request.org)
        found = [each for each in everyones if may_change(each, person, request.identity)]
    else:
        found = await asyncio.to_thread(subscriptions.in_chat, request.org, message.place)
    lines = (f"- {describe(each, request.records.clock(), say)}" for each in found)
    await request.tell("\n".join(lines) or say("subscriptions.none"))
