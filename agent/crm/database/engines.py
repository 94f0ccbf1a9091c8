"""From a URL to an engine, and from an engine to its driver. No message here holds a password."""

from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Engine, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.database.driver import Driver

_DRIVERS = {
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}
_CONNECT_SECONDS = 10
_SILENT_SECONDS = 30  # past the time limit, after which a server that says nothing has gone
_FORMS = (
    "Write it as mysql://user:password@host/name, postgresql://user:password@host/name or sqlite:///path."
)


def open_crm_engine(url: str, seconds: float = 10) -> Engine:
    """Nothing connects until the engine is used. `seconds` is the time limit of its queries."""
    try:
        parsed = make_url(url.strip())
    except (ArgumentError, ValueError):
        raise InputRefused(f"The CRM's URL cannot be read. {_FORMS}") from None
    backend = parsed.get_backend_name()
    if backend == "sqlite":
        return _open_file(parsed)
    if backend not in _DRIVERS:
        raise InputRefused(f"The CRM's URL names a kind of database that is not supported. {_FORMS}")
    if "@" in f"{parsed.host}{parsed.database}":
        raise InputRefused("The CRM's URL has more than one @. In a password, write @ as %40.")
    if not parsed.database:
        raise InputRefused(f"The CRM's URL names no database. {_FORMS}")
    if backend in ("mysql", "mariadb"):
        waits = {"read_timeout": round(seconds) + _SILENT_SECONDS, "write_timeout": _SILENT_SECONDS}
    else:
        waits = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": _SILENT_SECONDS * 1000}
    defaults = {"connect_timeout": _CONNECT_SECONDS, **waits}
    return create_engine(
        parsed.set(drivername=_DRIVERS[backend]),
        connect_args={name: value for name, value in defaults.items() if name not in parsed.query},
        pool_size=8,
        pool_recycle=300,  # before a firewall forgets an idle connection
    )


def _open_file(url: URL) -> Engine:
    path = Path(url.database or "").expanduser().absolute()
    if not path.is_file():
        raise InputRefused(
            f"There is no SQLite file at {path}. An absolute path has four slashes: sqlite:////"
        )
    read_only = URL.create("sqlite", database=f"file:{quote(str(path))}", query={"mode": "ro", "uri": "true"})
    return create_engine(read_only, pool_size=8)


def driver_for(engine: Engine) -> Driver:
    """Each is imported when it is needed, since a server's client is slow to load."""
    match engine.dialect.driver:
        case "pysqlite":
            from agent.crm.database.sqlite import Sqlite

            return Sqlite()
        case "psycopg":
            from agent.crm.database.postgres import Postgres

            return Postgres()
        case "pymysql":
            from agent.crm.database.mysql import Mysql

            return Mysql()
    raise InputRefused(f"The driver {engine.dialect.driver} is not supported. {_FORMS}")


def unavailable(url: URL, reason: str) -> CrmUnavailable:
    for secret in (url.password, url.query.get("password"), url.query.get("passwd")):
        reason = reason.replace(secret, "…") if secret and isinstance(secret, str) else reason
    cause = reason.strip().partition("\n")[0].rstrip(".")
    return CrmUnavailable(f"The CRM cannot be read: {cause}. Try again, or run `salescoach doctor`.")
