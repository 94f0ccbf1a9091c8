"""How the last syncs went, and when the next is due."""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta

from pydantic import TypeAdapter

from adapters.crms.wire import Allowance
from agent.crm.importing.store import Store
from bot.refreshing.child_process import Failure
from bot.refreshing.sync.notes import Notes
from bot.refreshing.sync.progress import Progress

WHOLE_EVERY = timedelta(days=1)
WHOLE_AGAIN = timedelta(hours=1)  # after one that failed, or lacked too much
LONGEST_PAUSE = timedelta(minutes=30)
SHORT = 0.9  # of the allowance. What is left then is for the company's other integrations
TOLD_AFTER = 3  # failures in a row

_NOTE = "sync health"
_MOST_WARNINGS = 20


@dataclass(frozen=True)
class Health:
    tried_at: datetime | None = None
    failure: Failure | None = None
    failing_since: datetime | None = None
    failures: int = 0
    told: bool = False
    warnings: list[str] = field(default_factory=list)
    day: date | None = None  # in UTC
    spent: int = 0  # requests on that day
    usual: int = 1  # those of a sync in which little has changed
    allowance: Allowance | None = None
    whole_tried_at: datetime | None = None

    @property
    def is_short(self) -> bool:
        return bool(self.allowance and self.allowance.used >= SHORT * self.allowance.limit)

    def after(self, now: datetime, failure: Failure | None) -> "Health":
        return replace(
            self,
            tried_at=now,
            failure=failure,
            failing_since=(self.failing_since or now) if failure else None,
            failures=self.failures + 1 if failure else 0,
            told=self.told and bool(failure),
        )

    def having_spent(self, now: datetime, requests: int, allowance: Allowance | None) -> "Health":
        spent, day = self._spent_on(now) + requests, now.astimezone(UTC).date()
        return replace(self, day=day, spent=spent, allowance=allowance or self.allowance)

    def warned(self, warnings: list[str], *, afresh: bool) -> "Health":
        kept = dict.fromkeys(map(str, (*warnings, *(() if afresh else self.warnings))))
        return replace(self, warnings=list(kept)[:_MOST_WARNINGS])

    def pause(self, minutes: int, share: int) -> timedelta:
        """After the last try. What is left of the day's share is spread over what is left of the day."""
        pauses = [timedelta(minutes=minutes)]
        if self.failure and self.failure.trouble != "paused":
            pauses.append(min(pauses[0] * 2 ** min(self.failures - 1, 5), LONGEST_PAUSE))
        if self.is_short:
            pauses.append(LONGEST_PAUSE)
        if self.allowance and self.tried_at and self.day:
            rest = datetime.combine(self.day + timedelta(1), time.min, UTC) - self.tried_at
            left = self.allowance.limit * share / 100 - self.spent
            pauses.append(rest / max(left / self.usual, 1))
        return max(pauses)

    def is_due(self, now: datetime, minutes: int, share: int) -> bool:
        return self.tried_at is None or not timedelta() <= now - self.tried_at < self.pause(minutes, share)

    def is_whole_due(self, now: datetime, progress: Progress, share: int) -> bool:
        """It waits while requests are scarce. If it fails, small syncs go on until it is tried again."""
        if self.is_short or (self.allowance and self._spent_on(now) > self.allowance.limit * share / 200):
            return False
        if self.whole_tried_at and timedelta() <= now - self.whole_tried_at < WHOLE_AGAIN:
            return False
        return progress.is_held or not timedelta() <= now - progress.whole_at < WHOLE_EVERY

    def _spent_on(self, now: datetime) -> int:
        return self.spent if self.day == now.astimezone(UTC).date() else 0

    @classmethod
    def kept_in(cls, notes: Notes) -> "Health":
        return _STORED.validate_python(notes.noted(_NOTE) or {})

    def keep_in(self, store: Store) -> None:
        store.note(_NOTE, _STORED.dump_python(self, mode="json"))


_STORED = TypeAdapter(Health)
