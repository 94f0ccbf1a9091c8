"""Quotas are often a grid, with a row for each person and a column for each period."""

import re
from collections.abc import Iterator

from agent.crm.importing.layout import split_header
from agent.crm.importing.periods import part_of_year, period_in
from agent.crm.importing.sheets import Row, Sheet
from agent.crm.importing.vocabulary import Unreadable, kinds
from agent.text.terms import squash

# Not the year of a date such as 2026-12-24, nor of a span such as 2026/27.
_YEAR = re.compile(r"fy ?(?:20)?\d\d(?![\d/-])|(?<![\d/.-])20\d\d(?![-_/.年]?\d)(?:财年)?", re.IGNORECASE)


def as_list(sheet: Sheet) -> Sheet:
    """A grid of quotas as a row for each person and period. Any other sheet as it is."""
    names = [split_header(header) for header in sheet.header]
    lengths = {position: months for position, (name, _) in enumerate(names) if (months := _months_in(name))}
    # A column for a quarter, beside its months, is their sum.
    periods = {
        position: names[position][0] for position in lengths if lengths[position] == min(lengths.values())
    }
    remarks = {names[position][1] for position in periods}
    others = [position for position in range(len(names)) if position not in lengths]
    header = [sheet.header[position] for position in others]
    quotas = kinds()["quotas"]
    people = {*quotas.fields["owner"], *quotas.fields["owner_id"], *quotas.fields["owner_email"]}
    # The same grid could hold each period's sales, so its name or title must say that it is of quotas.
    titles = [text for text in (sheet.name, *sheet.captions) if _names_quotas(text)]
    if len(periods) < 2 or len(remarks) > 1 or not titles or people.isdisjoint(map(squash, header)):
        return sheet
    if set(quotas.fields["year"]).isdisjoint(map(squash, header)):
        periods = _in_year(periods, titles)
    header += ["Period", f"Quota ({remarks.pop()})".removesuffix(" ()")]

    def rows() -> Iterator[Row]:
        for number, cells in sheet.rows():
            person = [cells[position] for position in others]
            yield from ((number, [*person, period, cells[at]]) for at, period in periods.items() if cells[at])

    return sheet.reshaped(header, rows)


def _names_quotas(text: str) -> bool:
    return any(word in squash(text) for word in kinds()["quotas"].called)


def _in_year(periods: dict[int, str], titles: list[str]) -> dict[int, str]:
    """Q1 under the title "2026 quotas". Not where the periods may run into another calendar year."""
    parts = [part for name in periods.values() if (part := part_of_year(name))]
    years = {year for title in titles for year in _YEAR.findall(title)}
    if len(years) != 1 or len(parts) < len(periods) or parts != sorted(parts):
        return periods
    year = years.pop()  # as it is written, since FY27 is not the calendar's 2027
    if parts[0][0] == 1 and not year.isdigit():
        return periods
    return {position: f"{year} {name}" for position, name in periods.items()}


def _months_in(name: str) -> int | None:
    """Of a period shorter than a year. A column for the whole year is a sum."""
    try:
        first, last = period_in(name, 1)
        months = round((last - first).days / 30)
    except Unreadable:
        months, _ = part_of_year(name) or (12, 1)
    return months if months < 12 else None
