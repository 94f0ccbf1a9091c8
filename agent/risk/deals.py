"""Deals as they stood on a day. What could not have been known then is left empty."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from agent.crm.database import Cell
from agent.risk.source import Source, to_day, to_number, to_text

_CHANGING = ("stage", "amount", "expected_close_on", "next_step")


class Row(NamedTuple):
    """An opportunity as the CRM has it now."""

    id: Cell
    name: Cell
    customer_id: Cell
    owner_id: Cell
    product: Cell
    status: Cell
    opened_on: Cell
    closed_on: Cell
    stage: Cell
    amount: Cell
    expected_close_on: Cell
    next_step: Cell
    last_activity_on: Cell


class Change(NamedTuple):
    id: str
    day: date
    field: str
    old: Cell
    new: Cell


@dataclass(slots=True)
class Deal:
    id: str
    name: str
    customer_id: str | None
    owner_id: str | None
    status: str
    opened_on: date | None
    stage: str | None
    amount: float | None
    estimated: bool  # the amount is the product's list price
    expected_close_on: date | None
    next_step: str | None
    changes: Sequence[Change]  # oldest first
    last_activity_on: date | None = None  # of any kind, so it is no call

    def age(self, day: date) -> int | None:
        return (day - self.opened_on).days if self.opened_on else None


def was_open(source: Source) -> str:
    """The SQL condition for deals open on the source's day."""
    if source.replayed:
        condition = "o.opened_on < :next_day AND (o.status = 'open' OR o.closed_on >= :next_day)"
    elif source.skips_undated:
        condition = "o.status = 'open' AND o.opened_on IS NOT NULL"
    else:
        condition = "o.status = 'open'"
    return condition + source.narrowed("o.customer_id")


def count_undated(source: Source) -> int:
    """The deals that a past day leaves out because nothing says when they were opened."""
    if not (source.skips_undated and source.has("opportunities")):
        return 0
    ((count,),) = source.read(
        f"""SELECT COUNT(*) AS deals FROM opportunities o WHERE o.opened_on IS NULL
        AND (o.status = 'open' OR o.closed_on >= :next_day){source.narrowed("o.customer_id")}"""
    )
    return int(count or 0)


class DealHistory:
    """The deals that meet a condition, with what it takes to rewind them."""

    def __init__(self, source: Source, condition: str, *, trust_amounts: bool, **parameters: date) -> None:
        readable = source.has("opportunities", "id", "status")
        columns = ", ".join(f"o.{column}" for column in Row._fields)
        sql = f"SELECT {columns} FROM opportunities o WHERE {condition}"
        self.rows = list(map(Row._make, source.read(sql, **parameters))) if readable else []
        self._tracked = source.tracked
        self._unknown = set(_CHANGING) - source.tracked if source.replayed else set()
        if trust_amounts:
            self._unknown.discard("amount")

        priced = source.has("products", "name", "list_price")
        prices = (
            source.read("SELECT name, MAX(list_price) AS list_price FROM products GROUP BY name")
            if priced
            else ()
        )
        self._prices = {name: to_number(price) for name, price in prices}

        self._changes: dict[Cell, list[Change]] = defaultdict(list)
        sql = f"""SELECT h.opportunity_id, h.id, h.changed_on, h.field, h.old_value, h.new_value
            FROM opportunity_changes h
            WHERE h.opportunity_id IN (SELECT o.id FROM opportunities o WHERE {condition})
            ORDER BY h.opportunity_id, h.changed_on, h.id"""
        for deal, change, on, field, old, new in (
            source.read(sql, **parameters) if readable and source.tracked else ()
        ):
            if day := to_day(on):
                self._changes[deal].append(Change(str(change), day, str(field), old, new))

    def distrust_closing_amounts(self) -> None:
        """Where no open deal has an amount, a closed one got its own only on closing."""
        still_open = [row for row in self.rows if row.status == "open"]
        if still_open and "amount" not in self._tracked and not any(row.amount for row in still_open):
            self._unknown.add("amount")

    def rewind(self, row: Row, day: date, status: str) -> Deal:
        """The deal at the end of a day on which it had this status."""
        deal_id, product = row.id, row.product
        changes: Sequence[Change] = self._changes.get(deal_id, ())
        values: tuple[Cell, ...] = row.stage, row.amount, row.expected_close_on, row.next_step
        if self._unknown or status != row.status or (changes and changes[-1].day > day):
            values = self._values_on(row, changes, day, status)
            changes = [change for change in changes if change.day <= day]
        stage, amount, expected_close_on, next_step = values

        # A CRM puts 0 for an amount that nobody has given, and often for a deal that was lost.
        stated = to_number(amount) or None
        estimate = self._prices.get(product) if stated is None and status != "won" else None
        active_on = to_day(row.last_activity_on)
        return Deal(
            str(deal_id),
            str(row.name or (f"{product} ({deal_id})" if product else deal_id)),
            to_text(row.customer_id),
            to_text(row.owner_id),
            status,
            to_day(row.opened_on),
            to_text(stage),
            stated or estimate,
            estimate is not None,
            to_day(expected_close_on),
            to_text(next_step),
            changes,
            active_on if active_on and active_on <= day else None,
        )

    def _values_on(self, row: Row, changes: Sequence[Change], day: date, status: str) -> tuple[Cell, ...]:
        values: dict[str, Cell] = {field: getattr(row, field) for field in _CHANGING}
        unknown = self._unknown if status == "open" else ()
        if status != row.status:
            # Closing a deal overwrites its stage and may zero its amount, with or without a line of history.
            values["stage"] = None
            values |= {change.field: change.new for change in changes if change.day <= day}
        values |= {change.field: change.old for change in reversed(changes) if change.day > day}
        return tuple(None if field in unknown else values[field] for field in _CHANGING)
