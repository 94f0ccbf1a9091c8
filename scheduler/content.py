"""Works out a briefing or a weekly summary for a Scope. A query that fails raises: it never reads as calm."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from agent.crm.reader import Crm, Organisation
from agent.crm.risk import Level, Movement, RiskSettings, Wording, assess, pipeline_movement
from agent.crm.scope import Scope
from agent.language import Language
from scheduler.briefing import Briefing, compose, tables_behind


@dataclass(frozen=True)
class Weekly:
    start: date
    day: date
    reps: tuple[Movement, ...]
    total: Movement
    tables: tuple[str, ...]
    kind: Literal["weekly"] = "weekly"


@dataclass(frozen=True)
class Edition:
    """One day's content, with all that it takes to show it the same way again."""

    body: Briefing | Weekly
    scope: Scope
    language: Language
    organisation: Organisation


class Composer:
    """Its methods block."""

    def __init__(self, crm: Crm, settings: RiskSettings) -> None:
        self.crm = crm
        self.settings = settings

    def daily(
        self,
        scope: Scope,
        day: date,
        language: Language,
        *,
        today: date,
        last: Briefing | None = None,
        snoozed: Mapping[str, Level] | None = None,
    ) -> Edition:
        organisation = self.crm.organisation(scope.org)
        assessment = assess(self.crm, scope, day, self.settings, today=today)
        briefing = compose(assessment, Wording(language, organisation.currency, escape=str), last, snoozed)
        return Edition(briefing, scope, language, organisation)

    def since(self, earlier: date, scope: Scope, day: date, language: Language, *, today: date) -> Edition:
        """As if the last briefing had been on an earlier day."""
        last = self.daily(scope, earlier, language, today=today).body
        assert isinstance(last, Briefing)
        return self.daily(scope, day, language, today=today, last=last)

    def weekly(self, scope: Scope, day: date, language: Language, *, today: date) -> Edition:
        moved = pipeline_movement(self.crm, scope, day - timedelta(7), day, self.settings, today=today)
        tables = tables_behind(moved.sources)
        weekly = Weekly(moved.start, day, moved.reps, moved.total, tables)
        return Edition(weekly, scope, language, self.crm.organisation(scope.org))
