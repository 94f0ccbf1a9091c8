"""What a customer may read of our records. Whatever is not named here never reaches a text for them."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from agent.abilities.calls.reader import Among, Call, latest_calls, lines_of
from agent.abilities.calls.transcript import Line
from agent.conversation.artifact import Letter
from agent.core.errors import InputRefused
from agent.crm.lookup import Lookup

MOST_ROWS = 40
LONGEST_CALL = 40_000  # characters
RECENT_CALLS = 20  # among which one with the customer's own words is looked for

_ORDERS = ("id", "product", "quantity", "amount", "status", "ordered_on", "delivered_on")

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Readable:
    """No deal's name, amount or stage, and no summary, next step, task, score or risk: they are ours."""

    customer: str = ""
    contacts: Rows = field(default_factory=list)
    orders: Rows = field(default_factory=list)
    price_list: Rows = field(default_factory=list)
    call: Call | None = None
    said: tuple[Line, ...] = ()
    is_cut: bool = False

    def facts(self) -> dict[str, object]:
        said = [[line.speaker, line.side, line.text] for line in self.said]
        return {
            "customer": self.customer,
            "contacts": self.contacts,
            "orders": self.orders,
            "price_list": self.price_list,
            "call": self.call and {"day": self.call.day, "said": said},
        }


def readable_by(letter: Letter, lookup: Lookup) -> Readable:
    """With all of their contacts and the latest call that they spoke on, unless one is named."""
    customer_id, call_id = letter.customer_id, letter.call_id
    if not customer_id:
        return Readable()
    only = {"id": letter.contact_id} if letter.contact_id else {}
    found = _rows(lookup, "customers", ("name",), "name", id=customer_id)
    if not found:
        raise InputRefused("No customer visible here has that id. Call find_customer.")
    call, said = _heard(customer_id, lookup, call_id)
    if call_id and not call:
        raise InputRefused(
            "That is no call with a transcript in which this customer spoke. Leave out `call_id`."
        )
    kept = _last(said, LONGEST_CALL)
    return Readable(
        str(found[0]["name"]),
        _rows(lookup, "contacts", ("name", "title"), "name", customer_id=customer_id, **only),
        _rows(lookup, "orders", _ORDERS, "ordered_on DESC", customer_id=customer_id),
        _rows(lookup, "products", ("name", "list_price"), "name"),
        call,
        kept,
        len(kept) < len(said),
    )


def _rows(lookup: Lookup, table: str, columns: tuple[str, ...], order: str, **equal: str) -> Rows:
    kept = [each for each in columns if lookup.has(table, each)]
    if not (kept and lookup.has(table, *equal)):
        return []
    conditions = " AND ".join(f"CAST({column} AS TEXT) = :{column}" for column in equal)
    where = f" WHERE {conditions}" if equal else ""
    ordering = order if lookup.has(table, order.split()[0]) else "1"
    return lookup.rows(
        f"SELECT {', '.join(kept)} FROM {table}{where} ORDER BY {ordering} LIMIT {MOST_ROWS}", **equal
    )


def _heard(customer_id: str, lookup: Lookup, call_id: str) -> tuple[Call | None, list[Line]]:
    """From their first words to their last. Before and after, we may have been talking among ourselves."""
    if not (
        lookup.has("conversations", "id", "started_at", "customer_id")
        and lookup.has("transcripts", "conversation_id", "side", "text")
    ):
        return None, []
    for call in latest_calls(lookup, Among(call_id or None, customer_id), limit=RECENT_CALLS):
        lines = lines_of(lookup, [call])[call.id]
        if theirs := [place for place, line in enumerate(lines) if line.side == "customer"]:
            return call, lines[theirs[0] : theirs[-1] + 1]
    return None, []


def _last(lines: list[Line], characters: int) -> tuple[Line, ...]:
    """What was agreed comes at the end."""
    sizes = accumulate(len(line.text) for line in reversed(lines))
    return tuple(lines[len(lines) - sum(size <= characters for size in sizes) :])
