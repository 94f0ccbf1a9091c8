"""One message, from who wrote it to the finished answer."""

import asyncio
from dataclasses import replace
from functools import partial
from threading import Event

from adapters.messages import Incoming, Reply
from adapters.plain import plain_text
from adapters.platform import Refused
from adapters.streaming import GrowingReply
from agent.crm.people import Person
from agent.events import Answer, Question
from agent.formatting import as_text
from agent.language import language_of
from bot import presenting
from bot.audience import Audience, reply_place
from bot.briefings.replies import opening
from bot.commands import obey
from bot.desk import Visit
from bot.knowledge.chat import take_documents
from bot.media.chat import in_words
from bot.refreshing.chat import is_about_importing, take_export
from bot.turns import Turn, turn_id

MAX_QUESTION = 8_000


async def respond(visit: Visit, message: Incoming) -> None:
    person = visit.identity.person
    if person is None:
        await _turn_away(visit, message)
    elif not await _take_files(visit, message, person) and (spoken := await in_words(visit, message, person)):
        await _take_words(replace(visit, language=language_of(spoken.text, visit.language)), spoken, person)
    # A reply may have been opened for an audience that has since changed.
    await visit.courier.close_unfinished(message.key, Reply.of(visit.say("withdrawn")))


async def _take_files(visit: Visit, message: Incoming, person: Person) -> bool:
    if await take_documents(visit, message, person):
        return True
    if exported := is_about_importing(message):
        await take_export(visit, message, person)
    return exported


async def _take_words(visit: Visit, message: Incoming, person: Person) -> None:
    if not message.readable:
        await visit.tell(visit.say("unreadable"))
    elif len(message.text) > MAX_QUESTION:
        await visit.tell(visit.say("too_long", limit=MAX_QUESTION))
    elif not await obey(visit, message, person):
        await _answer_in_scope(visit, message, person)


async def _answer_in_scope(visit: Visit, message: Incoming, person: Person) -> None:
    try:
        audience = await _audience(visit, message, person)
        if audience.team and not audience.scope.owners:
            exists = audience.team in visit.identity.directory.teams()
            await visit.tell(
                visit.say("outside_team" if exists else "no_such_team", team=as_text(audience.team))
            )
            return
        turn = await _recall(visit, message, audience) or await _ask(visit, message, person, audience)
        if turn.answer.answered_by != "saved question":
            # The model takes long enough for a guest to join, or for the asker to be demoted.
            now = await visit.desk.visit(visit.org, message)
            if now.identity.person != person or await _audience(now, message, person) != audience:
                await respond(now, message)
                return
        reply = await asyncio.to_thread(presenting.finished, turn)
        await visit.courier.send(visit.address(audience.destination), reply)
    except Refused:
        if message.place.direct:
            raise
        await visit.tell(visit.say("cannot_dm"))
        return
    if audience.diverted and (audience.shareable or message.command):
        await visit.tell(visit.say("moved"))


async def _audience(visit: Visit, message: Incoming, person: Person) -> Audience:
    return await visit.desk.audiences.of(person, visit.identity.directory, message, visit.courier.platform)


async def _recall(visit: Visit, message: Incoming, audience: Audience) -> Turn | None:
    """An answer whose delivery was cut short is finished as it was, if it may still go where it was going."""
    turn = await asyncio.to_thread(visit.desk.turns.get, visit.org, turn_id(message))
    return turn if turn and turn.audience == audience else None


async def _ask(visit: Visit, message: Incoming, person: Person, audience: Audience) -> Turn:
    desk, this_turn = visit.desk, turn_id(message)
    with desk.stops.watch(this_turn, message, reply_place(message), audience.destination) as stop:
        question = await asyncio.to_thread(_question, visit, message, audience, stop)
        answer = None
        try:
            async with GrowingReply(visit.courier, visit.address(audience.destination)) as reply:
                answer = await desk.assistant.ask(
                    question,
                    replace(
                        visit.asker(person, audience.scope),
                        private=audience.destination.direct,
                        team=audience.team,
                    ),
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
    at = visit.desk.home.clock()
    return Question(
        message.id,
        conversation,
        message.text,
        tuple(overheard),
        briefing,
        stop,
        at=at,
        resumes=message.resumes,
    )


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
    await visit.tell(
        say(
            "deactivated" if identity.match else "unknown_person",
            admins=visit.whom_to_ask() or say("an_admin"),
            platform=message.sender.platform,
            account=message.sender.user,
        )
    )
