"""People's memories in the state database. Who may recall which is not decided here."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Row, and_, bindparam, delete, func, select, update

from agent.abilities.memory.likeness import repeats
from agent.abilities.memory.memory import Kind, Memory
from agent.abilities.memory.tables import digests, memories
from agent.core.rows import find
from agent.core.scope import Scope
from agent.core.upserts import put

MAX_MEMORIES = 200  # for one person, apart from summaries

# Built once, since it runs on every turn.
_TOLD = (
    select(memories)
    .filter_by(org=bindparam("org"), person_id=bindparam("person_id"))
    .where(memories.c.told_at.is_not(None), memories.c.kind.in_(bindparam("kinds")))
    .order_by(memories.c.learned_at.desc())
)


class Full(Exception):
    pass


def memory_id(*parts: object) -> str:
    return "mem_" + hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def write(connection: Connection, memory: Memory, **columns: object) -> None:
    own = {name: value for name, value in vars(memory).items() if name != "scope"}
    put(connection, memories, org=memory.scope.org, owners=memory.scope.listed, **own, **columns)


@dataclass(frozen=True)
class Memories:
    """One person's."""

    engine: Engine
    org: str
    person_id: str

    def of_kind(self, *kinds: Kind) -> list[Memory]:
        """Newest first."""
        with self.engine.connect() as connection:
            return list(map(_memory, connection.execute(_TOLD, {**self._key, "kinds": kinds})))

    def preference_ids(self) -> list[str]:
        found = select(memories.c.id).where(self._told, memories.c.kind == "preference")
        with self.engine.connect() as connection:
            return sorted(connection.scalars(found))

    def add(self, memory: Memory, question_id: str) -> None:
        """It is not recalled until `tell` has handed it over for the person to read."""
        others = self._told & (memories.c.kind != "summary") & (memories.c.id != memory.id)
        with self.engine.begin() as connection:
            if connection.execute(select(func.count()).where(others)).scalar_one() >= MAX_MEMORIES:
                raise Full
            write(connection, memory, question_id=question_id)

    def tell(self, thread: str, question_id: str, asked_at: datetime) -> list[Memory]:
        """What this question added. It replaces what an earlier wording of it added."""
        key = {**self._key, "learned_in": thread, "question_id": question_id}
        with self.engine.connect() as connection:
            rows = find(connection, memories, **key).all()
        if fresh := [row for row in rows if row.told_at is None or row.learned_at == asked_at]:
            added = and_(*(memories.c[column] == value for column, value in key.items()))
            others = memories.c.id.not_in([row.id for row in fresh])
            with self.engine.begin() as connection:
                connection.execute(delete(memories).where(added, others))
                connection.execute(update(memories).where(added).values(told_at=asked_at))
        return list(map(_memory, fresh or rows))

    def take_back(self, thread: str, question_ids: Collection[str]) -> list[str]:
        """Drops what these questions added, and gives its texts."""
        added = (memories.c.learned_in == thread) & memories.c.question_id.in_(question_ids)
        with self.engine.begin() as connection:
            return list(
                connection.scalars(delete(memories).where(self._told, added).returning(memories.c.text))
            )

    def forget(self, forgotten: Collection[Memory], thread: str) -> None:
        """With the summaries that could bring them back: this thread's, their own, and any like them."""
        ids = [each.id for each in forgotten]
        said = [each.text for each in forgotten if each.kind != "summary"]
        threads = {thread, *(each.learned_in for each in forgotten)}
        with self.engine.begin() as connection:
            for row in connection.execute(select(digests).filter_by(**self._key)).all():
                text = " ".join(f"{asked} {answered}" for _, asked, answered in row.lines or ())
                threads |= {row.thread} if any(repeats(text, each) for each in said) else set()
            for each in sorted(threads):
                put(connection, digests, **self._key, thread=each, lines=None, quiet_since=None)
            gone = memories.c.id.in_(ids) | memories.c.thread.in_(threads)
            connection.execute(delete(memories).where(self._theirs, gone))

    def forget_everything(self) -> None:
        with self.engine.begin() as connection:
            connection.execute(update(digests).filter_by(**self._key).values(lines=None, quiet_since=None))
            connection.execute(delete(memories).where(self._theirs))

    @property
    def _key(self) -> dict[str, str]:
        return {"org": self.org, "person_id": self.person_id}

    @property
    def _theirs(self) -> ColumnElement[bool]:
        return (memories.c.org == self.org) & (memories.c.person_id == self.person_id)

    @property
    def _told(self) -> ColumnElement[bool]:
        return self._theirs & memories.c.told_at.is_not(None)


def _memory(row: Row[Any]) -> Memory:
    scope = Scope.from_listed(row.org, row.owners)
    return Memory(
        row.id,
        row.person_id,
        row.kind,
        row.text,
        row.learned_at,
        row.room,
        scope,
        row.records,
        row.learned_in,
    )
