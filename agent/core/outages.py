"""Telling a store that is down for the moment from a fault that would only come again."""

import sqlite3

from sqlalchemy import exc

_SQLITE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR")
_TOO_LARGE = "54"  # the one class of PostgreSQL's operational errors that is about the statement


class Outage(Exception):
    """The same work should succeed later."""


def is_outage(error: BaseException | None) -> bool:
    """Drivers are known by name, since importing them would slow every command."""
    if isinstance(error, exc.DBAPIError):
        return error.connection_invalidated or is_outage(error.orig)
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", "").startswith(_SQLITE)
    kinds = {f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in type(error).__mro__}
    if "psycopg.OperationalError" in kinds:
        return not (getattr(error, "sqlstate", None) or "").startswith(_TOO_LARGE)
    if kinds & {"redis.RedisError", "redisvl.RedisVLError"}:
        return True
    return isinstance(error, Outage | exc.TimeoutError)
