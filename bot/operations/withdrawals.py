"""Makes a backup's state fit to replace records that cannot stay: nothing repeats, and nothing comes back."""

import asyncio
from contextlib import closing
from datetime import datetime

from sqlalchemy import Engine, delete, select, update

from adapters.chat.directory_changes import LASTING
from agent.abilities.knowledge.library import Library
from agent.abilities.memory.tables import digests, memories
from agent.core.rows import fetch
from agent.crm.amendments import Amendments
from agent.crm.people import Person
from bot.home import DEFAULT_ORG, DEMO_ORG, Home
from bot.operations.erasure import erase_person
from bot.operations.inspection import until_damage
from bot.operations.lineage import Entry, Lineage
from bot.refreshing.sync.pushing import doubt_waiting_writes
from bot.state.schema import tables_saying
from bot.state.tables import OPEN, audit, inbox, news
from scheduler.subscriptions.tables import subscriptions

_SETTINGS = ("amend people", "knowledge limit")
_MAYBE_ANSWERED = "It was open when the backup was taken, and may have been answered since."


def keep_from_repeating(backup: Engine, now: datetime) -> int:
    """It cannot know what was sent or revoked after it. Gives the number of events that are set aside."""
    with backup.begin() as connection:
        doubt_waiting_writes(connection)
        for fleeting in tables_saying("fleeting"):
            connection.execute(delete(fleeting))
        connection.execute(delete(news).where(news.c.kind.not_in(LASTING)))
        for row in connection.execute(select(subscriptions)).all():
            from_now = row.subscription | {"since": now.isoformat()}
            connection.execute(update(subscriptions).filter_by(id=row.id).values(subscription=from_now))
        still_open = update(inbox).where(inbox.c.state.in_(OPEN))
        return connection.execute(still_open.values(state="failed", failure=_MAYBE_ANSWERED)).rowcount


def withdraw_again(staged: Home, lineage: Lineage) -> None:
    """All that the log here says was taken away."""
    with staged.state.begin() as connection:
        for table in tables_saying("withdrawn_by"):
            for entry in lineage.entries(*table.info["withdrawn_by"]):
                having = table.info["withdrawn_by"][entry.action](entry)
                connection.execute(delete(table).filter_by(org=entry.org, **having))
    for entry in lineage.entries("knowledge remove", "knowledge add"):
        _withdraw_documents(_library(staged.state, entry.org), entry)
    for entry in lineage.entries("erase"):
        whose = entry.detail["whose"]
        with closing(Home(staged.settings.model_copy(update={"org": entry.org}), staged.clock)) as home:
            person = home.directory().get(whose) or Person(whose, whose)
            asyncio.run(erase_person(home, person, ()))  # what features held elsewhere is in no backup
    for entry in _in_order(staged.state, lineage.entries(*_SETTINGS)):
        if entry.action == "amend people":
            Amendments(staged.state).record(entry.org, entry.detail["changes"])
        else:
            _library(staged.state, entry.org).limit(entry.detail["space"], entry.detail["teams"])


def forget_again(backup: Engine, present: Engine) -> None:
    """Forgetting is in no log, but it empties the digest of the thread that a memory came from."""
    with until_damage(), present.connect() as here:
        emptied = here.execute(select(digests.c.org, digests.c.thread).filter_by(lines=None)).all()
        with backup.begin() as there:
            for org, thread in emptied:
                learned = {"org": org, "learned_in": thread}
                standing = here.scalars(select(memories.c.id).filter_by(**learned)).all()
                there.execute(delete(memories).filter_by(**learned).where(memories.c.id.not_in(standing)))
                digest = update(digests).filter_by(org=org, thread=thread)
                there.execute(digest.values(lines=None, quiet_since=None))


def _in_order(backup: Engine, entries: list[Entry]) -> list[Entry]:
    """With the backup's own later ones, so that the last word counts whichever side had it."""
    if not entries:
        return []
    later = select(audit).where(audit.c.action.in_(_SETTINGS), audit.c.at > min(each.at for each in entries))
    return sorted([*fetch(backup, later), *entries], key=lambda entry: entry.at)


def _library(backup: Engine, org: str) -> Library:
    return Library(backup, DEFAULT_ORG if org == DEMO_ORG else org, beside=org)


def _withdraw_documents(library: Library, entry: Entry) -> None:
    """A new version, or a move to another space, withdraws the old one too."""
    told = entry.detail
    if entry.action == "knowledge remove":
        library.remove(library.documents(name=told["name"], space=told["space"]))
    elif told["outcome"] != "added":
        named = library.documents(name=told["name"])
        old = [each for each in named if each.space == told["space"]] or named
        library.remove([each for each in old if (each.digest, each.space) != (told["digest"], told["space"])])
