"""The home folder as one organisation uses it: the databases, brought up to date, and its CRM."""

from contextlib import AbstractAsyncContextManager, suppress
from datetime import date
from functools import cached_property
from pathlib import Path

from sqlalchemy import Engine, select

from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import Catalog, built_in_catalog, load_catalog
from agent.crm.database import open_crm_engine
from agent.crm.own_database.stored_types import as_stored
from agent.crm.people import Directory
from agent.crm.reader import Crm
from agent.questions.questions_file import with_questions
from agent.risk.settings import RiskSettings, load_settings
from agent.risk.table import RiskCrm
from bot.home.databases import DEMO_ORG as DEMO_ORG
from bot.home.databases import open_both, open_when_whole
from bot.settings import Settings
from bot.state.audit import Audit
from bot.state.checkpoints import Checkpoints, open_checkpoints
from bot.state.engines import file_of as file_of
from bot.state.engines import migration_lock as migration_lock
from bot.state.engines import sqlite_engine as sqlite_engine
from bot.state.engines import state_engine as state_engine
from bot.state.import_audit import catch_up
from bot.state.migrations import migrate as migrate
from bot.state.records import Clock, Records, system_clock
from bot.state.schema import History as History
from bot.state.tables import audit as audit
from bot.state.vault import Vault
from scheduler.briefings.composer import Composer

DEFAULT_ORG = "default"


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
            self.state, self.built_in = open_both(self.folder, settings.state_url, self.vault)
        else:
            self.state, self.built_in = open_when_whole(
                self.folder, settings.state_url, self.real_org, self.vault
            )
        catch_up(self.folder, self.built_in, self.state)

    @property
    def records(self) -> Records:
        return Records(self.state, self.org, self.clock)

    @property
    def audit(self) -> Audit:
        return self.records.audit

    @property
    def real_records(self) -> Records:
        """Of the organisation that imports go to."""
        return Records(self.state, self.real_org, self.clock)

    def today(self, fixed: date | None = None) -> date:
        return fixed or self.settings.today(self.clock())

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
                stored = self.crm_by(as_stored(stored.catalog, stored.database))
        return RiskCrm(stored, self.risk_settings, self.today)

    @property
    def crm_as_stated(self) -> Crm:
        """By crm.yml to the letter, for checking that file."""
        return self.crm_by(with_questions(self._catalog(), self.questions_file))

    def crm_by(self, catalog: Catalog) -> Crm:
        built_in = None if self.is_live(self.org) else self.org
        return Crm(catalog, self.crm_engine, Amendments(self.state), self.settings.query_seconds, built_in)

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
        # Our own tables and columns come and go with releases, which is no drift.
        return catalog if self.is_live(self.org) else catalog.model_copy(update={"partial": True})

    @cached_property
    def risk_settings(self) -> RiskSettings:
        return load_settings(self.settings.own_folder / "risk.yml")

    def composer(self) -> Composer:
        return Composer(self.crm, self.risk_settings, self.built_in)

    def directory(self, org: str | None = None) -> Directory:
        return Directory.load(self.crm, org or self.org)
