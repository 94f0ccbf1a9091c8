"""Removing threads, and all that a person has said. Tables are found by their columns, so none is missed."""

import asyncio
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import delete, select

from adapters.web.platform import NAME as WEB
from agent.abilities.memory.tables import memories
from agent.abilities.updates.tables import reminders
from agent.crm.people import Directory, Person
from bot.home import Home
from bot.operations.inspection import is_served
from bot.people.identity import Identities
from bot.state.audit import COMMAND_LINE, strike
from bot.state.checkpoints import Checkpoints
from bot.state.records import Records
from bot.state.schema import tables_with
from bot.state.tables import inbox, partners, topics, turns
from bot.turn.feature import Feature

_BATCH = 500
_LONGEST_ANSWER = timedelta(minutes=30)
_SENDER = inbox.c.event["sender"]["user"].as_string()
_ASKER = turns.c.turn["person_id"].as_string()


@dataclass(frozen=True)
class Erased:
    threads: int
    memories: int
    advice: tuple[str, ...]  # on what is held elsewhere


async def erase_threads(
    records: Records, opening: AbstractAsyncContextManager[Checkpoints], threads: Collection[str]
) -> None:
    """By `Thread.id`. Checkpoints go first: while the rows remain, a second try can still find them."""
    if not threads:
        return
    async with opening as checkpoints:
        for thread in threads:
            await checkpoints.adelete_thread(thread)
    await asyncio.to_thread(_delete_threads, records, sorted(threads))


async def erase_person(home: Home, person: Person, features: Iterable[Feature]) -> Erased:
    records, directory = home.records, await asyncio.to_thread(home.directory)
    # An answer that ended afterwards would store their words again.
    while await asyncio.to_thread(_is_being_answered, records, home.folder, directory, person):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    threads, remembered = await asyncio.to_thread(_survey, records, person)
    await erase_threads(records, home.checkpoints(), threads)
    await asyncio.to_thread(_delete_person, records, directory, person, home.crm.stored.catalog.tables)
    advice = [await asyncio.to_thread(each.erase, home, person) for each in features]
    await asyncio.to_thread(records.audit.record, None, "erase", COMMAND_LINE, whose=person.id)
    return Erased(len(threads), remembered, tuple(filter(None, advice)))


def _is_being_answered(records: Records, folder: Path, directory: Directory, person: Person) -> bool:
    """What a process that has died left open is erased with the rest."""
    senders = select(inbox.c.platform, _SENDER).filter_by(org=records.org, state="running")
    recent = senders.where(inbox.c.received_at > records.clock() - _LONGEST_ANSWER)
    asking = {(platform, user) for platform, user in records.read(recent)}
    is_theirs = bool(asking) and not asking.isdisjoint(_accounts(records, directory, person))
    return is_theirs and is_served(folder, records.engine)


def _survey(records: Records, person: Person) -> tuple[set[str], int]:
    theirs = (
        select(table.c.thread).filter_by(org=records.org, person_id=person.id).distinct()
        for table in tables_with("thread", "person_id")
    )
    threads = {row.thread for found in theirs for row in records.read(found) if row.thread}
    return threads, len(records.find(memories, person_id=person.id))


def _delete_threads(records: Records, threads: list[str]) -> None:
    for start in range(0, len(threads), _BATCH):
        batch = threads[start : start + _BATCH]
        with records.engine.begin() as connection:
            for table in tables_with("thread"):
                connection.execute(delete(table).where(table.c.org == records.org, table.c.thread.in_(batch)))
            continued = topics.c.conversation.in_([thread.rpartition("#")[0] for thread in batch])
            connection.execute(delete(topics).where(topics.c.org == records.org, continued))


def _delete_person(
    records: Records, directory: Directory, person: Person, crm_tables: Collection[str]
) -> None:
    org, accounts = records.org, set(_accounts(records, directory, person))
    with records.engine.begin() as connection:
        for table in tables_with("person_id"):
            if not table.info.get("governs"):
                connection.execute(delete(table).filter_by(org=org, person_id=person.id))
        for platform, user in accounts:
            connection.execute(delete(inbox).filter_by(org=org, platform=platform).where(user == _SENDER))
            connection.execute(delete(partners).filter_by(org=org, account=user))
        connection.execute(delete(turns).filter_by(org=org).where(person.id == _ASKER))
        connection.execute(delete(reminders).filter_by(org=org, set_by=person.id))
        strike(connection, org, person, crm_tables)


def _accounts(records: Records, directory: Directory, person: Person) -> Iterator[tuple[str, str]]:
    """Those that are theirs now, and those that they have asked from."""
    yield WEB, person.id
    yield from (key for key, owner in Identities(records).owners(directory).items() if owner == person.id)
    senders = select(turns.c.turn["message"]["sender"]).where(turns.c.org == records.org, person.id == _ASKER)
    yield from ((sender["platform"], sender["user"]) for (sender,) in records.read(senders))
