from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from typing import cast

import psycopg
from psycopg.types.string import TextLoader
from sqlalchemy import Connection

from agent.crm.database.driver import Failure, Limits, Rows, cancelling

# LOCAL settings end with the transaction, so they suit a pooler such as PgBouncer. The literals that
# the guard writes are right only under these. A fenced query is costed so high that JIT would start.
_SESSION = """
    SET TRANSACTION READ ONLY;
    SET LOCAL statement_timeout = {milliseconds};
    SET LOCAL standard_conforming_strings = on;
    SET LOCAL client_encoding = 'UTF8';
    SET LOCAL DateStyle = 'ISO, YMD';
    SET LOCAL IntervalStyle = postgres;
    SET LOCAL transform_null_equals = off;
    SET LOCAL jit = off
"""
_CAN_WRITE = """
    SELECT NOT pg_is_in_recovery() AND EXISTS (
        SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'v') AND n.nspname !~ '^(pg_|information_schema$)'
          AND (has_table_privilege(c.oid, 'DELETE, TRUNCATE')
               OR has_any_column_privilege(c.oid, 'INSERT, UPDATE'))
    )
"""
_CHUNK_ROWS = 100


class Postgres:
    dialect = "postgres"
    errors: tuple[type[Exception], ...] = (psycopg.Error,)

    @contextmanager
    def rows(self, connection: Connection, sql: str, limits: Limits) -> Iterator[Rows]:
        raw = connection.connection.driver_connection
        assert isinstance(raw, psycopg.Connection)

        def cancel() -> None:
            with suppress(psycopg.Error):  # the time limit still holds
                raw.cancel_safe(timeout=5)

        # The pool rolls the transaction back when it takes the connection again.
        raw.execute(_SESSION.format(milliseconds=limits.milliseconds).encode(), prepare=False)
        cursor = raw.cursor()
        for name in ("date", "interval", "json", "jsonb"):  # Python has no date 'infinity', and no months
            cursor.adapters.register_loader(name, TextLoader)
        stream = cast(Generator[Sequence[object], None, None], cursor.stream(sql.encode(), size=_CHUNK_ROWS))
        with cancelling(limits.cancelled, cancel), closing(stream):
            first = next(stream, None)
            if first is None:  # an empty stream does not name its columns
                described = raw.pgconn.describe_prepared(b"")
                yield [(described.fname(index) or b"").decode() for index in range(described.nfields)], ()
            else:
                yield [column.name for column in cursor.description or ()], chain([first], stream)

    def explain(self, error: Exception) -> tuple[Failure, str]:
        assert isinstance(error, psycopg.Error)
        # The rest of the message quotes the scoped SQL.
        reason, state = error.diag.message_primary or str(error), error.sqlstate or ""
        if state == "57014":
            return Failure.INTERRUPTED, reason
        if state.startswith(("08", "57P")) or (not state and isinstance(error, psycopg.OperationalError)):
            return Failure.DROPPED, reason
        if state.startswith(("28", "40", "53", "55", "58", "XX")) or state == "42501":
            return Failure.UNAVAILABLE, reason
        return Failure.REFUSED, reason

    def can_write(self, connection: Connection) -> bool:
        return bool(connection.exec_driver_sql(_CAN_WRITE).scalar())
