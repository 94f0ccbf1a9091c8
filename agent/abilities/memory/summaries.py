"""A summary of each thread. A plain one is ready after every turn, and a model may improve on it later."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from sqlalchemy import Connection, Engine, bindparam, delete, select, update

from agent.abilities.memory.memory import MAX_TEXT, Memory, clip
from agent.abilities.memory.store import write
from agent.abilities.memory.tables import digests, memories
from agent.conversation.threads import together
from agent.core.rows import change, commit, fetch, find
from agent.core.upserts import add_once

MAX_SUMMARIES = 100  # for one person
_MAX_LINES = 20
_PLAIN_LINES = 3

Line = tuple[str, str, str]  # a question's id, the question and its answer

_HELD_LINES = (
    select(digests.c.lines).filter_by(org=bindparam("org"), thread=bindparam("thread")).with_for_update()
)


@dataclass(frozen=True)
class Digest:
    thread: str
    lines: list[Line]
    quiet_since: datetime


@dataclass(frozen=True)
class Summaries:
    engine: Engine
    org: str

    def begin(self, thread: str, person_id: str) -> None:
        """Says whose the thread is, so that it can be erased even if no turn of it ever ends."""
        with self.engine.begin() as connection:
            add_once(connection, digests, org=self.org, thread=thread, person_id=person_id, lines=[])

    def extend(self, summary: Memory, line: Line) -> None:
        """`summary` is about the new line alone. An edited question replaces its line, and the rest."""
        key = {"org": self.org, "thread": summary.learned_in}
        with self.engine.begin() as connection:
            add_once(connection, digests, **key, person_id=summary.person_id, lines=[])
            before = connection.scalar(_HELD_LINES, key)
            if before is None:
                return
            lines = [*takewhile(lambda each: each[0] != line[0], before), line][-_MAX_LINES:]
            quiet_since = summary.learned_at if len(lines) > 1 else None  # one line is short already
            change(connection, digests, {"lines": lines, "quiet_since": quiet_since}, **key)
            stored = find(connection, memories, org=self.org, id=summary.id).first()
            records = together(stored.records if stored else {}, summary.records)
            summary = replace(summary, text=_plainly(lines), records=records)
            write(connection, summary, thread=summary.learned_in, told_at=summary.learned_at)
            if not before:
                self._drop_oldest(connection, summary.person_id)

    def rewind(self, thread: str, question_ids: Collection[str]) -> None:
        """To just before the first of these questions."""
        key = {"org": self.org, "thread": thread}
        with self.engine.begin() as connection:
            if before := connection.scalar(_HELD_LINES, key):
                lines = list(takewhile(lambda each: each[0] not in question_ids, before))
                change(connection, digests, {"lines": lines, "quiet_since": None}, **key)
                if lines:
                    change(connection, memories, {"text": _plainly(lines)}, **key)
                else:
                    connection.execute(delete(memories).filter_by(**key))

    def lines(self, thread: str) -> list[Line]:
        rows = fetch(self.engine, select(digests).filter_by(org=self.org, thread=thread))
        return [line for row in rows for line in row.lines or ()]

    def claim(self, quiet_before: datetime) -> Digest | None:
        """A finished thread for the model, which no other process will be given."""
        due = select(digests).where(digests.c.org == self.org, digests.c.quiet_since <= quiet_before)
        for row in fetch(self.engine, due.order_by(digests.c.quiet_since.desc()).limit(1)):
            same = update(digests).filter_by(org=self.org, thread=row.thread, quiet_since=row.quiet_since)
            if commit(self.engine, same.values(quiet_since=None)):
                return Digest(row.thread, row.lines, row.quiet_since)
        return None

    def improve(self, digest: Digest, text: str) -> None:
        """Does nothing if the thread has meanwhile gone on, or been forgotten."""
        same = update(memories).filter_by(org=self.org, thread=digest.thread, learned_at=digest.quiet_since)
        commit(self.engine, same.values(text=clip(text)))

    def _drop_oldest(self, connection: Connection, person_id: str) -> None:
        theirs = select(memories.c.thread).filter_by(org=self.org, person_id=person_id, kind="summary")
        oldest = connection.scalars(theirs.order_by(memories.c.learned_at.desc()).offset(MAX_SUMMARIES)).all()
        for table in (digests, memories) if oldest else ():
            connection.execute(delete(table).where(table.c.org == self.org, table.c.thread.in_(oldest)))


def _plainly(lines: list[Line]) -> str:
    """How it began, and where it had got to."""
    chosen = [lines[0], *lines[1:][1 - _PLAIN_LINES :]]
    room = MAX_TEXT // len(chosen) - len(" | ")
    return " | ".join(clip(f"{clip(asked, room // 2)} → {answered}", room) for _, asked, answered in chosen)
