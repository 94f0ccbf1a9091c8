"""Takes a conversation back to just before an edited question, in whichever Scopes it was held."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from sqlalchemy import ColumnElement, Engine, delete, func, select

from agent.conversation.threads import Thread
from agent.core.rows import commit, fetch
from agent.core.tables import exchanges


@dataclass(frozen=True)
class Rewound:
    threads: frozenset[str]  # that lost exchanges
    replaced: frozenset[str]  # ids of questions
    standing: frozenset[str]
    last_asked_at: datetime | None  # of those that stand

    def has_replaced(self, question_id: str, at: datetime) -> bool:
        """Whether something done for that question at that time is cut off, if only by an earlier edit."""
        return question_id not in self.standing and not (self.last_asked_at and at < self.last_asked_at)


def is_of(thread: ColumnElement[str], conversation: str) -> ColumnElement[bool]:
    """Not by LIKE, which in SQLite ignores case."""
    return func.substr(thread, 1, len(conversation) + 1) == f"{conversation}#"


def rewind(engine: Engine, org: str, conversation: str, question_ids: Collection[str]) -> Rewound:
    """Removes the first of these questions that it has, and all that followed."""
    found = select(*exchanges.c["id", "thread", "question_id", "asked_at"]).filter_by(org=org)
    rows = fetch(engine, found.where(is_of(exchanges.c.thread, conversation)).order_by("id"))
    standing = list(takewhile(lambda row: row.question_id not in question_ids, rows))
    replaced = rows[len(standing) :]
    commit(engine, delete(exchanges).where(exchanges.c.id.in_([row.id for row in replaced])))
    return Rewound(
        frozenset(row.thread for row in replaced),
        frozenset(row.question_id for row in replaced),
        frozenset(row.question_id for row in standing),
        standing[-1].asked_at if standing else None,
    )


def standing_in(thread: Thread) -> set[str]:
    """The ids of its questions that no edit has replaced."""
    found = select(exchanges.c.question_id).filter_by(org=thread.org, thread=thread.id)
    return {row.question_id for row in fetch(thread.engine, found)}
