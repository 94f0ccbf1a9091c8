"""What a thread remembers, apart from the model's checkpoints: its exchanges and its query results."""

import secrets
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Engine, Table, delete, func, insert, select

from agent.crm.database import Result
from agent.crm.scope import Scope
from agent.errors import InputRefused
from agent.events import Answer, Asker, Question
from agent.tables import exchanges, results

RECALLED_EXCHANGES = 10
RECALLED_ROWS = 50  # enough for "open the last one" on any table that chat shows

_ANSWER = TypeAdapter(Answer)
_RESULT = TypeAdapter(Result)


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
        latest = select(exchanges).where(self._earlier(question)).order_by(exchanges.c.id.desc())
        with self.engine.connect() as connection:
            rows = connection.execute(latest.limit(RECALLED_EXCHANGES)).all()
        return [
            Exchange(row.question, _ANSWER.validate_python(row.answer), row.checkpoint_id)
            for row in reversed(rows)
        ]

    def checkpoint_before(self, question: Question) -> str | None:
        latest = select(exchanges.c.checkpoint_id).order_by(exchanges.c.id.desc()).limit(1)
        with self.engine.connect() as connection:
            found = latest.where(self._earlier(question), exchanges.c.checkpoint_id.is_not(None))
            checkpoint_id: str | None = connection.scalar(found)
        return checkpoint_id

    def record(
        self, question: Question, answer: Answer, checkpoint_id: str | None = None, asker: Asker | None = None
    ) -> None:
        """An edited question replaces its first version, and whatever followed from that."""
        listings = tuple(replace(each, result=_first_rows(each.result)) for each in answer.listings)
        with self.engine.begin() as connection:
            connection.execute(delete(exchanges).where(self._ours(exchanges), ~self._earlier(question)))
            connection.execute(
                insert(exchanges).values(
                    org=self.org,
                    thread=self.id,
                    question_id=question.id,
                    question=question.text,
                    answer=_ANSWER.dump_python(replace(answer, listings=listings), mode="json"),
                    checkpoint_id=checkpoint_id,
                    person_id=asker and asker.person.id,
                    private=asker and asker.private,
                    asked_at=question.at,
                )
            )

    def keep_query(self, sql: str, result: Result | None = None) -> str:
        sql_id = f"sql_{secrets.token_hex(4)}"
        stored = result and _RESULT.dump_python(result, mode="json")
        with self.engine.begin() as connection:
            connection.execute(
                insert(results).values(org=self.org, thread=self.id, sql_id=sql_id, sql=sql, result=stored)
            )
        return sql_id

    def query(self, sql_id: str) -> StoredQuery:
        with self.engine.connect() as connection:
            row = connection.execute(
                select(results).where(self._ours(results), results.c.sql_id == sql_id)
            ).first()
        if row is None:
            raise InputRefused(f"This conversation has no {sql_id}. Call execute_sql with the SQL itself.")
        return StoredQuery(row.sql, row.result and _RESULT.validate_python(row.result))

    def _ours(self, table: Table) -> ColumnElement[bool]:
        return (table.c.org == self.org) & (table.c.thread == self.id)

    def _earlier(self, question: Question) -> ColumnElement[bool]:
        same = exchanges.alias()
        first_asked = select(func.min(same.c.id)).where(
            same.c.org == self.org, same.c.thread == self.id, same.c.question_id == question.id
        )
        limit = func.coalesce(first_asked.scalar_subquery(), exchanges.c.id + 1)
        return self._ours(exchanges) & (exchanges.c.id < limit)


def _first_rows(result: Result) -> Result:
    cut = len(result.rows) > RECALLED_ROWS
    return replace(result, rows=result.rows[:RECALLED_ROWS], truncated=result.truncated or cut)
