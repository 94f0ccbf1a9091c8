"""An organisation's documents in the state database. Each change is one transaction."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, Row, and_, or_, select

from agent.abilities.knowledge import tables
from agent.abilities.knowledge.passages import Passage
from agent.core.rows import fetch
from agent.core.upserts import put

GENERAL = "general"
FOR_CUSTOMERS = "for-customers"  # the space that a customer's draft may quote


@dataclass(frozen=True)
class Document:
    id: str
    org: str
    space: str
    name: str
    origin: str | None
    digest: str
    size: int
    model: str | None
    made_up: bool
    added_at: datetime


@dataclass(frozen=True)
class Entry:
    """What the index needs of a document, as packed arrays."""

    postings: bytes
    lengths: bytes
    vectors: bytes | None


class Library:
    def __init__(self, engine: Engine, org: str, beside: str | None = None) -> None:
        """What is added belongs to `org`. The documents of `beside` are read as well."""
        self.org = org
        self._engine = engine
        self._orgs = {org, beside or org}

    def revision(self) -> frozenset[str]:
        """Different after any change, by any process."""
        found = select(tables.revisions.c.revision).where(tables.revisions.c.org.in_(self._orgs))
        return frozenset(row.revision for row in fetch(self._engine, found))

    def documents(self, **having: str) -> list[Document]:
        table = tables.documents
        found = select(table).where(table.c.org.in_(self._orgs)).filter_by(**having)
        rows = fetch(self._engine, found.order_by("space", "name", "id"))
        return [Document(**row._asdict()) for row in rows]

    def limits(self) -> dict[tuple[str, str], list[str]]:
        """The teams of each limited space, by its organisation and name."""
        rows = fetch(self._engine, select(tables.spaces).where(tables.spaces.c.org.in_(self._orgs)))
        return {(row.org, row.name): row.teams for row in rows}

    def limit(self, space: str, teams: Collection[str]) -> None:
        """With no teams, the space is open."""
        with self._engine.begin() as connection:
            for org in self._orgs:
                put(connection, tables.spaces, org=org, name=space, teams=sorted(teams))

    def entries(self, ids: Sequence[str]) -> dict[str, Entry]:
        rows = fetch(self._engine, select(tables.entries).where(tables.entries.c.document.in_(ids)))
        return {row.document: Entry(row.postings, row.lengths, row.vectors) for row in rows}

    def passages_of(self, document: Document) -> list[Passage]:
        found = select(tables.passages).filter_by(document=document.id).order_by("position")
        return list(map(_passage, fetch(self._engine, found)))

    def passages_at(self, places: Sequence[tuple[str, int]]) -> dict[tuple[str, int], Passage]:
        """By document and position. One whose document has just gone is left out."""
        table = tables.passages
        wanted = or_(False, *(and_(table.c.document == id_, table.c.position == at) for id_, at in places))
        rows = fetch(self._engine, select(table).where(wanted))
        return {(row.document, row.position): _passage(row) for row in rows}

    def store(
        self,
        document: Document,
        passages: Sequence[Passage],
        entry: Entry,
        replacing: Document | None = None,
        *,
        only_if_current: bool = False,
    ) -> None:
        """It also replaces one of its name and space, which another process may have added meanwhile."""
        own, table = {"org": document.org, "document": document.id}, tables.documents
        rows = [{**own, "position": at, **vars(passage)} for at, passage in enumerate(passages)]
        namesakes = select(table.c.id).filter_by(org=document.org, space=document.space, name=document.name)
        with self._changing() as connection:
            replaced = replacing is not None and _delete(connection, replacing.id)
            if only_if_current and not replaced:
                return
            for id_ in connection.scalars(namesakes).all():
                _delete(connection, id_)
            connection.execute(table.insert(), asdict(document))
            connection.execute(tables.passages.insert(), rows)
            connection.execute(tables.entries.insert(), {**own, **vars(entry)})

    def remove(self, documents: Collection[Document]) -> None:
        with self._changing() as connection:
            for document in documents:
                _delete(connection, document.id)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            for org in sorted(self._orgs):
                put(connection, tables.revisions, org=org, revision=secrets.token_hex(8))
            yield connection


def _passage(row: Row[Any]) -> Passage:
    return Passage(row.text, row.title, row.section, row.page)


def _delete(connection: Connection, document: str) -> bool:
    for table in (tables.passages, tables.entries):
        connection.execute(table.delete().filter_by(document=document))
    return connection.execute(tables.documents.delete().filter_by(id=document)).rowcount == 1
