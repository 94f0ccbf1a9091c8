"""An admin sends the bot an export, or options for the one that they sent last."""

import asyncio
import hashlib
import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from adapters.chat.growing_reply import GrowingReply
from adapters.chat.messages import Attachment, Incoming, Reply
from adapters.chat.platform import Refused, TooLarge
from agent.core.errors import InputRefused
from agent.crm.importing import ImportReport, was_imported
from agent.crm.importing.messages import in_language
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Sentences, language_of
from bot.home import DEMO_ORG, Home
from bot.refreshing import importing, replies
from bot.refreshing.child_process import Failure, import_apart, staged, staging
from bot.refreshing.fetched_files import MAX_BYTES, too_large
from bot.refreshing.importing import SUFFIXES
from bot.refreshing.options import Options, split_off_options, words_in
from bot.refreshing.replies import sentences
from bot.refreshing.uploads import Upload, Uploads
from bot.turn.request import Request

NEXT_FILE_WITHIN = timedelta(hours=1)

_FOLLOW_UP = re.compile(r"(import|导入)?\s*(?:(?P<next>next|下一个)|#(?P<id>[0-9a-f]{12}))?", re.IGNORECASE)


def _is_about_importing(message: Incoming) -> bool:
    lead, options = split_off_options(message.text)
    follow_up = message.place.direct and _FOLLOW_UP.fullmatch(lead)
    return bool(_exports(message) or (follow_up and (options or follow_up["id"])))


async def take_exports(home: Home, request: Request, message: Incoming, person: Person) -> Incoming | None:
    """Gives the message back if it is about something else."""
    if not _is_about_importing(message):
        return message
    await _take(home, request, message, person)
    return None


async def _take(home: Home, request: Request, message: Incoming, person: Person) -> None:
    lead, typed = split_off_options(message.text)
    language = language_of("" if _FOLLOW_UP.fullmatch(lead) else lead, request.identity.language)
    request, say = replace(request, language=language), sentences(language)
    if obstacle := _obstacle(home, request, message, person, say):
        await request.tell(obstacle)
        return
    try:
        upload = await asyncio.to_thread(_upload, request, message, lead, tuple(words_in(typed)))
    except InputRefused as refusal:
        await request.tell(Reply.of(say("not_imported"), as_text(in_language(refusal, language))))
        return
    if upload is None or not upload.files:
        await request.tell(say("waiting" if upload else "no_file"))
        return
    async with GrowingReply(request.courier, request.address(message.place)) as reply:
        reply.show(Reply(step=sentences(upload.language)("importing")))
        result = await _import(home, request, message, person, upload)
    await request.tell(replies.result(upload, result, again=upload.cause != message.key))


def _exports(message: Incoming) -> tuple[Attachment, ...]:
    return tuple(file for file in message.attachments if file.name.lower().endswith(SUFFIXES))


def _obstacle(home: Home, request: Request, message: Incoming, person: Person, say: Sentences) -> str | None:
    if not message.place.direct:
        return say("only_direct")
    if home.is_live(request.org):
        return say("live")
    if request.org == DEMO_ORG:
        return say("made_up")
    if person.role == "admin":
        return None
    admins = request.whom_to_ask()
    return say("only_admins", admins=admins) if admins else say("no_admin")


def _upload(request: Request, message: Incoming, lead: str, words: tuple[str, ...]) -> Upload | None:
    """Its id is the same for a repeated event, a second press, and an edit that changes no option."""
    Options.of(words)  # options that cannot be read are not kept
    uploads, files = Uploads(request.records, message.place.under(None).key), _exports(message)
    asked = None if files else _FOLLOW_UP.fullmatch(lead)
    pressed = asked and asked["id"]
    name = hashlib.sha256(repr((message.place.chat, pressed or message.id, words)).encode()).hexdigest()[:12]
    new = Upload(name, message.key, message.id, files, message.sent_at, words, request.language)
    if asked and asked["next"]:
        return uploads.keep(new)
    if files and not (earlier := uploads.latest(message=message.id)):
        last = uploads.latest()
        announced = last and not last.files and message.sent_at - last.sent_at < NEXT_FILE_WITHIN
        return uploads.keep(replace(new, words=(*last.words, *words)) if last and announced else new)
    if not files:
        earlier = uploads.latest(id=pressed) if pressed else uploads.latest()
    if earlier is None:
        return None
    kept = () if files or "--forget" in words else earlier.lasting_words if earlier.files else earlier.words
    return uploads.keep(replace(earlier, id=name, cause=message.key, words=(*kept, *words), is_retry=True))


async def _import(
    home: Home, request: Request, message: Incoming, person: Person, upload: Upload
) -> ImportReport | Failure:
    key = f"upload:{upload.id}"
    with staging(home.folder) as folder:
        done = await asyncio.to_thread(was_imported, home.built_in, request.org, key)
        try:
            paths = [await _download(request, file, folder) for file in upload.files if not done]
        except (Refused, InputRefused) as error:
            return Failure.of("unreachable", error)
        to_import = importing.Request(
            request.org,
            tuple(paths),
            Options.of(upload.words),
            message.place.key,
            person,
            key,
            upload.sent_at,
            unless_overtaken=upload.is_retry,
        )
        return await import_apart(home, to_import)


async def _download(request: Request, file: Attachment, folder: Path) -> Path:
    path = staged(folder, file.name)
    try:
        await request.platform.download(file, path, MAX_BYTES)
    except TooLarge:
        raise InputRefused(too_large(path.name)) from None
    return path
