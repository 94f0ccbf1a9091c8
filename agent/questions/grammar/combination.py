"""What is asked of deals or customers, apart from whose they are and the period."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from agent.crm.catalog import Kind

DEALS, CUSTOMERS, PEOPLE = "opportunities", "customers", "people"

Status = Literal["open", "won", "lost", "closed", "open_or_won", "all"]
Measure = Literal["list", "count", "total", "average", "win_rate", "cycle", "weighted"]
Order = Literal["top", "bottom", "latest", "oldest"]
Test = Literal[
    "is", "not", "empty", "filled", "more", "at_least", "less", "at_most", "between",
    "before", "after", "during"
]  # fmt: skip


class Field(NamedTuple):
    table: str  # none for a grouping that is no one column, such as the month
    column: str
    type: Kind = "text"
    label: str = ""  # the company's word for it. Ours have one in each language
    unit: Literal["", "money", "percent", "score"] = ""
    qualified: bool = False  # its name alone means another table's field
    currency: str = ""  # if that is not the organisation's

    @property
    def is_number(self) -> bool:
        return self.type in ("integer", "number")

    @property
    def is_date(self) -> bool:
        return self.type in ("date", "timestamp")

    @property
    def adds_up(self) -> bool:
        return self.unit not in ("percent", "score")


REP, TEAM, CUSTOMER, MONTH, QUARTER, YEAR = (
    Field("", name) for name in ("rep", "team", "customer", "month", "quarter", "year")
)
TIMES = (MONTH, QUARTER, YEAR)
STAGE, PRODUCT, LOSS_REASON, NEXT_STEP = (
    Field(DEALS, name) for name in ("stage", "product", "loss_reason", "next_step")
)
REGION, INDUSTRY = Field(CUSTOMERS, "region"), Field(CUSTOMERS, "industry")
AMOUNT = Field(DEALS, "amount", "number", unit="money")
OPENED, EXPECTED, CLOSED = (
    Field(DEALS, name, "date") for name in ("opened_on", "expected_close_on", "closed_on")
)
CLOSE_DATE = Field(DEALS, "close_date", "date")  # expected while a deal is open, and then the actual one


class Condition(NamedTuple):
    field: Field
    test: Test
    values: tuple[Any, ...] = ()  # texts, truths, numbers or ISO days
    stored: tuple[str, ...] = ()  # the cells that hold those texts, in any spelling or among others


class Combination(NamedTuple):
    status: Status = "all"
    measure: Measure = "list"
    groups: tuple[Field, ...] = ()
    order: Order | None = None
    field: Field | None = None  # that is measured or shown, in place of the amount
    conditions: tuple[Condition, ...] = ()
    dated: Field | None = None  # that the period tests, in place of the status's own date
    overdue: bool = False
    table: str = DEALS

    def fields(self) -> Iterator[Field]:
        named = (*self.groups, self.field, self.dated, *(each.field for each in self.conditions))
        return (each for each in named if each and each.table and each != CLOSE_DATE)

    @property
    def is_mixed(self) -> bool:
        return self.table == DEALS and self.status in ("closed", "open_or_won", "all")

    @property
    def is_over_time(self) -> bool:
        return any(group in TIMES for group in self.groups)

    def changed(self, **changes: Any) -> "Combination":
        """In its one usual form, so that two wordings of a question are the same question."""
        it = self._replace(**changes)
        measure, groups, order, field = it.measure, it.groups, it.order, it.field
        is_measured = bool(field and field.is_number)
        if measure == "list" and groups:
            measure = "count" if it.is_mixed or it.table == CUSTOMERS else "total"
        if measure == "total" and field and not field.adds_up:
            measure = "average"
        if not (groups or is_measured) and measure in ("total", "count"):
            if it.status == "open" and not (it.dated or it.conditions or it.overdue):
                groups = (STAGE,)
            elif it.status == "won":
                measure = "total"
            elif it.status not in ("all", "open_or_won") or measure == "count" or it.dated == OPENED:
                measure = "list"
        if measure == "weighted" and not groups:
            groups = (STAGE,)
        if measure == "count" and groups == (STAGE,) and it.status == "open" and not order:
            measure = "total"
        is_cut = measure == "total" and not {CUSTOMER, PRODUCT}.isdisjoint(groups)
        if order == "top" and groups and not (is_cut or it.is_over_time or STAGE in groups):
            order = None  # they come highest first anyway
        dated = None if it.dated == EXPECTED and it.status == "open" and it.is_over_time else it.dated
        return it._replace(measure=measure, groups=groups, order=order, dated=dated)

    @property
    def key(self) -> str:
        return json.dumps(self, ensure_ascii=False)

    @classmethod
    def from_key(cls, key: str) -> "Combination":
        it = cls(*json.loads(key))
        return it._replace(
            groups=tuple(Field(*each) for each in it.groups),
            field=it.field and Field(*it.field),
            dated=it.dated and Field(*it.dated),
            conditions=tuple(
                Condition(Field(*field), test, tuple(values), tuple(stored))
                for field, test, values, stored in it.conditions
            ),
        )


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
