"""MySQL and MariaDB."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import pymysql
from pymysql.cursors import SSCursor
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from agent.crm.database.driver import MAX_CELL_BYTES, Failure, Limits, Rows, cancelling

# The literals that the guard writes are right only under these: NO_BACKSLASH_ESCAPES would misread them.
_SESSION = f"""
    SET character_set_client = utf8mb4, character_set_results = utf8mb4, sql_mode = 'NO_UNSIGNED_SUBTRACTION',
        sql_auto_is_null = 0, div_precision_increment = 12, group_concat_max_len = {MAX_CELL_BYTES + 1}
"""
_INTERRUPTED = {1028, 1317, 1969, 3024}
_DROPPED = {0, 1053, 1927, 2006, 2013, 2014, 2055, 4031}
_UNAVAILABLE = {1021, 1037, 1040, 1041, 1044, 1045, 1046, 1114, 1142, 1143, 1205, 1213, 1226}
_QUOTE_THE_SCOPED_SQL = {1064, 1690}
_WRITES = re.compile(r"GRANT (?:.*, )?(ALL|INSERT|UPDATE|DELETE|DROP|ALTER|CREATE(?= ON|,))\b.*\bON ")


class Mysql:
    dialect = "mysql"
    errors: tuple[type[Exception], ...] = (pymysql.Error,)

    @contextmanager
    def rows(self, connection: Connection, sql: str, limits: Limits) -> Iterator[Rows]:
        raw = connection.connection.driver_connection
        assert isinstance(raw, pymysql.Connection)
        if "MariaDB" in raw.get_server_info():
            time_limit = f"max_statement_time = {limits.milliseconds / 1000}"
        else:
            time_limit = f"max_execution_time = {limits.milliseconds}"
        if raw.charset != "utf8mb4":
            raw.set_character_set("utf8mb4")

        def cancel() -> None:
            # A pool of its own, since every connection of ours may be busy.
            pool = connection.engine.pool.recreate()
            with suppress(pymysql.Error, SQLAlchemyError), closing(pool.connect()) as other:
                other.cursor().execute(f"KILL QUERY {raw.thread_id()}")  # type: ignore[no-untyped-call]
            pool.dispose()

        with raw.cursor() as cursor:
            cursor.execute(f"{_SESSION}, {time_limit}")
            cursor.execute("START TRANSACTION READ ONLY")  # the pool rolls it back
        with cancelling(limits.cancelled, cancel), raw.cursor(SSCursor) as stream:
            stream.execute(sql)
            yield [column[0] for column in stream.description], stream

    def explain(self, error: Exception) -> tuple[Failure, str]:
        code, reason = error.args if len(error.args) == 2 else (0, str(error))
        if code in _INTERRUPTED:
            return Failure.INTERRUPTED, reason
        if code in _DROPPED:
            return Failure.DROPPED, reason or "the connection was closed"
        if code in _UNAVAILABLE:
            return Failure.UNAVAILABLE, reason
        if code in _QUOTE_THE_SCOPED_SQL:
            reason = re.sub(r"(?s)(; check the manual| in ').*", "", reason)
        return Failure.REFUSED, reason

    def can_write(self, connection: Connection) -> bool:
        grants = connection.exec_driver_sql("SHOW GRANTS").scalars()
        return any(_WRITES.match(grant) for grant in grants)
