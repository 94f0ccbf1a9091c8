"""One message, from who wrote it to the finished answer."""

import asyncio
from functools import partial
from threading import Event

from adapters.messages import Incoming, Reply
from adapters.plain import plain_text
from adapters.platform import Refused
from adapters.streaming import GrowingReply
from agent.crm.people import Person
from agent.errors import InputRefused
from agent.events import Answer, Question
from agent.formatting import as_text
from bot import presenting
from bot.audience import Audience, reply_place
from bot.briefings.replies import opening
from bot.commands import COMMANDS
from bot.desk import Visit
from bot.turns import Turn, turn_id
from bot.wording import read_command

MAX_QUESTION = 8_000
_NAMED_ADMINS = 3


async def respond(visit: Visit, message: Incoming) -> None:
    person = visit.identity.person
    if person is None:
        await _turn_away(visit, message)
    elif not message.readable:
        await visit.tell(visit.say("unreadable"))
    elif len(message.text) > MAX_QUESTION:
        await visit.tell(visit.say("too_long", limit=MAX_QUESTION))
    elif command := read_command(message.text):
        name, arguments = command
        try:
            await COMMANDS[name](visit, message, person, **arguments)
        except InputRefused as refusal:
            await visit.tell(str(refusal))
    else:
        await _answer_in_scope(visit, message, person)


async def _answer_in_scope(visit: Visit, message: Incoming, person: Person) -> None:
    platform, here = visit.courier.platform, reply_place(message)
    try:
        audience = await visit.desk.audiences.of(person, visit.identity.directory, message, platform)
        if audience.team and not audience.scope.owners:
            await visit.tell(visit.say("outside_team", team=as_text(audience.team)))
            return
        turn = await _recall(visit, message, audience) or await _ask(visit, message, person, audience)
        await visit.courier.send(visit.address(audience.destination), presenting.finished(turn))
    except Refused:
        if here.direct:
            raise
        await visit.tell(visit.say("cannot_dm"))
        return
    if audience.diverted and (audience.shareable or message.command):
        await visit.tell(visit.say("moved"))
    # A crash may have left a message open in a room that has since changed.
    await visit.courier.close_unfinished(message.key, Reply.of(visit.say("moved")))


async def _recall(visit: Visit, message: Incoming, audience: Audience) -> Turn | None:
    """An answer whose delivery was cut short is finished as it was, if it may still go where it was going."""
    turn = await asyncio.to_thread(visit.desk.turns.get, visit.org, turn_id(message))
    return turn if turn and turn.audience == audience else None


async def _ask(visit: Visit, message: Incoming, person: Person, audience: Audience) -> Turn:
    desk, this_turn = visit.desk, turn_id(message)
    with desk.stops.watch(this_turn, message.sender, reply_place(message), audience.destination) as stop:
        question = await asyncio.to_thread(_question, visit, message, audience, stop)
        answer = None
        try:
            async with GrowingReply(visit.courier, visit.address(audience.destination)) as reply:
                answer = await desk.assistant.ask(
                    question,
                    visit.asker(person, audience.scope),
                    lambda progress: reply.show(presenting.growing(progress, this_turn, visit.say)),
                )
        finally:
            record = partial(desk.home.audit.question, answered_in=audience.destination.key)
            await asyncio.to_thread(record, visit.org, person, reply_place(message).key, question, answer)
    return await asyncio.to_thread(_keep, visit, message, person, audience, answer)


def _question(visit: Visit, message: Incoming, audience: Audience, stop: Event) -> Question:
    overheard: list[tuple[str, str]] = []
    if not message.place.direct and message.place.thread:
        for turn in visit.desk.turns.posted_by_others(visit.org, message.place, message.sender):
            overheard += [
                (turn.asker, turn.message.text),
                ("Salescoach", plain_text(presenting.as_posted(turn))),
            ]
    conversation = visit.desk.conversations.of(visit.org, message, audience)
    briefing = opening(visit, message, conversation, audience.scope)
    return Question(message.id, conversation, message.text, tuple(overheard), briefing, stop)


def _keep(visit: Visit, message: Incoming, person: Person, audience: Audience, answer: Answer) -> Turn:
    home = visit.desk.home
    organisation = home.crm.organisation(visit.org)
    scope = presenting.scope_in_words(person, audience.scope, audience.team, visit.say)
    footer = presenting.footer(
        answer, scope, organisation, visit.identity.zone or home.settings.time_zone, visit.say
    )
    turn = Turn(
        turn_id(message),
        message,
        person.id,
        person.name,
        audience,
        visit.language,
        answer,
        organisation.currency,
        footer,
    )
    visit.desk.turns.keep(turn)
    return turn


async def _turn_away(visit: Visit, message: Incoming) -> None:
    say, identity = visit.say, visit.identity
    if identity.profile.outsider:
        if message.place.direct:
            await visit.tell(say("outsider"))
        return
    admins = [as_text(each.name) for each in identity.directory if each.role == "admin" and each.active]
    await visit.tell(
        say(
            "deactivated" if identity.match else "unknown_person",
            admins=say.entry("or").join(admins[:_NAMED_ADMINS]) or say("an_admin"),
            platform=message.sender.platform,
            account=message.sender.user,
        )
    )
