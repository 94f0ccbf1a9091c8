"""People's memories in the state database. Who may recall which is not decided here."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Row, delete, func, select, update

from agent.abilities.memory.likeness import repeats
from agent.abilities.memory.memory import Kind, Memory
from agent.abilities.memory.tables import digests, memories
from agent.core.rows import fetch
from agent.core.scope import Scope
from agent.core.upserts import put

MAX_MEMORIES = 200  # for one person, apart from summaries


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
        found = select(memories).where(self._told, memories.c.kind.in_(kinds))
        return list(map(_memory, fetch(self.engine, found.order_by(memories.c.learned_at.desc()))))

    def add(self, memory: Memory, question_id: str) -> bool:
        """False if they have too many. It is not recalled until `tell` has handed it over to be shown."""
        others = self._told & (memories.c.kind != "summary") & (memories.c.id != memory.id)
        with self.engine.begin() as connection:
            if connection.execute(select(func.count()).where(others)).scalar_one() >= MAX_MEMORIES:
                return False
            write(connection, memory, question_id=question_id)
        return True

    def tell(self, thread: str, question_id: str, asked_at: datetime) -> list[Memory]:
        """What this question added. It replaces what an earlier wording of it added."""
        key = {**self._key, "learned_in": thread, "question_id": question_id}
        rows = fetch(self.engine, select(memories).filter_by(**key))
        if fresh := [row for row in rows if row.told_at is None or row.learned_at == asked_at]:
            others = memories.c.id.not_in([row.id for row in fresh])
            with self.engine.begin() as connection:
                connection.execute(delete(memories).filter_by(**key).where(others))
                connection.execute(update(memories).filter_by(**key).values(told_at=asked_at))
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
    stored = {each.name: getattr(row, each.name) for each in fields(Memory) if each.name != "scope"}
    return Memory(**stored, scope=Scope.from_listed(row.org, row.owners))
