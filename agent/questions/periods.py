"""Spans of days, as people name them in English and Chinese."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, TypeVar

from agent.intents.tokens import joined, words_of
from agent.text.dates import MONTH, month_named, months_after
from agent.text.numerals import NUMBER, ORDINAL, value_of

_DAY = timedelta(days=1)
_T = TypeVar("_T")


@dataclass(frozen=True)
class Period:
    start: date
    end: date  # the day after its last, so that it suits timestamps too

    @property
    def last(self) -> date:
        return self.end - _DAY


ALL_TIME = Period(date.min, date.max)

# Comparisons that name no period, such as "month over month", and the unit that each has by default.
STEPS_BACK = {
    "period_before": "month", "week_before": "week", "month_before": "month", "quarter_before": "quarter",
    "year_before": "year",
}  # fmt: skip


@dataclass(frozen=True)
class Calendar:
    today: date
    fiscal_year_starts: int = 1
    ahead: bool = False  # whether "March" is the coming one, not the latest
    near: date | None = None  # "March" is in this day's year, as when it follows "February 2017"
    years: Literal["usual", "fiscal", "calendar"] = "usual"  # usually fiscal only beside a quarter or a half

    def read(self, text: str) -> Period | None:
        """The period that the whole of `text` names."""
        return self.read_joined(joined(words_of(text)))

    def read_joined(self, text: str) -> Period | None:
        try:
            period = self._plain(text) or self._compound(text)
        except (ValueError, OverflowError):  # such as 30 February
            return None
        return period if period and period.start < period.end else None

    def readings(self, text: str) -> list[Period]:
        """Of `joined` text, the usual one first. Only a fiscal year makes more than one."""
        calendars = [self]
        if not _SAYS_WHICH_YEAR.search(text):
            calendars += [replace(self, years="calendar"), replace(self, years="fiscal")]
            calendars += [replace(self, fiscal_year_starts=1)] if _PART_OF_SOME_YEAR.search(text) else []
        return list(dict.fromkeys(filter(None, (each.read_joined(text) for each in calendars))))

    def is_in_doubt(self, text: str) -> bool:
        """Whether no reading is the likelier: companies differ on what "Q1 2027" is."""
        return bool(_PART_OF_A_YEAR.search(text) and self.readings(text)[1:])

    def shape(self, period: Period) -> str:
        """Which of year, quarter, month, day, fiscal year, fiscal quarter or range it is."""
        units = ("year", "fiscal year", "quarter", "month", "day")
        shape = next((unit for unit in units if self._around(period.start, unit) == period), "range")
        return "fiscal quarter" if shape == "quarter" and self.fiscal_year_starts > 1 else shape

    def fiscal_place(self, day: date) -> tuple[int, int]:
        """The year that its fiscal year is named for, and its quarter."""
        return self._around(day, "fiscal year").last.year, (day.month - self.fiscal_year_starts) % 12 // 3 + 1

    def before(self, period: Period, step: str) -> Period | None:
        """By one of STEPS_BACK. None where they do not go together, as a quarter and "month over month"."""
        if step == "year_before":
            last = months_after(period.last, -12)
            end = months_after(period.end, -12) if period.end.day == 1 else last + _DAY  # a whole February
            return Period(months_after(period.start, -12), end) if end <= period.start else None
        units = (*_DAYS, *_MONTHS) if step == "period_before" else (STEPS_BACK[step],)
        whole = (unit for unit in units if self._around(period.start, unit) == period)
        return next((self._around(period.start, unit, -1) for unit in whole), None)

    def _plain(self, text: str) -> Period | None:
        if _ANY_RULE.fullmatch(text):
            for pattern, rule in _RULES:
                if found := pattern.fullmatch(text):
                    return rule(self, *found.groups())
        return None

    def _compound(self, text: str) -> Period | None:
        for pattern in (_SINCE, _SO_FAR):
            found = pattern.fullmatch(text)
            if found and (period := replace(self, ahead=False)._plain(found[found.lastindex or 0])):
                end = self.today + _DAY
                return Period(period.start, end if pattern is _SINCE else min(end, period.end))
        if found := _UNTIL_THE_END.fullmatch(text):
            named = found[found.lastindex or 0]
            coming = replace(self, ahead=True, near=None)
            period = coming._relative("this", named) if named in _UNITS else coming._plain(named)
            return period and Period(self.today, period.end)
        found = _RANGE.fullmatch(text)
        return self._range(*filter(None, found.groups())) if found else None

    def _range(self, since: str, until: str) -> Period | None:
        """A year that is given on one side holds for both."""
        first, last = self._plain(since), self._plain(until)
        if not first or not last or ALL_TIME in (first, last):
            return None
        if _NAMES_A_YEAR.search(until):
            first = replace(self, near=last.start)._plain(since) or first
        else:
            last = replace(self, near=first.start)._plain(until) or last
            if last.end <= first.start:  # November to January
                last = replace(self, near=months_after(first.start, 12))._plain(until) or last
        return Period(first.start, last.end)

    def _around(self, day: date, unit: str, step: int = 0) -> Period:
        """The week, month, quarter or year that holds the day, or one some steps from it."""
        if unit in _DAYS:
            start = day - timedelta(day.weekday() if unit == "week" else 0) + timedelta(step * _DAYS[unit])
            return Period(start, start + timedelta(_DAYS[unit]))
        first = self.fiscal_year_starts if unit in ("quarter", "half", "fiscal year") else 1
        start = months_after(day.replace(day=1), step * _MONTHS[unit] - (day.month - first) % _MONTHS[unit])
        return Period(start, months_after(start, _MONTHS[unit]))

    def _relative(self, step: str, unit: str) -> Period:
        meant = "fiscal year" if (_UNITS[unit], self.years) == ("year", "fiscal") else _UNITS[unit]
        return self._around(self.today, meant, _STEPS[step])

    def _to_date(self, unit: str) -> Period:
        return Period(self._relative("this", unit).start, self.today + _DAY)

    def _unshifted(self, text: str) -> Period | None:
        return replace(self, fiscal_year_starts=1)._plain(text)

    def _rolling(self, direction: str, numeral: str | None, named: str) -> Period:
        """Today is one of the days. Quarters are whole ones, before or after this one."""
        unit, count = _UNITS[named], value_of(numeral) if numeral else 1
        forward = direction in ("next", "coming", "未来", "接下来", "今后")
        if unit == "quarter":
            first, last = (1, count) if forward else (-count, -1)
            return Period(
                self._around(self.today, unit, first).start, self._around(self.today, unit, last).end
            )
        count = count if forward else -count
        if unit in _DAYS:
            other = self.today + timedelta(count * _DAYS[unit])
        else:
            other = months_after(self.today, count * _MONTHS[unit])
        return Period(self.today, other) if forward else Period(other + _DAY, self.today + _DAY)

    def _part(self, unit: str, number: int, year: str | None) -> Period:
        """Such as month 3 or quarter 2, of a year that may have gone unsaid."""
        if not 1 <= number <= 12 // _MONTHS[unit]:
            raise ValueError(number)
        whole, first = ("year", 1) if unit == "month" else ("fiscal year", self.fiscal_year_starts)

        def of(year: int) -> Period:
            return self._around(date(year, first, 1), unit, number - 1)

        current = self._around(self.near or self.today, whole).start.year
        if year and self.years == "calendar":
            wanted = int(year) if year[0].isdigit() else self.today.year + _STEPS[year.split()[0]]
            return of(wanted if of(wanted).start.year == wanted else wanted - 1)
        if year and year[0].isdigit():
            return of(int(year) if unit == "month" else self._fiscal_year(year).start.year)
        if year:
            return of(self._around(self.today, whole).start.year + _STEPS[year.split()[0]])
        if self.near:
            return of(current)
        if self.ahead:
            return of(current if of(current).end > self.today else current + 1)
        return of(current if of(current).start <= self.today else current - 1)

    def _fiscal_year(self, named: str) -> Period:
        """It is named for the year that it ends in, as in imported quotas."""
        return self._around(date(int(named) + 2000 * (len(named) == 2), 1, 1), "fiscal year")

    def _day(self, year: str | None, month: int, day: str) -> Period:
        return self._around(self._part("month", month, year).start.replace(day=value_of(day)), "day")

    def _last_named(self, month: str) -> Period:
        """Said in March, "last March" is a year ago."""
        before = self.today.replace(day=1) - _DAY
        return Calendar(before)._part("month", month_named(month), None)

    def _next_named(self, month: str) -> Period:
        after = self._relative("next", "month").start
        return Calendar(after, ahead=True)._part("month", month_named(month), None)

    def _first_quarters(self, year: str | None, count: str) -> Period:
        last = self._part("quarter", value_of(count), year)
        return Period(self._around(last.start, "fiscal year").start, last.end)


def _meanings(phrases: dict[_T, str]) -> dict[str, _T]:
    return {phrase: meaning for meaning, listed in phrases.items() for phrase in listed.split("|")}


_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12, "fiscal year": 12}
_UNITS = _meanings({
    "day": "day|天|日", "week": "week|周|星期|礼拜", "month": "month|月|mtd",
    "quarter": "quarter|fiscal quarter|financial quarter|qtr|q|季度|季|财季|qtd", "half": "half",
    "year": "year|年|年度|ytd", "fiscal year": "fiscal year|financial year|fy|财年|fytd|fiscal ytd",
})  # fmt: skip
_STEPS = _meanings({
    -2: "上上|前", -1: "last|previous|prior|上|上一|去|昨", 0: "this|current|the|本|这|这一|当|今",
    1: "next|下|下一|明", 2: "下下",
})  # fmt: skip

_UNIT = "(week|month|(?:fiscal |financial )?(?:quarter|year)|qtr|q|half|fy)"
_LENGTH = "(day|week|month|quarter|year)"
_OVER = "(?:over |within )?"
_FROM_NOW = "(最近|近|过去|未来|接下来|今后)的?"
_YEAR = r"(?:19[89]|20[0-9])[0-9]"
_FISCAL = "(?:fy|fiscal|fiscal year)"
_FISCAL_YEAR = f"(?:{_YEAR}|(?:(?<=fy )|(?<=fiscal ))[0-9]{{2}}|[0-9]{{2}}(?=财年))"
_OF_YEAR = rf"(?: (?:of |in )?({_YEAR}|(?:this|last|next) year))?"
_OF_FISCAL_YEAR = (
    rf"(?: (?:of |in )?(?:{_FISCAL} )?({_FISCAL_YEAR}|(?:this|last|next) (?:year|fiscal year|fy)))?"
)
_IN_YEAR = rf"(?:({_YEAR}|[今去明前本])年度?的?)?"
_IN_FISCAL_YEAR = rf"(?:(?:fy )?({_FISCAL_YEAR}|[今去明前本上下这])(?:年度?|个?财年|(?<=[0-9]))的?)?"
_MONTH = f"({MONTH})"
_NTH = r"([0-9]{1,2})(?: (?:st|nd|rd|th))?"

_Rule = Callable[..., Period | None]
_WRITTEN: dict[str, _Rule] = {
    "all time|of all time|ever|有史以来|历史上?|全部时间": lambda c: ALL_TIME,
    "today": lambda c: c._around(c.today, "day"),
    "yesterday": lambda c: c._around(c.today, "day", -1),
    "tomorrow|tmrw|tmr": lambda c: c._around(c.today, "day", 1),
    "([今昨明前])(天|日)": Calendar._relative,
    "全年|(?:the )?(?:full|whole) year": lambda c: c._relative("this", "year"),
    "([今去明前])(年)度?(?:全年)?": Calendar._relative,
    f"{_OVER}(?:the )?(last|past|previous|next|coming) ({NUMBER}) {_LENGTH}s?": Calendar._rolling,
    f"{_OVER}(?:the (?=last)|the |this |(?=past))(last|past)() (week|month|year)": Calendar._rolling,
    f"{_FROM_NOW}({NUMBER})个?(天|日|周|星期|月|季度|年)(?:以?内|以?来)?": Calendar._rolling,
    f"{_FROM_NOW}半年(?:以?内|以?来)?": lambda c, way: c._rolling(way, "6", "month"),
    f"(?:the )?(this|current|last|previous|prior|next) {_UNIT}": Calendar._relative,
    f"(?:for|of|in) (the) {_UNIT}": Calendar._relative,
    "(上上|下下|上一?|下一?|这一?|本|当)个?(周|星期|礼拜|月|季度|季|年度|年|财年|财季)份?内?": (
        Calendar._relative
    ),
    "当前(季度|财年|财季)": lambda c, unit: c._relative("this", unit),
    "(?:the )?(this|current|last|previous|next) calendar (quarter|year)": lambda c, step, unit: c._unshifted(
        f"{step} {unit}"
    ),
    "([本这上下])个?自然(季度|年)": lambda c, step, unit: c._unshifted(step + unit),
    "(?:calendar |cy |自然年)(.+)": Calendar._unshifted,
    f"{_UNIT} to date": Calendar._to_date,
    "(ytd|qtd|mtd|fytd|fiscal ytd)": Calendar._to_date,
    "(年|月|季度?)初(?:至今|以来|到现在)": Calendar._to_date,
    f"(?:the year |year )?({_YEAR})(?:年度?(?:全年)?)?": lambda c, y: c._around(date(int(y), 1, 1), "year"),
    f"{_FISCAL} ({_FISCAL_YEAR})|({_FISCAL_YEAR})财年": lambda c, y, z: c._fiscal_year(y or z),
    f"(?:fiscal )?([qh]) ([1-4]){_OF_FISCAL_YEAR}": lambda c, u, n, y: c._part(
        "quarter" if u == "q" else "half", int(n), y
    ),
    f"(?:{_FISCAL} )?({_FISCAL_YEAR}) ([qh]) ([1-4])": lambda c, y, u, n: c._part(
        "quarter" if u == "q" else "half", int(n), y
    ),
    f"({ORDINAL}) (?:fiscal )?(quarter|half)(?: of the year)?{_OF_FISCAL_YEAR}": lambda c, n, unit, y: (
        c._part(unit, value_of(n), y)
    ),
    f"last quarter of ({_YEAR})": lambda c, y: c._part("quarter", 4, y),
    f"{_IN_FISCAL_YEAR}(?:第?([1-4一二三四])财?季度?|第([1-4一二三四])个季度|q ([1-4]))": lambda c, y, *n: (
        c._part("quarter", value_of(next(filter(None, n))), y)
    ),
    f"{_IN_FISCAL_YEAR}前([23两三])个?季度": Calendar._first_quarters,
    f"{_IN_FISCAL_YEAR}([上下])半年": lambda c, y, half: c._part("half", 1 if half == "上" else 2, y),
    f"(?:in |for |during |about |and )?{_MONTH}{_OF_YEAR}": lambda c, m, y: c._part(
        "month", month_named(m), y
    ),
    f"last {_MONTH}": Calendar._last_named,
    f"next {_MONTH}": Calendar._next_named,
    f"this {_MONTH}": lambda c, m: c._part("month", month_named(m), None if c.ahead else "this"),
    f"{_IN_YEAR}({NUMBER})月份?": lambda c, y, m: c._part("month", value_of(m), y),
    f"({_YEAR})[-/.]([0-9]+)": lambda c, y, m: c._part("month", int(m), y),
    f"({_YEAR})[-/.]([0-9]+)[-/.]([0-9]+)": lambda c, y, m, d: c._day(y, int(m), d),
    f"{_NTH} (?:of )?{_MONTH}{_OF_YEAR}": lambda c, d, m, y: c._day(y, month_named(m), d),
    f"{_MONTH} {_NTH}{_OF_YEAR}": lambda c, m, d, y: c._day(y, month_named(m), d),
    f"{_IN_YEAR}({NUMBER})月({NUMBER})[日号]": lambda c, y, m, d: c._day(y, value_of(m), d),
}
_RULES = [(re.compile(pattern), rule) for pattern, rule in _WRITTEN.items()]
_ANY_RULE = re.compile("|".join(f"(?:{pattern})" for pattern in _WRITTEN))

_NAMES_A_YEAR = re.compile(f"{_YEAR}|year|年")
_SAYS_WHICH_YEAR = re.compile("fy|fiscal|financial|calendar|cy |财|自然")
_PART = "(?:(?<![a-z])[qh] [1-4]|quarter|half|季|半年)"
_PART_OF_A_YEAR = re.compile(f"{_PART}.*{_YEAR}|{_YEAR}.*{_PART}")
_PART_OF_SOME_YEAR = re.compile(f"(?=.*{_PART}).*(?:{_YEAR}|year|年)")
_UNTIL_THE_END = re.compile(
    "(?:(?:by|before) (?:the )?end|(?:the )?rest) of (?:the )?(.+)|(?:by|before) (.+) end"
    "|(.+?)[底末](?:之|以)?前"
)
_SINCE = re.compile("since (.+)|from (.+) on(?:wards?)?|[自从]*(.+?)(?:以来|至今|到现在|起|开始)")
_SO_FAR = re.compile("(.+) (?:so far|to date)|so far (?:in )?(.+)|(.+?)(?:到目前为止|截至目前|迄今)")
_RANGE = re.compile(
    "(?:from )?(.+) (?:to|through|until|till) (.+)|between (.+) and (.+)|从?(.+)[到至](.+?)(?:之间|期间)?"
)
