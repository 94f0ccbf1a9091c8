"""What a thread remembers, apart from the model's checkpoints: its exchanges and its query results."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Lock

from pydantic import TypeAdapter
from sqlalchemy import Engine, bindparam, delete, func, select

from agent.conversation.clearances import covered
from agent.conversation.events import Answer, Asker, Question
from agent.core.errors import InputRefused
from agent.core.rows import change, fetch, find
from agent.core.tables import exchanges, results, threads
from agent.core.upserts import add_once
from agent.crm.database import Result

RecordIds = Mapping[str, Sequence[str]]  # by table
DOCUMENTS = "documents"  # beside the tables: the digests of the library's documents

RECALLED_EXCHANGES = 10
RECALLED_ROWS = 50  # enough for "open the last one" on any table that chat shows

_NOTING = Lock()  # parallel tool calls run in threads
_ANSWER = TypeAdapter(Answer)
_RESULT = TypeAdapter(Result)

# Built once: they run on every turn, and take longer to build than to run.
_OURS: dict[str, object] = {"org": bindparam("org"), "thread": bindparam("thread")}
_same = exchanges.alias()
_FIRST_ASKED = (
    select(func.min(_same.c.id)).filter_by(**_OURS, question_id=bindparam("question_id")).scalar_subquery()
)
_EARLIER = (
    select(exchanges)
    .filter_by(**_OURS)
    .where(exchanges.c.id < func.coalesce(_FIRST_ASKED, exchanges.c.id + 1))
    .order_by(exchanges.c.id.desc())
)
_LATEST = _EARLIER.limit(RECALLED_EXCHANGES)
_LATEST_CHECKPOINT = (
    _EARLIER.with_only_columns(exchanges.c.checkpoint_id)
    .where(exchanges.c.checkpoint_id.is_not(None))
    .limit(1)
)
_REWIND = delete(exchanges).filter_by(**_OURS).where(exchanges.c.id >= _FIRST_ASKED)


@dataclass(frozen=True)
class Exchange:
    question: str
    answer: Answer
    checkpoint_id: str | None


@dataclass(frozen=True)
class StoredQuery:
    sql: str
    result: Result | None


Withheld = Callable[[RecordIds], bool]  # whether any of these is now out of the asker's reach


@dataclass(frozen=True)
class Thread:
    """A conversation, for as long as its person may see all that was read in it."""

    engine: Engine
    org: str
    id: str
    withheld: Withheld = lambda read: False
    follows_a_withdrawal: bool = False  # it has just taken the place of one that read what is now withheld

    @classmethod
    def open(
        cls, engine: Engine, asker: Asker, conversation: str, withheld: Withheld = lambda read: False
    ) -> "Thread":
        """The latest that they may still see, or else an empty one. From now on it takes this Scope."""
        org, clearance = asker.scope.org, asker.scope.fingerprint
        rows = fetch(engine, select(threads).filter_by(org=org, conversation=conversation))
        cleared = covered(engine, asker.person.id, asker.scope)
        last = max(
            (row for row in rows if row.clearance in cleared), key=lambda row: row.number, default=None
        )
        if last and not (last.read and withheld(last.read)):
            if last.clearance != clearance:
                with engine.begin() as connection:
                    change(connection, threads, {"clearance": clearance}, org=org, thread=last.thread)
            return cls(engine, org, last.thread, withheld)
        number = max((row.number + 1 for row in rows), default=0)
        new = f"{conversation}#{clearance}{f'.{number}' if number else ''}"
        with engine.begin() as connection:
            row = {"conversation": conversation, "number": number, "clearance": clearance}
            add_once(connection, threads, org=org, thread=new, read={}, **row)
        return cls(engine, org, new, withheld, follows_a_withdrawal=last is not None)

    def read(self) -> RecordIds:
        with self.engine.connect() as connection:
            row = find(connection, threads, org=self.org, thread=self.id).first()
        return row.read if row else {}

    def has_read(self, documents: Iterable[str]) -> None:
        """Call it before the model is shown anything of theirs."""
        self.has_drawn_on({DOCUMENTS: list(documents)})

    def has_drawn_on(self, read: RecordIds) -> None:
        if not (new := {table: ids for table, ids in read.items() if any(ids)}):
            return
        key = {"org": self.org, "thread": self.id}
        with _NOTING, self.engine.begin() as connection:
            old = connection.scalar(select(threads.c.read).filter_by(**key).with_for_update())
            if old is not None and (both := together(old, new)) != old:
                change(connection, threads, {"read": both}, **key)

    def before(self, question: Question) -> list[Exchange]:
        """The latest exchanges, oldest first, as they stood before this question was first asked."""
        with self.engine.connect() as connection:
            rows = connection.execute(_LATEST, self._at(question)).all()
        return [
            Exchange(row.question, _ANSWER.validate_python(row.answer), row.checkpoint_id)
            for row in reversed(rows)
        ]

    def checkpoint_before(self, question: Question) -> str | None:
        with self.engine.connect() as connection:
            checkpoint_id: str | None = connection.scalar(_LATEST_CHECKPOINT, self._at(question))
        return checkpoint_id

    def record(
        self, question: Question, answer: Answer, asker: Asker, checkpoint_id: str | None = None
    ) -> None:
        """An edited question replaces its first version, and whatever followed from that."""
        listings = tuple(replace(each, result=first_rows(each.result)) for each in answer.listings)
        with self.engine.begin() as connection:
            connection.execute(_REWIND, self._at(question))
            add_once(
                connection,
                exchanges,
                **self._at(question),
                question=question.text,
                answer=_ANSWER.dump_python(replace(answer, listings=listings), mode="json"),
                checkpoint_id=checkpoint_id,
                person_id=asker.person.id,
                private=asker.private,
                asked_at=question.at,
            )

    def keep_query(self, sql: str, result: Result | None = None) -> str:
        sql_id = f"sql_{secrets.token_hex(4)}"
        stored = result and _RESULT.dump_python(result, mode="json")
        with self.engine.begin() as connection:
            add_once(connection, results, org=self.org, thread=self.id, sql_id=sql_id, sql=sql, result=stored)
        return sql_id

    def query(self, sql_id: str) -> StoredQuery:
        with self.engine.connect() as connection:
            row = find(connection, results, org=self.org, thread=self.id, sql_id=sql_id).first()
        if row is None:
            raise InputRefused(f"This conversation has no {sql_id}. Call execute_sql with the SQL itself.")
        return StoredQuery(row.sql, row.result and _RESULT.validate_python(row.result))

    def _at(self, question: Question) -> dict[str, str]:
        return {"org": self.org, "thread": self.id, "question_id": question.id}


def together(first: RecordIds, second: RecordIds) -> RecordIds:
    tables = {*first, *second}
    return {each: sorted({*first.get(each, ()), *second.get(each, ())} - {""}) for each in tables}


def first_rows(result: Result) -> Result:
    cut = len(result.rows) > RECALLED_ROWS
    return replace(result, rows=result.rows[:RECALLED_ROWS], truncated=result.truncated or cut)
