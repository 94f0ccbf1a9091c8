"""Which rows have outlived their use, by what each table says. A thread's own rows are in retention.py."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Select, Table, exists, select

from agent.abilities.updates.tables import proposals
from bot.state.schema import tables_saying
from bot.state.tables import inbox

Condition = ColumnElement[bool]


@dataclass(frozen=True)
class Expiry:
    """What a table's rule may ask."""

    org: str
    cutoff: datetime

    def pending(self, column: str) -> Select[str]:
        """Of the proposals that a person, or the company's webhook, has yet to settle."""
        is_open = proposals.c.status.in_(("waiting", "applying", "undoing"))
        unsettled = is_open | (proposals.c.receipt == "pending")
        return select(proposals.c[column]).where(proposals.c.org == self.org, unsettled)

    def is_awaited(self, question_id: ColumnElement[str]) -> Condition:
        """A pending proposal's buttons need the turn, and redraw its message."""
        return question_id.in_(self.pending("question_id"))

    def has_event(self, key: ColumnElement[str]) -> Condition:
        return exists().where(inbox.c.org == self.org, inbox.c.key == key)


def expired(org: str, cutoff: datetime) -> Iterator[tuple[Table, Condition]]:
    """Each row before the one that its age is read from, so that a prune cut short orphans nothing."""
    for table in tables_saying("expires"):
        rule = table.info["expires"]
        is_old = rule(table.c, Expiry(org, cutoff)) if callable(rule) else table.c[rule] < cutoff
        for follower in tables_saying("goes_with"):
            for key in table.c:
                if reference := follower.info["goes_with"].get(f"{table.name}.{key.name}"):
                    its = (table.c.org == org) & (key == follower.c[reference])
                    yield follower, exists().where(its, is_old)
        yield table, is_old
