"""A voice note, a photo or a forwarded chat, as words."""

import asyncio
import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from adapters.chat.messages import Attachment, Incoming, Reply
from adapters.chat.platform import Refused, TooLarge
from agent.abilities.media.transcription import Speech, UnknownPhoto, Vision
from agent.core.errors import InputRefused
from agent.core.json_endpoint import ServiceFailed
from agent.core.upserts import add_once
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Sentences, language_of, sentences_beside
from agent.text.quotes import Origin, quoted
from bot.features.media.settings import speech, vision
from bot.features.media.tables import readings
from bot.people.allowance import Allowance
from bot.people.audience import reply_place
from bot.settings import Settings
from bot.turn.request import Request, speak, was_open

log = logging.getLogger(__name__)

MAX_ATTACHMENTS = 5
MAX_MEGABYTES = {"voice": 25, "recording": 25, "photo": 10, "chat": 1}
MAX_CHARACTERS = 20_000  # over what a question may have, so that a long note is still shown to its speaker

_OTHER_PEOPLES: dict[str, Origin] = {"recording": "recording", "photo": "photo", "chat": "forwarded_chat"}

sentences = sentences_beside(__file__)


async def in_words(
    settings: Settings, request: Request, message: Incoming, person: Person
) -> Incoming | None:
    """The message with what its attachments say. None if the person was told why that cannot be had."""
    files = [each for each in message.attachments if each.kind != "file"]
    if not files:
        return message
    reading = _Reading(settings, request, message, person)
    if lack := next(filter(None, map(reading.lack, files)), None):
        await reading.tell(reading.say(lack))
        return message if message.text else None  # a screenshot does not spoil a typed question
    try:
        await reading.admit(files)
        read = [(file.kind, await reading.text_of(file)) for file in files]
    except InputRefused as refusal:
        await request.tell(str(refusal))
        return None
    own = "\n".join([message.text, *(text for kind, text in read if kind == "voice")]).strip()
    await reading.tell(*_echo(read, sentences(language_of(own, request.language))))
    # Other people's words come first and in tags, so the whole is no command or saved question.
    others = [quoted(_OTHER_PEOPLES[kind], text) for kind, text in read if kind != "voice"]
    return replace(message, text="\n".join([*others, own]).strip(), readable=True)


def _echo(read: Sequence[tuple[str, str]], say: Sentences) -> Iterator[str]:
    for kind, text in read:
        lines = (f"> {as_text(line)}" for line in text.splitlines() if line.strip())
        yield say(f"echo.{kind}") + "\n" + "  \n".join(lines)


@dataclass(frozen=True)
class _Reading:
    settings: Settings
    request: Request
    message: Incoming
    person: Person

    @property
    def say(self) -> Sentences:
        return sentences(self.request.language)

    async def tell(self, *paragraphs: str) -> None:
        """In a message apart from the answer."""
        address = self.request.address(reply_place(self.message), "heard")
        await speak(self.request.courier, address, Reply.of(*paragraphs), openly=was_open(self.message))

    def lack(self, file: Attachment) -> str | None:
        if file.kind != "chat" and not self._reader(file):
            return "no_vision" if file.kind == "photo" else "no_speech"
        return None if file.kind == "voice" or self.settings.model else "no_model"

    async def admit(self, files: Sequence[Attachment]) -> None:
        """Before anything is paid for."""
        request, settings = self.request, self.settings
        if len(files) > MAX_ATTACHMENTS:
            raise InputRefused(self.say("too_many", limit=MAX_ATTACHMENTS))
        allowance = Allowance(request.records, settings.questions_per_minute, settings.daily_tokens)
        if not (await asyncio.to_thread(allowance.admit, self.person, self.message, request.today)).may_ask:
            raise InputRefused(request.say("too_many", limit=settings.questions_per_minute))

    async def text_of(self, file: Attachment) -> str:
        """The same for a repeated event, and after an edit of the words beside it."""
        key = hashlib.sha256(
            repr((self.message.place.chat, self.message.id, file.handle)).encode()
        ).hexdigest()
        text = await asyncio.to_thread(self._recall, key)
        if text is None:
            text = await asyncio.to_thread(self._keep, key, await self._read(file))
        if not text:
            raise InputRefused(self.say(f"empty.{file.kind}"))
        return text

    def _reader(self, file: Attachment) -> Speech | Vision | None:
        build = {"voice": speech, "recording": speech, "photo": vision}.get(file.kind)
        return build(self.settings) if build else None

    async def _read(self, file: Attachment) -> str:
        reader, megabytes = self._reader(file), MAX_MEGABYTES[file.kind]
        try:
            content = await self._download(file, megabytes << 20)
            text = await reader.read(file.name, content) if reader and content else content.decode()
        except TooLarge:
            raise InputRefused(self.say("too_large", limit=megabytes)) from None
        except Refused as refusal:
            raise InputRefused(self.say("not_fetched", reason=as_text(refusal))) from None
        except UnknownPhoto:
            raise InputRefused(self.say("unknown_photo")) from None
        except ServiceFailed as failure:
            log.warning("A %s could not be read: %s", file.kind, failure)
            service = "vision" if file.kind == "photo" else "speech"
            raise InputRefused(self.say(f"{service}_failed", reason=as_text(failure))) from None
        if len(text) > MAX_CHARACTERS:
            raise InputRefused(self.request.say("too_long", limit=self.settings.question_characters))
        return text.replace("\0", "").encode(errors="replace").decode().strip()  # as PostgreSQL can store it

    async def _download(self, file: Attachment, limit: int) -> bytes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "attachment")
            await self.request.platform.download(file, path, limit)
            return await asyncio.to_thread(path.read_bytes)

    def _recall(self, key: str) -> str | None:
        with self.request.records.engine.connect() as connection:
            text: str | None = connection.scalar(
                select(readings.c.text).filter_by(org=self.request.org, id=key)
            )
        return text

    def _keep(self, key: str, text: str) -> str:
        """Gives the first reading, if another worker was quicker."""
        records = self.request.records
        row = {"person_id": self.person.id, "text": text, "read_at": records.clock()}
        with records.engine.begin() as connection:
            add_once(connection, readings, org=self.request.org, id=key, **row)
        return self._recall(key) or ""
