"""What a thread remembers, apart from the model's checkpoints: its exchanges and its query results."""

import secrets
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import Engine, bindparam, delete, func, select

from agent.crm.database import Result
from agent.crm.scope import Scope
from agent.errors import InputRefused
from agent.events import Answer, Asker, Question
from agent.tables import exchanges, results
from agent.upserts import add_once

RECALLED_EXCHANGES = 10
RECALLED_ROWS = 50  # enough for "open the last one" on any table that chat shows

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


class Thread:
    """One conversation in one Scope. In another Scope, the same conversation starts empty."""

    def __init__(self, engine: Engine, scope: Scope, conversation: str) -> None:
        self.id = f"{conversation}#{scope.fingerprint}"
        self.org = scope.org
        self.engine = engine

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
        self, question: Question, answer: Answer, checkpoint_id: str | None = None, asker: Asker | None = None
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
                person_id=asker and asker.person.id,
                private=asker and asker.private,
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
            row = connection.execute(
                select(results).filter_by(org=self.org, thread=self.id, sql_id=sql_id)
            ).first()
        if row is None:
            raise InputRefused(f"This conversation has no {sql_id}. Call execute_sql with the SQL itself.")
        return StoredQuery(row.sql, row.result and _RESULT.validate_python(row.result))

    def _at(self, question: Question) -> dict[str, str]:
        return {"org": self.org, "thread": self.id, "question_id": question.id}


def first_rows(result: Result) -> Result:
    cut = len(result.rows) > RECALLED_ROWS
    return replace(result, rows=result.rows[:RECALLED_ROWS], truncated=result.truncated or cut)
