"""Finding orders in Scope: by id, by customer, or from what an answer showed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from agent.conversation.events import Answer
from agent.crm.database import Cell, Result
from agent.crm.guard import Parameter
from agent.crm.lookup import Lookup
from agent.risk.source import to_day

_COLUMNS = ("product", "quantity", "amount", "status", "ordered_on", "delivered_on")
_ID_COLUMN = re.compile(r"(?i)id|order([ _]?(id|no\.?|number|#))?|订单(号|编号|id)?|单号|编号")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Order:
    id: str
    customer: str | None
    product: str | None
    quantity: float | None
    amount: float | None
    status: str | None
    ordered_on: date | None
    delivered_on: date | None

    def shares(self, row: Sequence[Cell]) -> int:
        """How many of the row's values are this order's."""
        own = {self.customer, self.product, self.quantity, self.amount, self.status}
        own |= {day.isoformat() for day in (self.ordered_on, self.delivered_on) if day}
        return len((own - {None}) & {_day_in(cell) or cell for cell in row})


def with_ids(lookup: Lookup, ids: Sequence[str]) -> list[Order]:
    """In the order of the ids. People do not keep an id's case, so that counts only if it must."""
    found = _orders(lookup, "LOWER(CAST(orders.id AS TEXT)) IN (:ids)", ids=[*ids, *map(str.lower, ids)])
    by_id = {order.id.lower(): order for order in found} | {order.id: order for order in found}
    return list(dict.fromkeys(order for each in ids if (order := by_id.get(each) or by_id.get(each.lower()))))


def of_customer(lookup: Lookup, customer_id: str) -> list[Order]:
    """The latest first."""
    lookup.need("orders", "customer_id")
    return _orders(lookup, "orders.customer_id = :customer", customer=customer_id)


def shown_in(lookup: Lookup, answer: Answer) -> list[Order]:
    """They are read afresh, so one that has since changed or left the Scope is seen as it is now."""
    if "orders" in answer.follow_up:
        return with_ids(lookup, answer.follow_up["orders"])
    listings = [each for each in answer.listings if "orders" in each.result.tables and each.result.rows]
    for listing in reversed([each for each in listings if each.shown] or listings):
        if orders := _in_rows(lookup, listing.result):
            named = [each for each in orders if _is_named(each, answer.text)]
            return orders if listing.shown else named or orders
    return []


def _is_named(order: Order, text: str) -> bool:
    return not order.id.isdigit() and bool(re.search(rf"(?a)(?<!\w){re.escape(order.id)}(?!\w)", text))


def _in_rows(lookup: Lookup, result: Result) -> list[Order]:
    """A model's table often has no ids. Each row then stands for the orders that are most like it."""
    for at, column in enumerate(result.columns):
        if _ID_COLUMN.fullmatch(column):
            orders = with_ids(lookup, [str(row[at]) for row in result.rows])
            # A bare "id" beside other tables could be a customer's, and equal an order's by chance.
            is_certain = column.lower() != "id" or result.tables == ("orders",)
            if orders and (is_certain or all(any(map(order.shares, result.rows)) for order in orders)):
                return orders
    cells = list({cell for row in result.rows for cell in row if isinstance(cell, str)})
    days = list(filter(None, map(_day_in, cells)))
    clues = ["CAST(orders.id AS TEXT) IN (:cells)"]
    clues += [f"DATE(orders.{each}) IN (:days)" for each in _COLUMNS[-2:] if lookup.has("orders", each)]
    if "JOIN" in lookup.with_customer("orders"):
        clues.append("customers.name IN (:cells)")
    candidates = _orders(lookup, " OR ".join(clues), cells=cells, days=days)
    found: list[Order] = []
    for row in result.rows:
        likeness = {order: order.shares(row) + len(_COLUMNS) * (order.id in row) for order in candidates}
        most = max(likeness.values(), default=0)
        found += [order for order in candidates if most and likeness[order] == most]
    return list(dict.fromkeys(found))


def _day_in(cell: Cell) -> str | None:
    return cell[:10] if isinstance(cell, str) and _DAY.match(cell) else None


def _orders(lookup: Lookup, condition: str, **parameters: Parameter) -> list[Order]:
    lookup.need("orders", "id")
    columns = lookup.columns("orders", *_COLUMNS)
    latest = "orders.ordered_on DESC, " if lookup.has("orders", "ordered_on") else ""
    rows = lookup.rows(
        f"SELECT orders.id AS order_id, {columns}, {lookup.with_customer('orders')} "
        f"WHERE {condition} ORDER BY {latest}orders.id DESC",
        **parameters,
    )
    return [
        Order(
            str(row["order_id"]),
            row["customer"],
            row["product"],
            row["quantity"],
            row["amount"],
            None if row["status"] is None else str(row["status"]),
            to_day(row["ordered_on"]),
            to_day(row["delivered_on"]),
        )
        for row in rows
    ]
