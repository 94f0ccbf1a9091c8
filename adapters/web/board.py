"""Writes and reads the web's messages. Its methods block."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Engine, Row, Select, case, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from adapters.chat.messages import File, Incoming, NotMade, Part, Place, Reply
from adapters.web.tables import files, messages


@dataclass(frozen=True)
class Message:
    position: int  # grows with each new message
    id: str
    conversation: str
    cause: str  # the key of the event that it is, or answers
    asked_id: str | None  # None for the bot's
    body: dict[str, Any]  # `title`, `step` and `parts`; a part has its `type` in lower case, and its fields
    finished: bool
    written_at: float


@dataclass(frozen=True)
class Reader:
    """Sees their own messages, and only those written under a clearance that their present one covers."""

    user: str
    clearance: str
    covered: frozenset[str]  # the present one is among them


class Board:
    def __init__(self, engine: Engine, org: str, clock: Callable[[], datetime]) -> None:
        self._engine = engine
        self._org = org
        self._clock = clock

    def add_question(self, reader: Reader, message: Incoming) -> None:
        """An edit replaces its earlier version, and all that followed from that."""
        conversation = self._of(reader) & (messages.c.conversation == (message.place.thread or ""))
        first = select(func.min(messages.c.position)).where(
            conversation, messages.c.asked_id == message.id, ~messages.c.replaced
        )
        row = self._row(reader, message.key, message.place, message.key) | {"asked_id": message.id}
        with suppress(IntegrityError), self._engine.begin() as connection:  # it was sent twice
            if message.revision and (position := connection.scalar(first)):
                later = update(messages).where(conversation, messages.c.position >= position)
                connection.execute(later.values(replaced=True))
            connection.execute(
                insert(messages).values(**row, body=_body(Reply.of(message.text)), finished=True)
            )

    def add_reply(self, reader: Reader, message_id: str, place: Place, cause: str) -> None:
        """It stays blank until `write`."""
        row = self._row(reader, message_id, place, cause)
        with suppress(IntegrityError), self._engine.begin() as connection:
            connection.execute(insert(messages).values(**row, body=_body(Reply()), finished=False))

    def write(self, message_id: str, reply: Reply, finished_for: Reader | None = None) -> None:
        """A late edit never lands on a finished message, and redrawing one never reopens it to its reader."""
        reply = replace(reply, parts=tuple(map(_made, reply.parts)))
        change = update(messages).filter_by(org=self._org, id=message_id).values(body=_body(reply))
        with self._engine.begin() as connection:
            if finished_for is None:
                connection.execute(change.where(~messages.c.finished))
                return
            change = change.where(~messages.c.finished | messages.c.clearance.in_(finished_for.covered))
            clearance = case((messages.c.finished, messages.c.clearance), else_=finished_for.clearance)
            if not connection.execute(change.values(finished=True, clearance=clearance)).rowcount:
                return
            connection.execute(delete(files).filter_by(org=self._org, message=message_id))
            key = {"org": self._org, "message": message_id, "person_id": finished_for.user}
            for place, part in enumerate(reply.parts):
                if isinstance(part, File):
                    connection.execute(
                        insert(files).values(**key, part=place, name=part.name, content=part.content)
                    )

    def has_written(self, user: str) -> bool:
        theirs = select(messages.c.id).filter_by(org=self._org, person_id=user).limit(1)
        with self._engine.connect() as connection:
            return connection.scalar(theirs) is not None

    def conversations(self, reader: Reader, most: int | None = None) -> list[tuple[Message, int]]:
        """The first message of each and the position of its last, the most recently active first."""
        spans = (
            select(func.min(messages.c.position).label("first"), func.max(messages.c.position).label("last"))
            .where(self._standing(reader))
            .group_by(messages.c.conversation)
            .subquery()
        )
        firsts = select(messages, spans.c.last).join(spans, spans.c.first == messages.c.position)
        with self._engine.connect() as connection:
            rows = connection.execute(firsts.order_by(spans.c.last.desc()).limit(most))
            return [(_message(row), row.last) for row in rows]

    def conversation(
        self,
        reader: Reader,
        conversation: str,
        causes: Collection[str] = (),
        after: int = 0,
        most: int | None = None,
    ) -> list[Message]:
        """The latest `most` past the position `after`, oldest first. With `causes`, only their replies."""
        found = select(messages).where(self._standing(reader), messages.c.position > after)
        found = found.filter_by(conversation=conversation)
        if causes:
            found = found.where(messages.c.cause.in_(causes), messages.c.asked_id.is_(None))
        return self._read(found.order_by(messages.c.position.desc()).limit(most))[::-1]

    def message(self, reader: Reader, message_id: str) -> Message | None:
        found = self._read(select(messages).where(self._standing(reader)).filter_by(id=message_id))
        return found[0] if found else None

    def file(self, reader: Reader, message_id: str, part: int) -> File | None:
        if self.message(reader, message_id) is None:
            return None
        with self._engine.connect() as connection:
            found = select(files).filter_by(org=self._org, message=message_id, part=part)
            row = connection.execute(found).first()
        return File(row.name, row.content) if row else None

    def _row(self, reader: Reader, message_id: str, place: Place, cause: str) -> dict[str, object]:
        return {
            "org": self._org,
            "id": message_id,
            "person_id": reader.user,
            "clearance": reader.clearance,
            "conversation": place.thread or "",
            "cause": cause,
            "replaced": False,
            "written_at": self._clock().timestamp(),
        }

    def _of(self, reader: Reader) -> ColumnElement[bool]:
        return (messages.c.org == self._org) & (messages.c.person_id == reader.user)

    def _standing(self, reader: Reader) -> ColumnElement[bool]:
        """The answer to a replaced question may still arrive after the edit."""
        replaced = select(messages.c.cause).where(self._of(reader), messages.c.replaced).correlate(None)
        return self._of(reader) & messages.c.clearance.in_(reader.covered) & messages.c.cause.not_in(replaced)

    def _read(self, statement: Select[Any]) -> list[Message]:
        with self._engine.connect() as connection:
            return list(map(_message, connection.execute(statement)))


def _message(row: Row[Any]) -> Message:
    return Message(*(getattr(row, each.name) for each in fields(Message)))


def _made(part: Part) -> Part:
    if not isinstance(part, File):
        return part
    try:
        return part.made()
    except NotMade as reason:
        return part.apology(reason)


def _body(reply: Reply) -> dict[str, Any]:
    return {"title": reply.title, "step": reply.step, "parts": list(map(_part, reply.parts))}


def _part(part: Part) -> dict[str, Any]:
    values = {"name": part.name, "size": len(part.content)} if isinstance(part, File) else asdict(part)
    listed = {name: sorted(each) if isinstance(each, frozenset) else each for name, each in values.items()}
    return {"type": type(part).__name__.lower(), **listed}
