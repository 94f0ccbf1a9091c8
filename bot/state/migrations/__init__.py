"""Two Alembic histories: `state` for the records of every package, and `crm` for the built-in CRM."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, inspect, text

from agent.core.errors import InputRefused
from bot.state.schema import History, metadata_of
from bot.state.vault import Vault

if TYPE_CHECKING:
    from alembic.config import Config

FOLDER = Path(__file__).parent
_ONE_THREAD = Lock()  # Alembic keeps the migration under way in a module's globals


def revisions(history: History) -> list[str]:
    """Files are named `<revision>_<what>.py`, and revisions count up."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / history).glob("[0-9]*.py"))


def migrate(engine: Engine, history: History, vault: Vault | None = None) -> None:
    """All steps or none. The caller holds the lock. A database with no secrets in it needs no vault."""
    with engine.begin() as connection:
        current = _revision(connection)
        if current == revisions(history)[-1]:
            return  # without importing Alembic, which would slow every command
        if current and current not in revisions(history):
            raise InputRefused(f"The {history} database was written by a newer Salescoach. Upgrade this one.")
        from alembic import command

        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver opens no transaction for DDL
        config = alembic_config(connection, history)
        config.attributes["vault"] = vault
        with _ONE_THREAD:
            command.upgrade(config, "head")
    if config.attributes.get("has_sealed"):
        _drop_old_rows(engine)


def _drop_old_rows(engine: Engine) -> None:
    """A database's files keep earlier versions of a row, and so a secret as it was before it was sealed."""
    in_sqlite = ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        for statement in in_sqlite if engine.dialect.name == "sqlite" else ("VACUUM FULL sources",):
            connection.exec_driver_sql(statement)


def alembic_config(connection: Connection, history: History) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "tables": metadata_of(history)})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    config.set_main_option("version_locations", str(FOLDER / history).replace("%", "%%"))
    return config


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
