"""An admin sends the bot a document, or takes one out again."""

import asyncio
import re
from pathlib import Path

from adapters.chat.growing_reply import GrowingReply
from adapters.chat.messages import Attachment, Incoming, Reply
from adapters.chat.platform import Refused, TooLarge
from agent.abilities.knowledge import sentences
from agent.abilities.knowledge.formats import MAX_MB, SUFFIXES, Unreadable
from agent.abilities.knowledge.intake import DocumentIntake, Outcome
from agent.abilities.knowledge.library import GENERAL, Library
from agent.crm.people import Person
from agent.text.display import as_text
from bot.features.knowledge.library import embedder, open_library
from bot.features.knowledge.reports import audit_addition, outcome_in_words, readers_in_words
from bot.home import Home
from bot.refreshing.child_process import staged, staging
from bot.refreshing.importing import SUFFIXES as EXPORTS
from bot.turn.request import Request

_FOR_KNOWLEDGE = re.compile(
    r"^(?:knowledge(?: ?base)?|kb|知识库)\W*$|^knowledge add\b|--space\b"
    r"|\b(?:to|into|for|update) (?:the |our )?(?:knowledge|kb\b)|(?:[到入进]|更新)知识库",
    re.IGNORECASE,
)
_NOT_FOR_IT = re.compile(r"\b(?:not|don['’]?t|never)\b|不要|别|不用|勿", re.IGNORECASE)
_LIMITING = re.compile(r"\b(?:space|only|team|private|confidential)\b|空间|仅|只|团队|保密", re.IGNORECASE)
_REMOVING = re.compile(r"(?:knowledge remove |知识库删除 ?)(.+)", re.IGNORECASE)


async def take_documents(home: Home, request: Request, message: Incoming, person: Person) -> Incoming | None:
    """Gives the message back if it is about something else.

    Others will read what goes in, so a file that comes with other words, such as a question, does not.
    """
    text = message.text.strip()
    removing = _REMOVING.fullmatch(text)
    may = message.place.direct and person.role == "admin"
    if _FOR_KNOWLEDGE.search(text) and not _NOT_FOR_IT.search(text):
        files = message.attachments
    else:
        suffixes = {Path(file.name).suffix.lower() for file in message.attachments}
        is_plain = suffixes & set(SUFFIXES) and not suffixes & set(EXPORTS)
        files = message.attachments if may and is_plain and not text else ()
    if not (files or removing):
        return message
    if not may:
        await request.tell(
            sentences(request.language)("chat.only_admins" if person.role != "admin" else "chat.only_direct")
        )
    elif removing:
        await request.tell(
            await asyncio.to_thread(
                _remove, open_library(home), request, message, person, removing[1].strip()
            )
        )
    else:
        await _add(home, request, message, person)
    return None


async def _add(home: Home, request: Request, message: Incoming, person: Person) -> None:
    say = sentences(request.language)
    intake = DocumentIntake(open_library(home), embedder(home), home.clock)
    spaces = await asyncio.to_thread(_spaces, intake.library)
    named = [
        each
        for each in spaces
        if re.search(rf"(?<![a-z\d-]){re.escape(each)}(?![a-z\d-])", message.text.casefold())
    ]
    if len(named) > 1 or (not named and _LIMITING.search(message.text)):
        await request.tell(say("chat.unknown_space", spaces=as_text(", ".join(spaces))))
        return
    outcomes = []
    async with GrowingReply(request.courier, request.address(message.place)) as reply:
        reply.show(Reply(step=say("chat.reading")))
        for file in message.attachments:
            outcomes.append(await _take(home.folder, request, intake, file, named[0] if named else None))
            await asyncio.to_thread(audit_addition, home.audit, person, message.place.key, outcomes[-1])
    stored = [each.document for each in outcomes if each.document]
    lines = [outcome_in_words(each, say, as_text) for each in outcomes]
    lines += await asyncio.to_thread(
        readers_in_words, intake.library, {each.space for each in stored}, say, as_text
    )
    lines += [say("no_vectors", cause=as_text(intake.model_failure))] if intake.model_failure else []
    lines += [say("chat.undo", name=as_text(stored[0].name))] if stored else []
    await request.tell("\n\n".join(lines))


def _spaces(library: Library) -> list[str]:
    return sorted(
        {GENERAL, *(each.space for each in library.documents()), *(name for _, name in library.limits())}
    )


async def _take(
    home: Path, request: Request, intake: DocumentIntake, file: Attachment, space: str | None
) -> Outcome:
    with staging(home) as folder:
        path = staged(folder, file.name)
        try:
            await request.platform.download(file, path, MAX_MB << 20)
        except TooLarge:
            return Outcome(path.name, "skipped", fault=Unreadable("large", limit=MAX_MB))
        except Refused as error:
            return Outcome(path.name, "skipped", fault=Unreadable("undelivered", cause=error))
        return await asyncio.to_thread(intake.add, path, path.name, space)


def _remove(library: Library, request: Request, message: Incoming, person: Person, name: str) -> str:
    say = sentences(request.language)
    found = library.documents(name=name)
    if len(found) != 1:
        return say("chat.several" if found else "chat.unknown_document", name=as_text(name))
    library.remove(found)
    request.records.audit.record(
        person, "knowledge remove", message.place.key, name=name, space=found[0].space
    )
    return say("removed", name=as_text(name))
