"""A company that cases can do no harm to: the demo, or a copy of the organisation's own."""

import shutil
from contextlib import closing
from datetime import UTC, date, datetime, time
from functools import cached_property
from pathlib import Path

from sqlalchemy import select

from agent.abilities.knowledge import tables as knowledge
from agent.core import tables
from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.people import Directory, Person
from agent.demo import generate
from agent.demo.documents import add_demo_documents
from bot.app.features import feature_files, features
from bot.evaluation.case import Case, Setting
from bot.features.knowledge.library import open_library
from bot.home import DEMO_ORG, Home
from bot.operations.archive import OWN_FILES
from bot.settings import Settings
from bot.settings.sections import WRITTEN_TO, Section
from bot.state.crm_rows import copy_crm
from bot.state.engines import copy_database
from bot.state.records import Clock, system_clock

COMPANY_TABLES = (tables.amendments, *knowledge.metadata.sorted_tables)  # the rest is what people did

_UNDER_TEST = ("model", "fallback_", "max_", "summarise_", "openai_", "embedding_", "rerank_", "web_search")
_PATIENCE = ("query_seconds", "script_")
_UNLIMITED = {"questions_per_minute": 10**9, "daily_tokens": 10**15}
_MAX_NAMES = 1_000_000


class Company:
    """Nobody is answered in this home. Each Stage takes a copy of it. Its methods block."""

    def __init__(self, settings: Settings, setting: Setting, folder: Path) -> None:
        self.setting = setting
        self.today = setting.day or settings.today(system_clock())
        scratch = _scratch_settings(settings, setting, folder)
        self.home = Home(scratch, _clock_on(setting.day, scratch))
        self._names: dict[Scope, frozenset[str]] = {}
        if (skills := settings.own_folder / "skills").is_dir():
            shutil.copytree(skills, folder / "skills")
        if setting.demo:
            generate(self.home.built_in, DEMO_ORG, language=setting.demo, today=self.today)
            add_demo_documents(open_library(self.home), setting.demo, self.home.clock)
        else:
            with closing(Home(settings)) as real:
                self._take_from(real)

    @cached_property
    def directory(self) -> Directory:
        return self.home.directory()

    def copy_to(self, folder: Path) -> Home:
        shutil.copytree(self.home.folder, folder, ignore=shutil.ignore_patterns("*.db", "*.db-*"))
        for name in ("state.db", "crm.db"):
            copy_database(self.home.folder / name, folder / name)
        return Home(self.home.settings.model_copy(update={"home": folder}), self.home.clock)

    def check(self, case: Case) -> None:
        """So that a faulty case is found before any token is spent."""
        for turn in range(len(case.script.turns)):
            self.gold(case, turn)

    def person(self, case: Case) -> Person:
        try:
            return self.directory.find(case.script.person)
        except InputRefused as refusal:
            raise InputRefused(f"{case.where('person')}: {refusal}") from refusal

    def gold(self, case: Case, turn: int) -> list[Result]:
        scope, results = self.directory.scope_of(self.person(case)), []
        for number, sql in enumerate(case.script.turns[turn].rows):
            try:
                results.append(self.home.crm.read(sql, scope, self.today))
                if results[-1].truncated:
                    raise InputRefused("It gives more rows than an answer can have. Narrow it.")
            except InputRefused as refusal:
                where = case.where("turns", turn, "rows", number)
                raise InputRefused(f"{where}: the gold query cannot be used. {refusal}") from refusal
        return results

    def names_in(self, scope: Scope) -> frozenset[str]:
        """Of customers and deals."""
        if scope not in self._names:
            crm = self.home.crm
            named = (table for table in ("customers", "opportunities") if crm.catalog.has(table, "name"))
            found = (
                crm.read(f"SELECT DISTINCT name FROM {table}", scope, self.today, max_rows=_MAX_NAMES)
                for table in named
            )
            self._names[scope] = frozenset(str(name) for result in found for (name,) in result.rows if name)
        return self._names[scope]

    def _take_from(self, real: Home) -> None:
        with real.built_in.connect() as source, self.home.built_in.begin() as target:
            copy_crm(source, target, {real.org, real.real_org})
        for name in (*OWN_FILES, *feature_files()):
            if (path := real.settings.own_folder / name).is_file():
                shutil.copy(path, self.home.folder)
        with real.state.connect() as source, self.home.state.begin() as target:
            for table in COMPANY_TABLES:
                ours = select(table).where(table.c.org.in_({real.org, real.real_org}))
                for rows in source.execute(ours).mappings().partitions(500):
                    target.execute(table.insert(), list(map(dict, rows)))


def _scratch_settings(settings: Settings, setting: Setting, folder: Path) -> Settings:
    sections: list[type[Section]] = [Settings, *(each.settings for each in features() if each.settings)]
    fields = (field for section in sections for field in section.model_fields.values())
    written_to = {field.alias for field in fields if WRITTEN_TO in field.metadata}

    def is_kept(variable: str) -> bool:
        is_under_test = variable.lower().removeprefix("salescoach_").startswith(_UNDER_TEST + _PATIENCE)
        return variable not in written_to and (is_under_test or not setting.demo)

    kept = {name: value for name, value in settings if is_kept(str(Settings.model_fields[name].alias))}
    own = {"home": folder, "variables": settings.variables.only(is_kept)}
    return Settings().model_copy(update=kept | _UNLIMITED | own | ({"org": DEMO_ORG} if setting.demo else {}))


def _clock_on(day: date | None, settings: Settings) -> Clock:
    """It runs on from noon, so that no case sees midnight."""
    if day is None:
        return system_clock
    shift = datetime.combine(day, time(12), settings.time_zone).astimezone(UTC) - system_clock()
    return lambda: system_clock() + shift
