"""Makes a backup's state fit to replace records that cannot stay: nothing repeats, and nothing comes back."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from datetime import datetime

from sqlalchemy import Engine, delete, select, update

from adapters.chat.directory_changes import LASTING
from agent.abilities.knowledge.library import Library
from agent.abilities.memory.tables import digests, memories
from agent.crm.amendments import Amendments
from agent.crm.people import Person
from bot.home import DEFAULT_ORG, DEMO_ORG, Home
from bot.inbox.store import OPEN
from bot.operations.damage import until_damage
from bot.operations.erasure import erase_person
from bot.operations.lineage import Entry, Lineage
from bot.state.schema import tables_saying
from bot.state.tables import audit, inbox, news
from scheduler.subscriptions.tables import subscriptions

_MAYBE_ANSWERED = "It was open when the backup was taken, and may have been answered since."


def keep_from_repeating(backup: Engine, now: datetime) -> int:
    """It cannot know what was sent or revoked after it. Gives the number of events that are set aside."""
    with backup.begin() as connection:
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
    for entry in (*lineage.entries(*_REMOVALS), *_in_order(staged.state, lineage.entries(*_SETTINGS))):
        (_REMOVALS | _SETTINGS)[entry.action](staged, entry)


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
    with backup.connect() as connection:
        return sorted([*connection.execute(later), *entries], key=lambda entry: entry.at)


def _library(staged: Home, org: str) -> Library:
    return Library(staged.state, DEFAULT_ORG if org == DEMO_ORG else org, beside=org)


def _remove_document(staged: Home, entry: Entry) -> None:
    library = _library(staged, entry.org)
    library.remove(library.documents(name=entry.detail["name"], space=entry.detail["space"]))


def _supersede_document(staged: Home, entry: Entry) -> None:
    """A new version, or a move to another space, withdraws the old one."""
    library, new = _library(staged, entry.org), entry.detail
    if new["outcome"] != "added":
        named = library.documents(name=new["name"])
        old = [each for each in named if each.space == new["space"]] or named
        library.remove([each for each in old if (each.digest, each.space) != (new["digest"], new["space"])])


def _erase(staged: Home, entry: Entry) -> None:
    whose = entry.detail["whose"]
    with closing(Home(staged.settings.model_copy(update={"org": entry.org}), staged.clock)) as home:
        asyncio.run(erase_person(home, home.directory().get(whose) or Person(whose, whose)))


def _amend(staged: Home, entry: Entry) -> None:
    Amendments(staged.state).record(entry.org, entry.detail["changes"])


def _limit(staged: Home, entry: Entry) -> None:
    _library(staged, entry.org).limit(entry.detail["space"], entry.detail["teams"])


_REMOVALS: dict[str, Callable[[Home, Entry], None]] = {
    "knowledge remove": _remove_document,
    "knowledge add": _supersede_document,
    "erase": _erase,
}
_SETTINGS: dict[str, Callable[[Home, Entry], None]] = {"amend people": _amend, "knowledge limit": _limit}
