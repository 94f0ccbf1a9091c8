"""A person who has shown a token. What they ask goes through the same inbox, turn and audit as chat."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from sqlalchemy import ColumnElement, func, select

from adapters.chat.messages import Click, Incoming
from adapters.web.board import Message, Reader
from adapters.web.platform import NAME, WebPlatform
from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.crm.people import Directory, Person
from agent.text.language import Language
from bot.people.tokens import Token, Tokens
from bot.people.web_readers import reader_of
from bot.state.tables import OPEN, inbox
from bot.turn.feature import Services
from bot.turn.store import Turn, turn_id_of

POLL_SECONDS = 0.1
NOTICES = ""  # the conversation of what arrives unasked, such as reminders

_ID = re.compile(r"[\w.-]{1,100}", re.ASCII)


def identify(organisations: Sequence[Services], secret: str) -> "Caller | None":
    """Blocks. A token belongs to one organisation, so every organisation is served at the same paths."""
    for services in organisations:
        if token := Tokens(services.home.records).find(secret):
            directory = services.home.directory()
            person = directory.get(token.person_id)
            if person and person.active:
                reader = reader_of(services.home.state, person.id, directory.scope_of(person))
                return Caller(services, secret, token, person, directory, reader)
    return None


@dataclass(frozen=True)
class Sent:
    """What to follow for the replies to one message or press."""

    conversation: str
    causes: tuple[str, ...]
    after: int | None = None  # set for a press, which can set off anything: all past this position counts


@dataclass(frozen=True, repr=False)
class Caller:
    """As they stand at the start of one request. The methods that are not async block."""

    services: Services
    secret: str
    token: Token
    person: Person
    directory: Directory
    reader: Reader

    @property
    def platform(self) -> WebPlatform:
        return cast(WebPlatform, self.services.chats.couriers[NAME].platform)

    def asker(self, language: Language = "en") -> Asker:
        scope, today = self.directory.scope_of(self.person), self.services.today()
        return Asker(self.person, scope, self.directory, today, language, private=True)

    async def ask(
        self, conversation: str, text: str, message_id: str = "", *, edit: bool = False, revision: str = ""
    ) -> Sent:
        """An edit runs again from that message. Sent twice with the same ids, either is answered once."""
        version = (revision or _new_id()) if edit else None
        message = self._message(conversation, message_id or _new_id(), text, version)
        limit = self.services.home.settings.question_characters
        if not text.strip() or len(text) > limit:
            raise InputRefused(f"Give a question of 1 to {limit:,} characters.")
        if edit:
            earlier = await asyncio.to_thread(self.platform.board.conversation, self.reader, conversation)
            if message.id not in (each.asked_id for each in earlier):
                raise InputRefused(f"This conversation has no message {message.id} of yours to edit.")
        await asyncio.to_thread(self.platform.board.add_question, self.reader, message)
        stored = await asyncio.to_thread(self.platform.board.message, self.reader, message.key)
        if stored is None or stored.conversation != conversation:
            raise InputRefused(f"The id {message.id} was used before. Give each message a new one.")
        await self.platform.receive(message)
        return Sent(conversation, (message.key,))

    async def press(
        self, conversation: str, action: str, value: str = "", values: Mapping[str, str] | None = None
    ) -> Sent:
        """The action "stop" with no value stops whatever is running in the conversation."""
        stands_for = self._message(conversation, _new_id(), "", None)  # a press may turn into a question
        click = Click(stands_for.id, stands_for.place, stands_for.sender, _storable(action), _storable(value))
        click = replace(click, values=tuple((name, _storable(each)) for name, each in (values or {}).items()))
        earlier = await asyncio.to_thread(self.platform.board.conversation, self.reader, conversation, most=1)
        await self.platform.receive(click)
        return Sent(conversation, (click.key, stands_for.key), earlier[-1].position if earlier else 0)

    async def follow(self, sent: Sent) -> AsyncIterator[Message]:
        """Each new state of each reply, until all is dealt with or they have lost their token or records.

        Leaving early changes nothing: the turn goes on, and can be followed again.
        """
        seen: dict[str, Message] = {}
        while True:
            done, replies = await asyncio.to_thread(self._poll, sent)
            for reply in replies:
                if seen.get(reply.id) != reply:
                    seen[reply.id] = reply
                    yield reply
            if done:
                return
            await asyncio.sleep(POLL_SECONDS)

    def is_waiting(self, causes: Sequence[str]) -> bool:
        return self._has_open(inbox.c.key.in_(causes))

    def is_busy(self, conversation: str) -> bool:
        """Whether any message or press of theirs in it has yet to be dealt with."""
        chat, thread = (inbox.c.event["place"][each].as_string() for each in ("chat", "thread"))
        return self._has_open((chat == self.person.id) & (func.coalesce(thread, "") == conversation))

    def now(self) -> "Caller | None":
        """With whatever they have gained. None once their token has ended or they have lost records."""
        now = identify([self.services], self.secret)
        return now if now and self.reader.clearance in now.reader.covered else None

    def turn(self, reply: Message) -> Turn | None:
        """What lies behind one of their replies, if it is an answer: its sources, artifacts and trace.

        An apology can stand in for an answer that was worked out in a Scope which they have since lost.
        """
        turn = self.services.turns.get(turn_id_of(reply.cause))
        return turn if turn and turn.audience.scope.fingerprint in self.reader.covered else None

    def _poll(self, sent: Sent) -> tuple[bool, list[Message]]:
        # First, so that the last state is not missed.
        busy = self.is_waiting(sent.causes) if sent.after is None else self.is_busy(sent.conversation)
        if (now := self.now()) is None:
            return True, []
        causes = sent.causes if sent.after is None else ()
        found = self.platform.board.conversation(now.reader, sent.conversation, causes, sent.after or 0)
        return not busy, [each for each in found if each.asked_id is None]

    def _has_open(self, condition: ColumnElement[bool]) -> bool:
        found = select(inbox.c.id).filter_by(org=self.services.home.org, platform=NAME)
        return bool(self.services.home.records.read(found.where(inbox.c.state.in_(OPEN), condition).limit(1)))

    def _message(self, conversation: str, message_id: str, text: str, revision: str | None) -> Incoming:
        if not all(map(_ID.fullmatch, filter(None, (conversation, message_id, revision)))):
            raise InputRefused("An id takes 1 to 100 letters, digits, dots, dashes and underscores.")
        place, now = self.platform.place(self.person.id, conversation), self.services.home.clock()
        account = self.platform.account(self.person.id)
        return Incoming(message_id, place, account, _storable(text), now, True, revision=revision)


def _new_id() -> str:
    return secrets.token_hex(12)


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()
