"""`customer_risk`: the assessment as a table, worked out only when a query names it."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from datetime import date
from operator import attrgetter
from typing import Self

from agent.core.errors import InputRefused, QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog, Column
from agent.crm.database import Cell
from agent.crm.field_catalog import FieldCatalog
from agent.crm.guard import Parameter
from agent.crm.guard.computed import ComputedTable, Row
from agent.crm.query_cache import Kept
from agent.crm.reader import Crm
from agent.risk.assessment import Assessment, CustomerRisk, assess
from agent.risk.settings import RiskSettings
from agent.risk.words import Wording

TABLE = "customer_risk"

_Rows = Callable[[Scope, date, Sequence[str]], Iterator[Row]]

_DESCRIPTION = (
    "Each customer's risk today, computed from the visible records. At risk is level <> 'low'; "
    "worst first is ORDER BY place. To answer in Chinese, select the _zh columns"
)
_COLUMNS = {
    "customer": Column(description="its name"),
    "place": Column(type="integer", description="1 is the worst"),
    "level": Column(values=("high", "medium", "low")),
    "score": Column(type="number", description="0 to 1"),
    "priority": Column(type="number", description="the money at stake that can still be saved"),
    "amount": Column(type="number", description="of open deals, the long-dead ones left out"),
    "estimated": Column(type="number", description="the part of amount that is list prices"),
    "signals": Column(description="such as 'gone_quiet, amount_cut'"),
    "reasons": Column(),
    "next_step": Column(),
    "last_contact": Column(type="date"),
    "owners": Column(description="names"),
    "stale": Column(type="boolean", description="the data is old, so risks may be missing: say so"),
    "level_zh": Column(),
    "reasons_zh": Column(),
    "next_step_zh": Column(),
}


class RiskCrm(Crm):
    """A CRM whose catalog also has `customer_risk`, if it has customers.

    `real_today` tells a past day, which is replayed, from a record misdated in the future.
    """

    def __init__(
        self,
        crm: Crm,
        settings: RiskSettings | None = None,
        real_today: Callable[[], date | None] = lambda: None,
    ) -> None:
        self.stored: Crm = crm.stored if isinstance(crm, RiskCrm) else crm  # only what the database holds
        if TABLE in crm.stated.tables:
            raise InputRefused(f"The catalog has a table {TABLE}, but that name is ours. Rename it.")
        self.stated, self.org = crm.stated, crm.org
        self.database, self.amendments = crm.database, crm.amendments
        self._guarded = Kept()
        self._worded: Kept[str] = Kept()
        self.risk_settings = settings or RiskSettings()
        self.real_today = real_today
        self.risk_table = self._table_of(
            lambda scope, day, columns: self._rows(self.assess(scope, day), scope, columns)
        )
        self._last: tuple[Catalog, ComputedTable | None, Catalog] | None = (
            None  # the first two make the third
        )

    @property
    def catalog(self) -> Catalog:
        stored, last = self.stored.catalog, self._last
        if not last or last[0] is not stored or last[1] is not self.risk_table:
            last = self._last = stored, self.risk_table, self._completed(stored)
        return last[2]

    @property
    def revision(self) -> str | None:
        return self.stored.revision

    def refresh(self) -> FieldCatalog:
        return self.stored.refresh()

    def assess(self, scope: Scope, day: date, customer_id: str | None = None) -> Assessment:
        today = self.real_today()
        return assess(self.stored, scope, day, self.risk_settings, customer_id=customer_id, today=today)

    def holding(self, assessment: Assessment, scope: Scope) -> Self:
        """For several queries over one assessment, which was made for this Scope."""

        def rows(asked_for: Scope, day: date, columns: Sequence[str]) -> Iterator[Row]:
            is_held = (asked_for, day) == (scope, assessment.day)
            return self._rows(assessment if is_held else self.assess(asked_for, day), asked_for, columns)

        return self._reading(rows)

    def worded(self, sql: str, scope: Scope, today: date, parameters: dict[str, Parameter]) -> str:
        """Our own SQL as people are shown it, checked but with nothing assessed."""

        def word() -> str:
            return self._reading(lambda *_: iter(())).check(sql, scope, today, "sqlite", parameters).asked

        return self._worded.get(
            sql, parameters, (self.refresh().revision, today), word
        )  # it is the same in every Scope

    def _reading(self, rows: _Rows) -> Self:
        crm = copy(self)
        crm.risk_table = self._table_of(rows)
        return crm

    def _completed(self, catalog: Catalog) -> Catalog:
        return catalog.with_tables({**catalog.tables, TABLE: self.risk_table}) if self.risk_table else catalog

    def _table_of(self, rows: _Rows) -> ComputedTable | None:
        catalog = self.stated
        if not catalog.has("customers", "id", "name"):
            return None
        return ComputedTable(
            description=_DESCRIPTION,
            key=("customer_id",),
            joins={"customer_id": "customers.id"},
            columns={"customer_id": Column(type=catalog.tables["customers"].columns["id"].type), **_COLUMNS},
            rows=rows,
        )

    def _rows(self, assessment: Assessment, scope: Scope, columns: Sequence[str]) -> Iterator[Row]:
        if assessment.customers and not assessment.on:
            raise QueryRefused(
                f"{TABLE} is unknown, since no risk signal can be checked on the visible records. "
                "That does not mean that nobody is at risk. Import deals, calls or orders."
            )
        currency = self.stored.organisation(scope.org).currency
        english, chinese = Wording("en", currency, escape=str), Wording("zh", currency, escape=str)
        # Only the columns that the query uses are worked out: wording every reason takes long.
        cells: dict[str, Callable[[CustomerRisk], Cell]] = {
            "customer_id": attrgetter("id"),
            "customer": attrgetter("name"),
            "level": attrgetter("level"),
            "score": attrgetter("score"),
            "priority": attrgetter("priority"),
            "amount": lambda each: None if each.unpriced and not each.amount else each.amount,
            "estimated": lambda each: each.estimated or None,
            "signals": lambda each: ", ".join(reason.signal for reason in each.reasons) or None,
            "reasons": lambda each: " ".join(map(english.reason, each.reasons)) or None,
            "next_step": lambda each: english.next_step(each) or None,
            "last_contact": lambda each: each.last_contact.isoformat() if each.last_contact else None,
            "owners": lambda each: ", ".join(each.owners.values()) or None,
            "stale": lambda _: int(assessment.stale),
            "level_zh": lambda each: chinese.level(each.level),
            "reasons_zh": lambda each: "".join(map(chinese.reason, each.reasons)) or None,
            "next_step_zh": lambda each: chinese.next_step(each) or None,
        }
        for place, customer in enumerate(assessment.customers, 1):
            yield [place if column == "place" else cells[column](customer) for column in columns]


def with_risk(crm: Crm) -> RiskCrm:
    """With the default settings, unless it has its own."""
    return crm if isinstance(crm, RiskCrm) else RiskCrm(crm)
