"""Works out a briefing or a weekly summary for a Scope. A query that fails raises: it never reads as calm."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from sqlalchemy import Engine

from agent.abilities.updates.local_changes import marked_ids
from agent.abilities.updates.records import VisibleRecords
from agent.core.scope import Scope
from agent.crm.reader import Crm, Organisation
from agent.risk.assessment import Level, assess
from agent.risk.movement import Movement, pipeline_movement
from agent.risk.settings import RiskSettings
from agent.risk.words import Wording
from agent.text.language import Language
from scheduler.briefings.briefing import Briefing, compose, tables_behind


@dataclass(frozen=True)
class Weekly:
    start: date
    day: date
    reps: tuple[Movement, ...]
    total: Movement
    tables: tuple[str, ...]
    kind: Literal["weekly"] = "weekly"
    history_reaches: bool = True  # back to `start`
    history_since: date | None = None


@dataclass(frozen=True)
class Edition:
    """One day's content, with all that it takes to show it the same way again."""

    body: Briefing | Weekly
    scope: Scope
    language: Language
    organisation: Organisation
    changed_in_chat: tuple[str, ...] = ()  # deals whose values are not yet those of the company's CRM


@dataclass(frozen=True)
class Composer:
    """Its methods block."""

    crm: Crm
    settings: RiskSettings
    built_in: Engine | None = None  # knows which imported records were changed in chat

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
        return Edition(briefing, scope, language, organisation, self._changed_in_chat(scope, today))

    def since(self, earlier: date, scope: Scope, day: date, language: Language, *, today: date) -> Edition:
        """As if the last briefing had been on an earlier day."""
        last = self.daily(scope, earlier, language, today=today).body
        assert isinstance(last, Briefing)
        return self.daily(scope, day, language, today=today, last=last)

    def weekly(self, scope: Scope, day: date, language: Language, *, today: date) -> Edition:
        moved = pipeline_movement(self.crm, scope, day - timedelta(7), day, self.settings, today=today)
        figures = moved.start, day, moved.reps, moved.total, tables_behind(moved.sources)
        weekly = Weekly(*figures, history_reaches=moved.history_reaches, history_since=moved.history_since)
        organisation = self.crm.organisation(scope.org)
        return Edition(weekly, scope, language, organisation, self._changed_in_chat(scope, today))

    def _changed_in_chat(self, scope: Scope, today: date) -> tuple[str, ...]:
        ids = marked_ids(self.built_in, scope.org)["opportunities"] if self.built_in else ()
        deals = VisibleRecords(self.crm, scope, today).among("opportunities", ids)
        return tuple(sorted(str(deal["name"]) for deal in deals.values()))
