"""What a customer may read of ours. Whatever is not named here never reaches a text for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from agent.abilities.calls.reader import customers_part
from agent.abilities.knowledge.library import FOR_CUSTOMERS, Library
from agent.conversation.artifact import Letter
from agent.conversation.documents import KnowledgeSource
from agent.conversation.events import Asker, Citation
from agent.core.errors import InputRefused
from agent.crm.lookup import Lookup

MOST_ROWS = 40
LONGEST_CALL = 40_000  # characters

_ORDERS = "id product quantity amount status ordered_on delivered_on"

Rows = list[dict[str, Any]]
MOST_PASSAGES = 4

_SEARCHED = 20  # hits, since internal ones may come first


@dataclass(frozen=True)
class Readable:
    """No deal's name, amount or stage, and no summary, next step, task, score or risk: they are ours."""

    customer: str = ""
    contacts: Rows = field(default_factory=list)
    orders: Rows = field(default_factory=list)
    price_list: Rows = field(default_factory=list)
    call_day: str = ""
    said: tuple[tuple[str | None, str | None, str], ...] = ()  # speaker, side and words
    is_cut: bool = False

    def facts(self) -> dict[str, object]:
        return {
            "customer": self.customer,
            "contacts": self.contacts,
            "orders": self.orders,
            "price_list": self.price_list,
            "call": {"day": self.call_day, "said": self.said} if self.said else None,
        }


def readable_by(letter: Letter, lookup: Lookup) -> Readable:
    """With all of their contacts and the latest call that they spoke on, unless one is named."""
    customer_id, call_id = letter.customer_id, letter.call_id
    if not customer_id:
        return Readable()
    only = {"id": letter.contact_id} if letter.contact_id else {}
    found = lookup.select("customers", "name", "name", 1, id=customer_id)
    if not found:
        raise InputRefused("No customer visible here has that id. Call find_customer.")
    day, lines = customers_part(lookup, customer_id, call_id)
    if call_id and not lines:
        raise InputRefused(
            "That is no call with a transcript in which this customer spoke. Leave out `call_id`."
        )
    sizes = accumulate(len(line.text) for line in reversed(lines))  # what was agreed comes at the end
    cut = sum(size > LONGEST_CALL for size in sizes)
    return Readable(
        str(found[0]["name"]),
        lookup.select("contacts", "name title", "name", MOST_ROWS, customer_id=customer_id, **only),
        lookup.select("orders", _ORDERS, "ordered_on DESC", MOST_ROWS, customer_id=customer_id),
        lookup.select("products", "name list_price", "name", MOST_ROWS),
        day,
        tuple((line.speaker, line.side, line.text) for line in lines[cut:]),
        cut > 0,
    )


@dataclass(frozen=True)
class Published:
    """The documents that any customer may read: those that were added to one space of the knowledge base."""

    library: Library
    source: KnowledgeSource

    def passages(self, query: str, asker: Asker, read: Sequence[Citation]) -> list[Citation]:
        """Those that the turn has `read` come first: to a reranker, a whole request is a poor query."""
        digests = {each.digest for each in self.library.documents(space=FOR_CUSTOMERS)}
        hits = self.source.search(query, asker, _SEARCHED).hits if digests else ()
        distinct = {each.quote: each for each in (*read, *hits) if each.document in digests}
        return list(distinct.values())[:MOST_PASSAGES]
