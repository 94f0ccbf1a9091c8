"""The home folder: its databases, brought up to date, and the CRM that they hold."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, select
from sqlalchemy.exc import DatabaseError

from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import built_in_catalog, load_catalog
from agent.crm.people import Directory
from agent.crm.reader import Crm
from agent.crm.risk import RiskSettings, load_settings
from agent.errors import InputRefused
from bot.audit import Audit
from bot.migrations import History, migrate
from bot.settings import Settings
from bot.storage import sqlite_engine
from scheduler.content import Composer

DEFAULT_ORG = "default"
DEMO_ORG = "demo"

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class Home:
    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.settings = settings
        self.clock = clock
        self.folder = settings.home.expanduser().absolute()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "migrations.lock"):
                self.state = self._open("state")
                self.built_in = self._open("crm")
        except OSError as error:
            raise InputRefused(
                f"{self.folder} cannot be used ({error.strerror}). Set SALESCOACH_HOME to a writable folder."
            ) from error
        self.audit = Audit(self.state, clock)

    def _open(self, history: History) -> Engine:
        path = self.folder / f"{history}.db"
        engine = sqlite_engine(path)
        try:
            migrate(engine, history)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            raise InputRefused(f"{path} cannot be opened ({cause}). Restore it from a backup.") from error
        return engine

    def close(self) -> None:
        self.state.dispose()
        self.built_in.dispose()

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @cached_property
    def crm(self) -> Crm:
        own = self.folder / "crm.yml"
        catalog = load_catalog(own) if own.exists() else built_in_catalog()
        return Crm(catalog, self.built_in, Amendments(self.state), self.settings.query_seconds)

    @property
    def real_org(self) -> str:
        """The organisation that imports go to."""
        return self.settings.org or DEFAULT_ORG

    @cached_property
    def org(self) -> str:
        """The organisation that commands are about: the made-up company, until real data is imported."""
        with self.built_in.connect() as connection:
            present = set(connection.scalars(select(schema.organisations.c.org)))
        return DEMO_ORG if present == {DEMO_ORG} and not self.settings.org else self.real_org

    @cached_property
    def risk_settings(self) -> RiskSettings:
        return load_settings(self.folder / "risk.yml")

    def composer(self, org: str | None = None) -> Composer:
        return Composer(self.crm, self.risk_settings)

    def directory(self, org: str | None = None) -> Directory:
        return Directory.load(self.crm, org or self.org)
