"""Who did what, and where. No entry is ever removed, though an erased person's words are."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, Text, cast, insert, or_, select, update

from agent.conversation.events import Answer, Question
from agent.core.rows import fetch
from agent.crm.people import Person
from bot.state.tables import audit

COMMAND_LINE = "command line"

_ADDRESSES = ("email", "phone")


@dataclass(frozen=True)
class Entry:
    at: datetime
    person: str | None
    action: str
    place: str
    detail: dict[str, Any]


@dataclass(frozen=True)
class Audit:
    engine: Engine
    org: str
    clock: Callable[[], datetime]

    def record(self, person: Person | None, action: str, place: str, **detail: object) -> None:
        row = {"person": person and person.id, "action": action, "place": place, "detail": detail}
        with self.engine.begin() as connection:
            connection.execute(insert(audit), {"org": self.org, "at": self.clock(), **row})

    def question(
        self, person: Person, place: str, question: Question, answer: Answer | None, **detail: object
    ) -> None:
        answered_by = answer.answered_by if answer else "none"
        queries = list(map(asdict, question.ran))
        self.record(
            person, "ask", place, question=question.text, answered_by=answered_by, queries=queries, **detail
        )

    def latest(self, limit: int, person: Person | None = None, since: datetime | None = None) -> list[Entry]:
        """Oldest first."""
        found = select(audit).filter_by(org=self.org).order_by(audit.c.id.desc()).limit(limit)
        found = found.filter_by(person=person.id) if person else found
        found = found.where(audit.c.at >= since) if since else found
        rows = fetch(self.engine, found)
        return [Entry(row.at, row.person, row.action, row.place, row.detail) for row in reversed(rows)]


def strike(connection: Connection, org: str, person: Person, tables: Collection[str]) -> None:
    """What stays of them is what they did and when, and which of these tables they read."""
    ours = select(audit.c.id, audit.c.person, audit.c.detail).filter_by(org=org)
    amended = connection.execute(ours.filter_by(action="amend people")).all()
    given = [row.detail["changes"].get(person.id, {}) for row in amended] + [asdict(person)]
    addresses = {changes[field] for changes in given for field in _ADDRESSES if changes.get(field)}
    naming = (
        cast(audit.c.detail, Text).icontains(json.dumps(each)[1:-1], autoescape=True) for each in addresses
    )
    for row in connection.execute(ours.where(or_(audit.c.person == person.id, *naming))).all():
        detail = _without_words(row.detail, tables) if row.person == person.id else row.detail
        if (detail := _without(addresses, detail, keeping=person.id)) != row.detail:
            connection.execute(update(audit).filter_by(id=row.id).values(detail=detail))


def _without_words(detail: dict[str, Any], tables: Collection[str]) -> dict[str, Any]:
    """Not only a query's values can quote its asker: so can an alias, or a comment."""

    def tables_in(sql: str) -> str:
        return ", ".join(sorted(set(tables).intersection(re.findall(r"\w+", sql.lower()))))

    queries = [{**query, "sql": tables_in(query["sql"])} for query in detail.get("queries", ())]
    return detail | {key: new for key, new in (("question", ""), ("queries", queries)) if key in detail}


def _without(addresses: Collection[str], value: Any, keeping: str) -> Any:
    if isinstance(value, dict):
        return {
            key: None if key in _ADDRESSES and each in addresses else _without(addresses, each, keeping)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_without(addresses, each, keeping) for each in value]
    if not (isinstance(value, str) and value and addresses) or value == keeping:
        return value
    any_of = "|".join(map(re.escape, sorted(addresses, key=len, reverse=True)))
    return re.sub(rf"(?<![a-z0-9._+-])({any_of})(?![a-z0-9])", "(erased)", value, flags=re.IGNORECASE)
