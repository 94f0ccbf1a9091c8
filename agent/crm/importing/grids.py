"""Quotas are often a grid, with a row for each person and a column for each period."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agent.crm.importing.layout import split_header
from agent.crm.importing.periods import part_of_year, period_in
from agent.crm.importing.sheets import Row, Sheet
from agent.crm.importing.vocabulary import Unreadable, kinds, squash


@dataclass(frozen=True, kw_only=True)
class _Grid(Sheet):
    grid: Sheet
    periods: dict[int, str]  # by column

    def rows(self) -> Iterator[Row]:
        for number, cells in self.grid.rows():
            person = [cell for position, cell in enumerate(cells) if position not in self.periods]
            for position, period in self.periods.items():
                if cells[position]:
                    yield number, [*person, period, cells[position]]


def as_list(sheet: Sheet) -> Sheet:
    """A grid of quotas as a row for each person and period. Any other sheet as it is."""
    names = [split_header(header) for header in sheet.header]
    periods = {position: name for position, (name, _) in enumerate(names) if _is_period(name)}
    remarks = {names[position][1] for position in periods}
    others = [header for position, header in enumerate(sheet.header) if position not in periods]
    quotas = kinds()["quotas"]
    people = {*quotas.fields["owner"], *quotas.fields["owner_id"], *quotas.fields["owner_email"]}
    # The same grid could hold each period's sales, so its name must say that it is of quotas.
    called_so = any(word in squash(sheet.name) for word in quotas.called)
    if len(periods) < 2 or len(remarks) > 1 or not called_so or people.isdisjoint(map(squash, others)):
        return sheet
    header = [*others, "Period", f"Quota ({remarks.pop()})".removesuffix(" ()")]
    return _Grid(**vars(replace(sheet, header=header)), grid=sheet, periods=periods)


def _is_period(name: str) -> bool:
    """A column for the whole year, beside its quarters, is their sum."""
    try:
        first, last = period_in(name, 1)
    except Unreadable:
        return part_of_year(name) not in (None, (12, 1))
    return (last - first).days < 360
