"""One organisation's calls in the built-in CRM, for writing. Answers read them through the guard."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, RowMapping, Table, exists, select
from sqlalchemy.exc import OperationalError

from agent.abilities.calls.transcript import Line
from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm import schema
from agent.crm.schema import call_findings, conversations, deal_dimensions, transcripts

OWN_ID = "call-"  # begins the id of a call that only its transcript tells of

Row = dict[str, Any]

_ANALYSIS = (
    call_findings,
    deal_dimensions,
    schema.task_evaluations,
    schema.skill_evaluations,
    schema.competitor_mentions,
)


class CallStore:
    def __init__(self, engine: Engine, org: str) -> None:
        self._engine, self.org = engine, org

    def rows(self, table: Table, *conditions: ColumnElement[bool]) -> Sequence[RowMapping]:
        live = [table.c.retired_on.is_(None)] if "retired_on" in table.c else []
        with self._engine.connect() as connection:
            found = select(table).where(table.c.org == self.org, *live, *conditions)
            return connection.execute(found.order_by(table.c.id)).mappings().all()

    def call(self, call_id: str) -> RowMapping:
        if found := self.rows(conversations, conversations.c.id == call_id):
            return found[0]
        raise InputRefused(f"There is no call {call_id!r}. `salescoach calls list` gives their ids.")

    def transcribed(self, *conditions: ColumnElement[bool]) -> list[RowMapping]:
        """The latest first."""
        has_lines = exists().where(
            transcripts.c.org == self.org, transcripts.c.conversation_id == conversations.c.id
        )
        calls = self.rows(conversations, has_lines, *conditions)
        return sorted(calls, key=lambda call: str(call["started_at"] or ""), reverse=True)

    def lines(self, call_id: str) -> list[Line]:
        rows = self.rows(transcripts, transcripts.c.conversation_id == call_id)
        in_order = sorted(rows, key=lambda row: row["position"])
        return [Line(row["text"], row["speaker"], row["offset_seconds"], row["side"]) for row in in_order]

    def save_call(self, call_id: str, values: Row, lines: Sequence[Line], *, keep_analysis: bool) -> None:
        said = [
            {"position": position, "offset_seconds": line.seconds, "speaker": line.speaker}
            | {"side": line.side, "text": line.text}
            for position, line in enumerate(lines, 1)
        ]
        with self._writing() as connection:
            if not self._update(connection, call_id, {**values, "retired_on": None}):
                connection.execute(conversations.insert().values(org=self.org, id=call_id, **values))
            self._replace(connection, transcripts, call_id, said)
            if not keep_analysis:
                self._replace_analysis(connection, call_id, {}, None)

    def save_analysis(self, call: RowMapping, rows: Mapping[str, Sequence[Row]], now: datetime) -> None:
        """All of it or none. `call` is the call as it was when its transcript was read."""
        unchanged = [conversations.c[each] == call[each] for each in ("file_digest", "opportunity_id")]
        with self._writing() as connection:
            if not self._update(connection, call["id"], {"analysed_at": now}, *unchanged):
                raise InputRefused("It was imported again or removed meanwhile.")
            self._replace_analysis(connection, call["id"], rows, now)

    def remove(self, call_id: str, today: date) -> None:
        """A call that the CRM logged stays, without its transcript."""
        retired_on = today if call_id.startswith(OWN_ID) else None
        with self._writing() as connection:
            self._update(
                connection, call_id, {"file_name": None, "file_digest": None, "retired_on": retired_on}
            )
            self._replace(connection, transcripts, call_id, ())
            self._replace_analysis(connection, call_id, {}, None)

    def _replace_analysis(
        self, connection: Connection, call_id: str, rows: Mapping[str, Sequence[Row]], now: datetime | None
    ) -> None:
        """A summary that a person wrote in the CRM is kept."""
        before = self._summary(connection, call_id)
        for table in _ANALYSIS:
            self._replace(connection, table, call_id, rows.get(table.name, ()))
        self._update(connection, call_id, {"analysed_at": now})
        is_ours = conversations.c.summary.is_(None) | conversations.c.summary.in_(["", before])
        self._update(connection, call_id, {"summary": self._summary(connection, call_id) or None}, is_ours)

    def _summary(self, connection: Connection, call_id: str) -> str:
        points = select(call_findings.c.finding).filter_by(
            org=self.org, conversation_id=call_id, kind="summary"
        )
        return " ".join(connection.scalars(points.order_by(call_findings.c.id))).replace("。 ", "。")

    def _update(self, connection: Connection, call_id: str, values: Row, *only: ColumnElement[bool]) -> int:
        update = conversations.update().filter_by(org=self.org, id=call_id).where(*only)
        return connection.execute(update.values(values)).rowcount

    def _replace(self, connection: Connection, table: Table, call_id: str, rows: Sequence[Row]) -> None:
        connection.execute(table.delete().filter_by(org=self.org, conversation_id=call_id))
        if rows:
            numbered = [{**row, "id": f"{call_id}/{number:05}"} for number, row in enumerate(rows, 1)]
            connection.execute(table.insert().values(org=self.org, conversation_id=call_id), numbered)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except OperationalError as error:
            raise CrmUnavailable(
                f"The CRM cannot be written: {error.orig}. "
                "Try again when no import is running and the disk has room."
            ) from error
