"""The home folder as one organisation uses it: the databases, brought up to date, and its CRM."""

import sqlite3
from contextlib import AbstractAsyncContextManager, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, select
from sqlalchemy.exc import DatabaseError

from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import Catalog, built_in_catalog, load_catalog
from agent.crm.database import open_crm_engine
from agent.crm.own_database.stored_types import as_stored
from agent.crm.people import Directory
from agent.crm.reader import Crm
from agent.questions.questions_file import with_questions
from agent.risk import RiskSettings, load_settings
from agent.risk.table import RiskCrm
from bot.settings import Settings
from bot.state.audit import Audit
from bot.state.checkpoints import Checkpoints, open_checkpoints
from bot.state.engines import file_of, migration_lock, sqlite_engine, state_engine
from bot.state.import_audit import catch_up
from bot.state.migrations import History, migrate
from bot.state.records import Clock, Records, system_clock
from bot.state.tables import audit
from bot.state.vault import Vault
from scheduler.briefings.composer import Composer

DEFAULT_ORG = "default"
DEMO_ORG = "demo"
RESTORING = "restore.unfinished"  # in the home, from a restore's first change to its last


class Home:
    def __init__(
        self,
        settings: Settings,
        clock: Clock = system_clock,
        beside: "Home | None" = None,
        *,
        restoring: bool = False,
    ) -> None:
        """It shares the SQLite connections of `beside`, another organisation in the same process.

        `restoring` is for the restore itself, which holds the lock.
        """
        self.settings = settings
        self.clock = clock
        self.folder = settings.home.expanduser().absolute()
        self.vault = Vault(self.folder, settings.secret_key)
        self.state: Engine
        self.built_in: Engine
        if beside and beside.folder == self.folder and not (settings.state_url or beside.settings.state_url):
            self.state, self.built_in = beside.state, beside.built_in
        elif restoring:
            self.state, self.built_in = self._open_both()
        else:
            self.state, self.built_in = self._open_when_whole()
        catch_up(self.folder, self.built_in, self.state)

    def _open_when_whole(self) -> tuple[Engine, Engine]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "migrations.lock"):
                self._check_whole()
                state, built_in = self._open_both()
                self._check_moved(state)
                return state, built_in
        except OSError as error:
            raise InputRefused(
                f"{self.folder} cannot be used ({error.strerror}). Set SALESCOACH_HOME to a writable folder."
            ) from error

    def _check_whole(self) -> None:
        """With a part missing, people whose access has ended would have it again."""
        if (self.folder / RESTORING).exists():
            raise InputRefused(
                f"A restore into {self.folder} was cut short. Run `salescoach restore FILE` again."
            )
        state = self.folder / "state.db"
        if not self.settings.state_url and not state.exists() and (self.folder / "crm.db").exists():
            raise InputRefused(
                f"{state} is missing, and with it who may see what. Set SALESCOACH_STATE_URL if the records "
                "are on a server, or run `salescoach restore FILE --replace`. To go on without them, make "
                "an empty file of that name."
            )

    def _check_moved(self, state: Engine) -> None:
        """An empty database in place of the one in use would give people back the access that they lost."""
        own = self.folder / "state.db"
        if not own.exists() or file_of(state) == own or self._has_records(state):
            return
        left_behind = self._open("state")
        is_in_use = self._has_records(left_behind)
        left_behind.dispose()
        if is_in_use:
            raise InputRefused(
                f"The database in SALESCOACH_STATE_URL is empty, and who may see what is in {own}. Run "
                "`salescoach backup FILE` without that setting, then `salescoach restore FILE --replace` "
                "with it."
            )

    def _has_records(self, state: Engine) -> bool:
        with state.connect() as connection:
            return connection.scalar(select(audit.c.id).filter_by(org=self.real_org).limit(1)) is not None

    def _open_both(self) -> tuple[Engine, Engine]:
        url = self.settings.state_url
        return self._open_named(url) if url else self._open("state"), self._open("crm")

    def _open(self, history: History) -> Engine:
        path = self.folder / f"{history}.db"
        engine = sqlite_engine(path)
        try:
            migrate(engine, history, self.vault)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            raise InputRefused(f"{path} cannot be opened ({cause}). Restore it from a backup.") from error
        return engine

    def _open_named(self, url: str) -> Engine:
        engine = state_engine(url)
        try:
            with migration_lock(engine):
                migrate(engine, "state", self.vault)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            engine.dispose()
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise InputRefused(
                f"The database in SALESCOACH_STATE_URL cannot be opened ({cause}). "
                "Check that it is running, and that this user may create tables in it."
            ) from error
        return engine

    @property
    def records(self) -> Records:
        return Records(self.state, self.org, self.clock)

    @property
    def audit(self) -> Audit:
        return self.records.audit

    def checkpoints(self) -> AbstractAsyncContextManager[Checkpoints]:
        return open_checkpoints(self.state, self.folder, self.settings.redis_url)

    def close(self) -> None:
        self.state.dispose()
        self.built_in.dispose()

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @property
    def real_org(self) -> str:
        """The organisation that imports go to."""
        return self.settings.org or DEFAULT_ORG

    @cached_property
    def org(self) -> str:
        """The organisation that commands are about: the made-up company, until there is real data."""
        if self.settings.org or self.settings.crm_url:
            return self.real_org
        with self.built_in.connect() as connection:
            present = set(connection.scalars(select(schema.organisations.c.org)))
        return DEMO_ORG if DEMO_ORG in present and DEFAULT_ORG not in present else DEFAULT_ORG

    def is_live(self, org: str) -> bool:
        """Whether it reads the company's own database rather than the built-in one."""
        return bool(self.settings.crm_url) and org == self.real_org != DEMO_ORG

    @cached_property
    def crm_engine(self) -> Engine:
        if not self.is_live(self.org):
            return self.built_in
        return open_crm_engine(self.settings.crm_url or "", self.settings.query_seconds)

    @cached_property
    def crm(self) -> RiskCrm:
        stored = self.crm_as_stated
        if self.is_live(self.org):
            with suppress(CrmUnavailable):  # each question says so
                stored = self._crm_by(as_stored(stored.catalog, stored.database))
        return RiskCrm(stored, self.risk_settings, lambda: self.settings.today(self.clock()))

    @property
    def crm_as_stated(self) -> Crm:
        """By crm.yml to the letter, for checking that file."""
        return self._crm_by(with_questions(self._catalog(), self.questions_file))

    def _crm_by(self, catalog: Catalog) -> Crm:
        return Crm(catalog, self.crm_engine, Amendments(self.state), self.settings.query_seconds)

    @property
    def questions_file(self) -> Path:
        return self.settings.own_folder / ("demo-questions.yml" if self.org == DEMO_ORG else "questions.yml")

    def _catalog(self) -> Catalog:
        path = self.settings.own_folder / "crm.yml"
        if self.is_live(self.org) and not path.exists():
            raise InputRefused(
                f"SALESCOACH_CRM_URL is set, and {path} is missing. Run `salescoach catalog init`."
            )
        if self.org == DEMO_ORG or not path.exists():
            return built_in_catalog()
        catalog = load_catalog(path)
        if not self.is_live(self.org) and catalog.organisation_column != "org":
            # The built-in database holds every organisation's rows.
            raise InputRefused(
                f"{path} does not fit the built-in CRM. Set SALESCOACH_CRM_URL to the database that it "
                "describes, or give it `organisation_column: org`."
            )
        return catalog

    @cached_property
    def risk_settings(self) -> RiskSettings:
        return load_settings(self.settings.own_folder / "risk.yml")

    def composer(self) -> Composer:
        return Composer(self.crm, self.risk_settings, self.built_in)

    def directory(self, org: str | None = None) -> Directory:
        return Directory.load(self.crm, org or self.org)
