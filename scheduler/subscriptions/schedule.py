"""When a subscription is due, by the clock on its readers' wall."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

WEEKDAYS = frozenset(range(5))
EVERY_DAY = frozenset(range(7))

_NOON = time(12)
_LEAST_GRACE = timedelta(hours=2)
_LOOK_AHEAD_DAYS = 30


@dataclass(frozen=True)
class Schedule:
    at: time
    zone: str
    weekdays: frozenset[int] = WEEKDAYS  # Monday is 0
    country: str | None = None  # its working days replace `weekdays`: holidays out, make-up days in

    def runs_on(self, day: date) -> bool:
        return _is_working_day(self.country, day) if self.country else day.weekday() in self.weekdays

    def due(self, day: date) -> datetime:
        """A time that the clocks skip comes an hour later, and one that they repeat comes the first time."""
        return self._moment(day, self.at)

    def day_due(self, now: datetime, not_before: datetime) -> date | None:
        """The day whose run should have gone out by now, while it is still worth sending.

        That is until noon, or for two hours if that is longer.
        """
        today = self.day_of(now)
        for day in (today, today - timedelta(1)):
            if not_before <= self.due(day) <= now < self._too_late(day):
                return day if self.runs_on(day) else None
        return None

    def last_past(self, now: datetime, not_before: datetime) -> date | None:
        """The latest day of the past week whose run it is too late to send."""
        days = (self.day_of(now) - timedelta(back) for back in range(7))
        past = (day for day in days if not_before <= self.due(day) and self._too_late(day) <= now)
        return next(filter(self.runs_on, past), None)

    def next_after(self, now: datetime) -> datetime | None:
        days = (self.day_of(now) + timedelta(ahead) for ahead in range(_LOOK_AHEAD_DAYS))
        due = next((self.due(day) for day in days if self.runs_on(day) and self.due(day) > now), None)
        return due and due.astimezone(ZoneInfo(self.zone))

    def day_of(self, now: datetime) -> date:
        return now.astimezone(ZoneInfo(self.zone)).date()

    def calendar_is_unknown(self, day: date) -> bool:
        """China announces each year's days off and make-up days late in the year before."""
        return self.country == "CN" and not _has_make_up_days("CN", day.year)

    def _too_late(self, day: date) -> datetime:
        return max(self._moment(day, _NOON), self.due(day) + _LEAST_GRACE)

    def _moment(self, day: date, at: time) -> datetime:
        # In UTC, because Python compares two times of one zone by their wall clocks.
        return datetime.combine(day, at, ZoneInfo(self.zone)).astimezone(UTC)


def is_country(code: str) -> bool:
    import holidays

    return code in holidays.list_supported_countries()


@cache
def _is_working_day(country: str, day: date) -> bool:
    import holidays

    return holidays.country_holidays(country, years=day.year).is_working_day(day)


@cache
def _has_make_up_days(country: str, year: int) -> bool:
    import holidays

    return any(day.year == year for day in holidays.country_holidays(country, years=year).weekend_workdays)
