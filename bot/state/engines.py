"""Opening a database."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError

from adapters.chat.rates import check_ownership
from agent.core.errors import InputRefused

# Without these, a connection to a machine that has vanished hangs for a quarter of an hour.
_IMPATIENT = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
_ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60},
        pool_size=8,
        max_overflow=32,
        pool_use_lifo=True,  # the last one used has the statements prepared, and the pages cached
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")  # readers go on during an import
        # A commit is on the disk before anyone is told of it. macOS needs asking twice.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA secure_delete = ON")  # or what is erased stays in the file's free pages

    return engine


@contextmanager
def opened(database: Path | str) -> Iterator[Engine]:
    """A file, or a URL. Nothing is created until it connects. Closing folds a file's log into it."""
    engine = state_engine(database) if isinstance(database, str) else sqlite_engine(database)
    try:
        yield engine
    finally:
        engine.dispose()


def copy_database(source: Path, target: Path) -> None:
    """In one transaction, and safe while either is open."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target, timeout=60)) as new:
        old.backup(new)


def cause_of(error: Exception) -> str:
    """In the driver's words, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def file_of(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


def state_engine(setting: str, schema: str | None = None) -> Engine:
    try:
        url = make_url(setting)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgres_engine(url, schema)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite_engine(Path(url.database or ""))
    raise InputRefused(
        "SALESCOACH_STATE_URL names neither a PostgreSQL database nor a SQLite file. "
        "Write it as postgresql://user:password@host/database."
    )


def _postgres_engine(url: URL, schema: str | None) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**_IMPATIENT, **url.query})
    engine = create_engine(
        url,
        pool_size=8,
        max_overflow=8,
        pool_pre_ping=True,
        hide_parameters=True,
        json_serializer=_strict_json,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # A process that is paused inside a transaction must not keep its rows from its successor for ever.
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        if schema:
            connection.execute(f"SET search_path = {schema}")
        connection.commit()

    @event.listens_for(engine, "before_cursor_execute", retval=True, named=True)
    def screen(statement: str, parameters: Any, **_: object) -> tuple[str, Any]:
        check_ownership.get()()
        return statement, without_nul(parameters)

    return engine


def without_nul(value: Any) -> Any:
    """PostgreSQL's text cannot hold that character, and messages and documents can."""
    match value:
        case str():
            return value.replace("\0", "\ufffd")
        case dict():
            return {name: without_nul(each) for name, each in value.items()}
        case list() | tuple():
            return type(value)(map(without_nul, value))
    return value


def _strict_json(value: object) -> str:
    """PostgreSQL refuses NaN, and cannot look inside a document that has a NUL anywhere."""
    try:
        written = json.dumps(value, allow_nan=False)
    except ValueError:
        written = json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return _ESCAPED_NUL.sub(r"\1\\ufffd", written) if "\\u0000" in written else written


def one_at_a_time(connection: Connection, name: str) -> None:
    """Waits for other transactions that gave this name. SQLite has one writer as it is."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"salescoach {name}"))))


@contextmanager
def migration_lock(engine: Engine) -> Iterator[None]:
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        one_at_a_time(connection, "migrations")
        yield
