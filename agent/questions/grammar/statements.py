"""The SQL of a combination. Every join is to one row, so nothing is counted twice."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from agent.crm.catalog import Catalog
from agent.crm.guard import Parameter
from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Field, quoted
from agent.questions.grammar.expressions import ALIASES, name_of, sql_of, tested
from agent.questions.grammar.figures import NAMES_TAKEN, Figures, amount_of, figures_of

_STATUSES = {
    "open": "o.status = 'open'",
    "won": "o.status = 'won'",
    "lost": "o.status = 'lost'",
    "closed": "o.status IN ('won', 'lost')",
    "open_or_won": "o.status IN ('open', 'won')",
}
_MANAGER = "people AS m ON m.id = CASE WHEN p.role = 'manager' THEN p.id ELSE p.manager_id END"
_FISCAL_YEAR = (
    "EXTRACT(YEAR FROM {day}) + CASE WHEN :fiscal_year_starts BETWEEN 2 AND EXTRACT(MONTH FROM {day}) "
    "THEN 1 ELSE 0 END"
)
_MONTHS_IN = "(EXTRACT(MONTH FROM {day}) + 12 - :fiscal_year_starts) % 12"
_QUARTER = "CASE " + " ".join(f"WHEN {_MONTHS_IN} < {3 * n} THEN 'Q{n}'" for n in (1, 2, 3, 4)) + " END"


@dataclass(frozen=True)
class Statements:
    it: Combination
    catalog: Catalog

    @cached_property
    def figures(self) -> Figures:
        field = self.it.field if self.it.field and self.it.field.is_number else None
        value = (name_of(field), sql_of(field)) if field else None
        return figures_of(self.it, value, self._price)

    @property
    def date(self) -> Field | None:
        """The one that a period tests."""
        it = self.it
        if it.dated or it.table != c.DEALS:
            return it.dated
        return (
            c.EXPECTED
            if it.status == "open"
            else c.CLOSE_DATE
            if it.is_mixed and it.status != "closed"
            else c.CLOSED
        )

    @property
    def rows(self) -> str:
        if self.it.groups:
            return self._grouped()
        return self._listed() if self.it.measure == "list" else self._select(self.figures.totals)

    @property
    def totals(self) -> str | None:
        it, columns = self.it, dict(self.figures.totals)
        if not columns or not (it.groups or it.measure == "list"):
            return None
        for group in (
            it.groups[:1] if self._drops_the_empty else [each for each in it.groups if self._key(each)[1]][:1]
        ):
            columns["no_group"] = f"COUNT(*) - COUNT({self._key(group)[0]})"
        return self._select(columns)

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: value for _, each in self._conditions() for name, value in each.items()}

    def _listed(self) -> str:
        it, columns = self.it, dict[str, str]()
        if it.table == c.CUSTOMERS:
            columns = {"customer_id": "c.id", "customer": "c.name", **self._kept(c.INDUSTRY)}
        else:
            columns = {"opportunity_id": "o.id", "deal": "o.name", "customer": "c.name"}
            if not self.catalog.has(c.CUSTOMERS, "id", "name") or not self.catalog.has(
                c.DEALS, "customer_id"
            ):
                del columns["customer"]
            columns |= self._kept(c.PRODUCT) if it.dated != c.EXPECTED else {}
            columns |= self._kept(c.STAGE) if it.status not in ("won", "lost") else {}
            columns["amount"] = amount_of(it)
        varying = (
            each.field
            for each in it.conditions
            if each.test != "empty" and each[1:3] != ("is", each.values[:1])
        )
        columns |= self._kept(
            *filter(None, (it.field, it.dated)), *(each for each in varying if each != c.AMOUNT)
        )
        if it.table == c.DEALS:
            if it.status == "open" and it.dated != c.EXPECTED and self._price:
                columns["estimate"] = f"CASE WHEN o.amount IS NULL THEN {self._price} END"
            columns |= {"status": "o.status"} if it.is_mixed and it.order else {}
            if it.order == "oldest":
                columns["opened_on"] = "o.opened_on"
            elif it.status == "all" and not it.dated and (expected := self._kept(c.EXPECTED)):
                columns |= {
                    name: f"CASE WHEN o.status = 'open' THEN {sql} END" for name, sql in expected.items()
                }
                columns |= self._kept(c.CLOSED)
            elif it.status in ("open", "won", "lost", "closed"):
                columns |= self._kept(c.EXPECTED if it.status == "open" else c.CLOSED)
        key, order = self._sorted_by()
        tests = [f"{key} IS NOT NULL"] if it.order and key else []
        return self._select(columns, *tests, ending=f"\nORDER BY {order}" + " LIMIT :count" * bool(it.order))

    def _sorted_by(self) -> tuple[str | None, str]:
        """What a deal needs to have a place in a ranking, and the order."""
        it, last = self.it, "c.name, c.id" if self.it.table == c.CUSTOMERS else "o.id"
        worth = f"COALESCE(o.amount, {self._price})" if it.status == "open" and self._price else amount_of(it)
        if it.order == "top" and it.status == "open" and not it.field:
            return None, f"COALESCE({worth}, 0) DESC, o.id"
        if it.order in ("top", "bottom"):
            value = sql_of(it.field) if it.field else worth
            return value, f"{value}{' DESC' * (it.order == 'top')}, {last}"
        if it.order:
            return (
                ("o.opened_on", "o.opened_on, o.id")
                if it.order == "oldest"
                else ("o.closed_on", "o.closed_on DESC, o.id")
            )
        if it.dated or it.overdue:
            return None, f"{sql_of(it.dated or c.EXPECTED)}{' DESC' * (it.dated == c.OPENED)}, {last}"
        if it.table == c.CUSTOMERS:
            return None, last
        if it.status == "open":
            return None, f"COALESCE({worth}, 0) DESC, o.id"
        open_first = "CASE WHEN o.status = 'open' THEN 0 ELSE 1 END, " * (it.status == "all")
        return None, f"{open_first}o.closed_on DESC, o.id"

    def _grouped(self) -> str:
        it, figures, columns = self.it, self.figures, dict[str, str]()
        if it.groups == (c.REP,) and it.status == "won" and it.measure in ("total", "count"):
            columns["place"] = f"RANK() OVER (ORDER BY {figures.rank[0]} DESC)"
        first = len(columns) + 1
        for group in it.groups:
            columns |= self._naming(group)
        places = [str(place) for place in range(first, len(columns) + 1)]
        keys = [self._key(group)[0] for group in it.groups]
        order = [f"CASE WHEN COUNT({key}) = 0 THEN 1 ELSE 0 END" for key in keys[:1]]
        if it.order or not (
            it.groups[1:] or it.is_over_time or it.groups[0].is_number or it.groups == (c.STAGE,)
        ):
            order += [f"{rank}{' DESC' * (it.order != 'bottom')}" for rank in figures.rank]
        order += [
            place
            for place, name in zip(places, list(columns)[first - 1 :], strict=True)
            if not name.endswith("_id")
        ]
        tests = [f"{keys[0]} IS NOT NULL"] * self._drops_the_empty
        limit = " LIMIT :count" * (len(it.groups) == 1 and bool(it.order or not it.is_over_time))
        ending = f"\nGROUP BY {', '.join(places)} ORDER BY {', '.join(order)}{limit}"
        return self._select(columns | figures.rows, *tests, ending=ending)

    @property
    def _drops_the_empty(self) -> bool:
        """What has no customer is not the top customer."""
        return bool(self.it.groups and self.it.order)

    def _key(self, group: Field) -> tuple[str, bool]:
        """What is NULL for the empty group, and whether that group's cell stays so."""
        if group in c.TIMES:
            assert self.date, "customers are split over time only by a date of theirs"
            return sql_of(self.date), True
        if not group.table:
            return {c.REP: "p.name", c.CUSTOMER: "c.name"}.get(
                group, "COALESCE(p.team, m.team, m.name)"
            ), False
        return (f"NULLIF({sql_of(group)}, '')" if group.type == "text" else sql_of(group)), group.is_number

    def _naming(self, group: Field) -> dict[str, str]:
        key, stays_empty = self._key(group)
        if group == c.QUARTER:
            return {"year": _FISCAL_YEAR.format(day=key), "quarter": _QUARTER.format(day=key)}
        if group in c.TIMES:
            return (
                {"month": f"STRFTIME('%Y-%m', {key})"}
                if group == c.MONTH
                else {"year": f"EXTRACT(YEAR FROM {key})"}
            )
        if group.type == "boolean":
            key = f"CASE WHEN {key} THEN :yes WHEN NOT {key} THEN :no END"
        ids = {
            c.REP: {"owner_id": f"{ALIASES[self.it.table]}.owner_id"},
            c.CUSTOMER: {"customer_id": "o.customer_id"},
        }
        return ids.get(group, {}) | {name_of(group): key if stays_empty else f"COALESCE({key}, :none)"}

    def _select(self, columns: Mapping[str, str], *more: str, ending: str = "") -> str:
        it = self.it
        listed = ", ".join(
            sql if sql.endswith(f".{name}") else f"{sql} AS {name if name in NAMES_TAKEN else quoted(name)}"
            for name, sql in columns.items()
        )
        tests = [_STATUSES[it.status]] if it.status in _STATUSES else []
        tests += ["o.expected_close_on < :today"] * it.overdue
        tests += [f"{sql_of(it.dated)} IS NOT NULL"] if it.dated else []
        tests += [*self.figures.tests, *(test for test, _ in self._conditions()), *more]
        where = " AND ".join([*tests, "{filters}"])
        dating = sql_of(self.date) if self.date else ""
        tables = " LEFT JOIN ".join(self._tables(f"{listed} {where} {dating} {ending}"))
        return f"SELECT {listed}\nFROM {tables}\nWHERE {where}{ending}"

    def _tables(self, sql: str) -> Iterator[str]:
        used, own = set(re.findall(r"\b([cpml])\.", sql)), ALIASES[self.it.table]
        yield f"{self.it.table} AS {own}"
        yield from ["customers AS c ON c.id = o.customer_id"] * ("c" in used - {own})
        yield from [f"people AS p ON p.id = {own}.owner_id"] * ("p" in used)
        yield from [_MANAGER] * ("m" in used)
        yield from ["{list_prices} AS l ON l.name = o.product"] * ("l" in used)

    def _conditions(self) -> Iterator[tuple[str, dict[str, Parameter]]]:
        return (tested(each, f"value_{at}") for at, each in enumerate(self.it.conditions))

    def _kept(self, *fields: Field) -> dict[str, str]:
        kept = (each for each in fields if each == c.CLOSE_DATE or self.catalog.has(each.table, each.column))
        return {name_of(each): sql_of(each) for each in kept}

    @cached_property
    def _price(self) -> str | None:
        return "l.list_price" if self.catalog.has(c.DEALS, "product") else None
