"""One message, from who wrote it to the finished answer."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import cast

from adapters.chat.messages import Incoming, Reply
from adapters.chat.platform import Refused
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import language_of
from agent.text.quotes import own_words
from bot.people.audience import Audience, Audiences
from bot.turn.answer import Answerer
from bot.turn.commands import Commands
from bot.turn.edits import Edits
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter
from bot.turn.request import Declined, Identify, Request
from bot.turn.store import Turn


@dataclass(frozen=True)
class Responder:
    identify: Identify
    audiences: Audiences
    edits: Edits
    commands: Commands
    answerer: Answerer
    presenter: Presenter
    hooks: Sequence[Hooks]
    longest_question: int

    async def respond(self, message: Incoming) -> None:
        """A question's whole way, once the inbox has it. It may be run again after a crash at any point."""
        request = await self.identify(message)
        async with _always_finishing(request):
            person = _colleague(request)
            await self._take_back_if_edited(request, message, person)
            request, message = await self._in_words(request, message, person)
            if await self.commands.obey(request, message, person):
                return
            async with _needing_a_dm(request):
                audience = await self._audience(request, message, person)
                turn = await self.answerer.answer(request, message, person, audience)
                delivered = await self._deliver(request, turn, person, audience)
            if delivered and audience.diverted and (audience.shareable or message.command):
                await request.tell(request.say("moved"))

    async def _take_back_if_edited(self, request: Request, message: Incoming, person: Person) -> None:
        """Before the new words are read, since they may be a command, or never get as far as an answer."""
        if message.revision and message.continues is None:
            with suppress(Refused):  # as when there is no DM to answer in, which the answer will say
                await self.edits.take_back(
                    request, message, person, await self._room(request, message, person)
                )

    async def _in_words(
        self, request: Request, message: Incoming, person: Person
    ) -> tuple[Request, Incoming]:
        """A feature may take a file, or put a voice note into words."""
        for hook in filter(None, (each.on_message for each in self.hooks)):
            if (left := await hook(request, message, person)) is None:
                raise Declined
            message = left
        request = replace(request, language=language_of(own_words(message.text), request.language))
        if not message.readable:
            raise Declined(request.say("unreadable"))
        if len(message.text) > self.longest_question:
            raise Declined(request.say("too_long", limit=self.longest_question))
        return request, message

    async def _audience(self, request: Request, message: Incoming, person: Person) -> Audience:
        audience = await self._room(request, message, person)
        if audience.team and not audience.scope.owners:
            exists = audience.team in request.identity.directory.teams()
            raise Declined(
                request.say("outside_team" if exists else "no_such_team", team=as_text(audience.team))
            )
        return audience

    async def _room(self, request: Request, message: Incoming, person: Person) -> Audience:
        return await self.audiences.of(person, request.identity.directory, message, request.platform)

    async def _deliver(self, request: Request, turn: Turn, person: Person, audience: Audience) -> bool:
        if turn.audience != audience:
            return False  # a worker died between delivering it and saying so
        message = turn.message
        if turn.answer.answered_by != "saved question":
            # The model takes long enough for a guest to join, or for the asker to be demoted.
            now = await self.identify(message)
            if now.identity.person != person or await self._room(now, message, person) != audience:
                await self.respond(cast(Incoming, request.event))
                return False
        reply = await asyncio.to_thread(self.presenter.finished, turn)
        await request.courier.send(request.address(audience.destination), reply)
        return True


@asynccontextmanager
async def _always_finishing(request: Request) -> AsyncIterator[None]:
    try:
        yield
    except Declined as reason:
        if str(reason):
            await request.tell(str(reason))
    # A reply may have been opened for an audience that has since changed.
    await request.courier.close_unfinished(request.event.key, Reply.of(request.say("withdrawn")))


@asynccontextmanager
async def _needing_a_dm(request: Request) -> AsyncIterator[None]:
    try:
        yield
    except Refused:
        if request.event.place.direct:
            raise
        raise Declined(request.say("cannot_dm")) from None


def _colleague(request: Request) -> Person:
    say, identity, sender = request.say, request.identity, request.event.sender
    if identity.person:
        return identity.person
    if identity.profile.outsider:
        raise Declined(say("outsider") if request.event.place.direct else "")
    unknown = "unconfirmed_email" if identity.profile.email_unconfirmed else "unknown_person"
    admins = request.whom_to_ask() or say("an_admin")
    why = "deactivated" if identity.match else unknown
    raise Declined(say(why, admins=admins, platform=sender.platform, account=sender.user))
