"""What the bot does itself, with no model. `en.yml` and `zh.yml` have the phrases for each command."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adapters.chat.messages import Button, Buttons, Incoming, Opened, Reply
from adapters.chat.platform import Room
from agent.assistant import Assistant
from agent.core.errors import InputRefused
from agent.crm.people import Person
from agent.intents.matcher import Matcher
from agent.text.display import as_text
from bot.people.audience import Audiences, leads
from bot.people.conversations import Conversations
from bot.state.tables import announcements
from bot.turn.hooks import Command, Hooks
from bot.turn.replies import scope_in_words
from bot.turn.request import Request
from bot.turn.stops import Stops

MAX_BUTTON_VALUE = 200


@dataclass(frozen=True)
class Commands:
    phrases: Matcher
    assistant: Assistant
    audiences: Audiences
    conversations: Conversations
    stops: Stops
    hooks: Sequence[Hooks]

    async def obey(self, request: Request, message: Incoming, person: Person) -> bool:
        """False if the message is no command."""
        found = self.phrases.match(message.text)
        if found is None or (
            found.name == "ok" and self.assistant.has_model
        ):  # it may answer the model's question
            return False
        if announced := await asyncio.to_thread(request.records.find, announcements, event=message.key):
            await request.announce(announced[0].text)
            return True
        try:
            await self._named(found.name)(request, message, person, **found.slots)
        except InputRefused as refusal:
            await request.tell(str(refusal))
        return True

    async def greet(self, request: Request, opened: Opened) -> None:
        """With the platform's suggested prompts, or else with one welcome, ever."""
        person = request.identity.person
        if person is None:
            return
        starters = await self._starters(request, person)
        if not await request.platform.suggest(opened.place, request.say("try_asking"), starters):
            address = replace(request.address(opened.place), cause="welcome")
            await request.courier.send(address, self._help_for(request, person, starters))

    def _named(self, name: str) -> Command:
        own: dict[str, Command] = {
            "help": self._help,
            "thanks": self._thanks,
            "ok": self._thanks,
            "stop": self._stop,
            "new_topic": self._new_topic,
            "whoami": self._whoami,
            "bind": self._bind,
            "unbind": self._unbind,
        }
        return next(each[name] for each in (own, *(each.commands for each in self.hooks)) if name in each)

    async def _starters(self, request: Request, person: Person) -> list[str]:
        asker = request.asker(person, request.scope_of(person))
        return await asyncio.to_thread(self.assistant.saved.starters, asker)

    def _help_for(self, request: Request, person: Person, starters: list[str]) -> Reply:
        opening = self.assistant.overrides.openings.get(request.language) or request.say("help")
        paragraphs = [opening, *([] if person.role == "rep" else [request.say("help_for_managers")])]
        buttons = tuple(Button(each, "ask", each) for each in starters if len(each) <= MAX_BUTTON_VALUE)
        return Reply.of("\n\n".join(paragraphs), *([Buttons(buttons)] if buttons else []))

    async def _help(self, request: Request, message: Incoming, person: Person) -> None:
        """A suggested question may name a customer, so a room gets none."""
        starters = await self._starters(request, person) if message.place.direct else []
        await request.tell(self._help_for(request, person, starters))

    async def _thanks(self, request: Request, message: Incoming, person: Person) -> None:
        if message.addressed:
            await request.tell(request.say("thanks"))

    async def _stop(self, request: Request, message: Incoming, person: Person) -> None:
        if not await self.stops.stop_where_asked(message):
            await request.tell(request.say("nothing_to_stop"))

    async def _new_topic(self, request: Request, message: Incoming, person: Person) -> None:
        if message.place.thread:
            raise InputRefused(request.say("new_topic_in_thread"))
        if message.place.direct or message.command:
            direct = await request.platform.direct_place(message.sender)
            await asyncio.to_thread(self.conversations.end_topic, direct)
        await request.tell(request.say("new_topic"))

    async def _whoami(self, request: Request, message: Incoming, person: Person) -> None:
        say = request.say
        audience = await self.audiences.of(person, request.identity.directory, message, request.platform)
        scope = as_text(scope_in_words(person, audience.scope, audience.team, say))
        await request.tell(
            say("whoami", name=as_text(person.name), role=say(f"roles.{person.role}"), scope=scope)
        )

    async def _bind(self, request: Request, message: Incoming, person: Person, team: str = "") -> None:
        say, audiences = request.say, self.audiences
        if message.place.direct:
            raise InputRefused(say("bind.not_a_channel"))
        bound = await asyncio.to_thread(audiences.bound_team, message.place)
        chosen = audiences.choose_team(person, request.identity.directory, team, bound, say)
        if await request.platform.room(message.place) is not Room.INTERNAL:
            raise InputRefused(say("bind.not_internal"))
        await asyncio.to_thread(audiences.bind, message.place, chosen, person)
        await request.announce(say("bind.done", team=as_text(chosen)))

    async def _unbind(self, request: Request, message: Incoming, person: Person) -> None:
        team = await asyncio.to_thread(self.audiences.bound_team, message.place)
        if not team:
            raise InputRefused(request.say("bind.not_bound"))
        if not leads(person, team, request.identity.directory):
            raise InputRefused(request.say("bind.not_allowed"))
        await asyncio.to_thread(self.audiences.unbind, message.place, person)
        await request.announce(request.say("bind.undone", team=as_text(team)))
