"""One person's tasks, as far as they were asked in a Scope that theirs still covers. Its methods block."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from adapters.a2a.tasks import ENDED, Said, Search, State
from adapters.web.board import Reader
from agent.core.upserts import add_once
from bot.http.a2a.tables import messages, tasks
from bot.state.records import Records

_OUR_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Task:
    id: str
    conversation: str
    asked_id: str
    cause: str
    state: State
    changed_at: datetime


@dataclass(frozen=True)
class Received:
    task: str
    said: Said
    presses: Sequence[str] = ()


class TaskStore:
    def __init__(self, records: Records, reader: Reader) -> None:
        self._records = records
        self._owner = {"org": records.org, "person_id": reader.user}
        self._reader = reader

    def id_for(self, *names: str) -> str:
        """The same for a request that is sent again, and never the same for two people."""
        return self._id(self._reader.clearance, *names)

    def ids_for(self, *names: str) -> list[str]:
        """Also those that it was given before their Scope grew."""
        return [self._id(clearance, *names) for clearance in sorted(self._reader.covered)]

    def add(self, task: Task, said: Said) -> None:
        with self._records.engine.begin() as connection:
            add_once(connection, tasks, **self._owner, clearance=self._reader.clearance, **asdict(task))
            self._add_message(connection, Received(task.id, said))

    def add_message(self, message: Received) -> None:
        with self._records.engine.begin() as connection:
            self._add_message(connection, message)

    def get(self, task_id: str) -> Task | None:
        return next(iter(self._read(self._own().where(_is(tasks.c.id, task_id)))), None)

    def has_conversation(self, conversation: str) -> bool:
        return bool(self._read(self._own().where(_is(tasks.c.conversation, conversation)).limit(1)))

    def unended(self) -> list[Task]:
        return self._read(self._own().where(tasks.c.state.not_in(ENDED)))

    def find(self, search: Search) -> tuple[list[Task], int]:
        """A page and the one task after it, and how many there are in all."""
        found = self._own()
        if search.context:
            found = found.where(_is(tasks.c.conversation, search.context))
        if search.state:
            found = found.filter_by(state=search.state)
        if search.since:
            found = found.where(tasks.c.changed_at >= search.since)
        [(total,)] = self._records.read(select(func.count()).select_from(found.subquery()))
        if search.before:
            moment, last = search.before
            found = found.where(
                tasks.c.changed_at <= moment, (tasks.c.changed_at < moment) | (tasks.c.id < last)
            )
        latest = found.order_by(tasks.c.changed_at.desc(), tasks.c.id.desc())
        return self._read(latest.limit(search.size + 1)), total

    def note(self, task: Task, state: State) -> Task:
        """Of two who saw it change at once, the slower does not take it back."""
        if state == task.state:
            return task
        changed = replace(task, state=state, changed_at=self._records.clock())
        new = {"state": state, "changed_at": changed.changed_at}
        self._records.change(tasks, new, person_id=self._reader.user, id=task.id, state=task.state)
        return changed

    def message(self, *message_ids: str) -> Received | None:
        keys = [key for each in message_ids for key in self.ids_for("message", each)]
        return next(iter(self._messages(messages.c.id.in_(keys))), None)

    def messages_of(self, task: Task) -> list[Received]:
        return self._messages(messages.c.task == task.id)

    def _id(self, *names: str) -> str:
        return hashlib.sha256(ascii((*self._owner.values(), *names)).encode()).hexdigest()[:32]

    def _add_message(self, connection: Connection, message: Received) -> None:
        key = self.id_for("message", message.said.id)
        add_once(
            connection, messages, **self._owner, id=key, sent_at=self._records.clock(), **asdict(message)
        )

    def _messages(self, condition: ColumnElement[bool]) -> list[Received]:
        found = select(messages).filter_by(**self._owner).where(condition).order_by(messages.c.position)
        return [Received(row.task, Said(**row.said), row.presses) for row in self._records.read(found)]

    def _own(self) -> Select[Any]:
        columns = (tasks.c[each.name] for each in fields(Task))
        return select(*columns).filter_by(**self._owner).where(tasks.c.clearance.in_(self._reader.covered))

    def _read(self, found: Select[Any]) -> list[Task]:
        return [Task(*row) for row in self._records.read(found)]


def _is(column: ColumnElement[str], given: str) -> ColumnElement[bool]:
    """Not every text can be put to a database."""
    return column == (given if _OUR_ID.fullmatch(given) else "")
