"""Removing threads, and all that a person has said. Tables are found by their columns, so none is missed."""

import asyncio
import time
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Table, delete, select

from agent.abilities.memory.tables import memories
from agent.abilities.updates.tables import reminders
from agent.crm.people import Person
from bot.home import Home
from bot.state.audit import COMMAND_LINE, strike
from bot.state.migrations import TABLES
from bot.state.tables import inbox, partners, topics, turns

# They say what a person may see and how much they may ask. Erasing must not widen either.
_GOVERNING = ("amendments", "links", "usage")
_BATCH = 500
_LONGEST_ANSWER = timedelta(minutes=30)
_SENDER = inbox.c.event["sender"]["user"].as_string()
_ASKER = turns.c.turn["person_id"].as_string()


@dataclass(frozen=True)
class Erased:
    threads: int
    memories: int


def tables_with(*columns: str) -> list[Table]:
    """Of the state database, each before any that it refers to."""
    tables = (table for metadata in TABLES["state"] for table in reversed(metadata.sorted_tables))
    return [table for table in tables if all(column in table.c for column in columns)]


async def erase_threads(home: Home, threads: Collection[str]) -> None:
    """By `Thread.id`. Checkpoints go first: while the rows remain, a second try can still find them."""

    if not threads:
        return
    async with home.checkpoints() as checkpoints:
        for thread in threads:
            await checkpoints.adelete_thread(thread)
    await asyncio.to_thread(_delete_threads, home, sorted(threads))


async def erase_person(home: Home, person: Person) -> Erased:
    from bot.features.memory.feature import profile_cache

    await asyncio.to_thread(_outwait_answers, home, person)
    threads, remembered = await asyncio.to_thread(_survey, home, person)
    await erase_threads(home, threads)
    await asyncio.to_thread(_delete_person, home, person)
    if cache := profile_cache(home):
        with closing(cache):
            await asyncio.to_thread(cache.drop, home.org, person.id)
    await asyncio.to_thread(home.audit.record, None, "erase", COMMAND_LINE, whose=person.id)
    return Erased(len(threads), remembered)


def _outwait_answers(home: Home, person: Person) -> None:
    """One that ended afterwards would store their words again."""
    while _is_being_answered(home, person):
        time.sleep(0.2)


def _is_being_answered(home: Home, person: Person) -> bool:
    """What a process that has died left open is erased with the rest."""
    from bot.operations.occupancy import is_served

    senders = select(inbox.c.platform, _SENDER).filter_by(org=home.org, state="running")
    senders = senders.where(inbox.c.received_at > home.clock() - _LONGEST_ANSWER)
    with home.state.connect() as connection:
        asking = {(platform, user) for platform, user in connection.execute(senders)}
    return (
        bool(asking) and is_served(home.folder, home.state) and not asking.isdisjoint(_accounts(home, person))
    )


def _survey(home: Home, person: Person) -> tuple[set[str], int]:
    theirs = {"org": home.org, "person_id": person.id}
    with home.state.connect() as connection:
        threads = {
            thread
            for table in tables_with("thread", "person_id")
            for thread in connection.scalars(select(table.c.thread).filter_by(**theirs).distinct())
            if thread
        }
        return threads, len(connection.scalars(select(memories.c.id).filter_by(**theirs)).all())


def _delete_threads(home: Home, threads: list[str]) -> None:
    for start in range(0, len(threads), _BATCH):
        batch = threads[start : start + _BATCH]
        conversations = [thread.rpartition("#")[0] for thread in batch]
        with home.state.begin() as connection:
            for table in tables_with("thread"):
                connection.execute(delete(table).filter_by(org=home.org).where(table.c.thread.in_(batch)))
            connection.execute(
                delete(topics).filter_by(org=home.org).where(topics.c.conversation.in_(conversations))
            )


def _delete_person(home: Home, person: Person) -> None:
    org, accounts = home.org, set(_accounts(home, person))
    with home.state.begin() as connection:
        for table in tables_with("person_id"):
            if table.name not in _GOVERNING:
                connection.execute(delete(table).filter_by(org=org, person_id=person.id))
        for platform, user in accounts:
            connection.execute(delete(inbox).filter_by(org=org, platform=platform).where(user == _SENDER))
            connection.execute(delete(partners).filter_by(org=org, account=user))
        connection.execute(delete(turns).filter_by(org=org).where(person.id == _ASKER))
        connection.execute(delete(reminders).filter_by(org=org, set_by=person.id))
        strike(connection, org, person, home.crm.stored.catalog.tables)


def _accounts(home: Home, person: Person) -> Iterator[tuple[str, str]]:
    """Those that are theirs now, and those that they have asked from."""
    from bot.people.identity import Identities

    yield "web", person.id
    identities = Identities(home.records)
    for seen in identities.seen(home.directory()):
        if seen.match and seen.match.id == person.id:
            yield seen.account.platform, seen.account.user
    yield from (account for account, owner in identities.links().items() if owner == person.id)
    senders = select(turns.c.turn["message"]["sender"]).where(turns.c.org == home.org, person.id == _ASKER)
    with home.state.connect() as connection:
        yield from ((each["platform"], each["user"]) for each in connection.scalars(senders))
