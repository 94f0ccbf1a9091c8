"""One message, from who wrote it to the finished answer."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from adapters.chat.messages import Incoming, Reply
from adapters.chat.platform import Refused
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import language_of
from agent.text.quotes import own_words
from bot.features.knowledge.chat import take_documents
from bot.features.media.chat import in_words
from bot.people.audience import Audience
from bot.refreshing.chat import is_about_importing, take_export
from bot.turn import replies
from bot.turn.answer import answered
from bot.turn.commands import obey
from bot.turn.edits import take_back
from bot.turn.request import Visit


async def respond(visit: Visit, message: Incoming) -> None:
    person = visit.identity.person
    if person and message.revision and message.continues is None:
        with suppress(Refused):  # as when there is no DM to answer in, which the answer will say
            await take_back(visit, message, person, await _audience(visit, message, person))
    if person is None:
        await _turn_away(visit, message)
    elif not await _take_files(visit, message, person) and (spoken := await in_words(visit, message, person)):
        await _take_words(
            replace(visit, language=language_of(own_words(spoken.text), visit.language)), spoken, person
        )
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
    elif len(message.text) > (limit := visit.desk.home.settings.question_characters):
        await visit.tell(visit.say("too_long", limit=limit))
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
        turn = await answered(visit, message, person, audience)
        if turn is None:
            await visit.tell(visit.say("too_many", limit=visit.desk.home.settings.questions_per_minute))
            return
        if turn.audience != audience:
            return  # a worker died between delivering it and saying so
        if turn.answer.answered_by != "saved question":
            # The model takes long enough for a guest to join, or for the asker to be demoted.
            now = await visit.desk.visit(visit.org, message)
            if now.identity.person != person or await _audience(now, message, person) != audience:
                await respond(now, message)
                return
        reply = await asyncio.to_thread(replies.finished, turn)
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


async def _turn_away(visit: Visit, message: Incoming) -> None:
    say, identity = visit.say, visit.identity
    if identity.profile.outsider:
        if message.place.direct:
            await visit.tell(say("outsider"))
        return
    unknown = "unconfirmed_email" if identity.profile.email_unconfirmed else "unknown_person"
    await visit.tell(
        say(
            "deactivated" if identity.match else unknown,
            admins=visit.whom_to_ask() or say("an_admin"),
            platform=message.sender.platform,
            account=message.sender.user,
        )
    )
