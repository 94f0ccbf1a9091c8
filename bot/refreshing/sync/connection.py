"""Which CRM an organisation is connected to, and what its objects and fields are here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from adapters.crms.connector import Connector, CrmObject, Schema
from agent.core.digests import digest
from agent.core.errors import InputRefused
from agent.crm.importing.store import Store
from agent.text.dates import Order
from bot.home import Home
from bot.refreshing.sync.crms import open_connector, place_of
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.notes import Notes, ReadNotes

_NOTE = "sync connection"


@dataclass(frozen=True)
class Mapped:
    """One object of the CRM. Fields go by their keys, so a new label changes nothing."""

    kind: str  # of an import, and the table that it fills
    means: dict[str, str]  # key -> a field of an import, such as "close_date"
    custom: dict[str, str] = field(default_factory=dict)  # key -> the name of its custom field
    scales: dict[str, float] = field(default_factory=dict)  # key -> our amount for one of its own
    chosen: dict[str, str] = field(default_factory=dict)  # what labels or an admin said: a field, or "ignore"


@dataclass(frozen=True)
class Connection:
    crm: str  # as `salescoach connect` takes it
    title: str
    schema: Schema  # as the connector gave it
    mapped: dict[str, Mapped]  # by the object's key. One that is not here is not read
    place: str = ""
    stages: dict[str, str] = field(default_factory=dict)  # an admin's word on which are open, won or lost
    dates: Order | None = None  # of those that are typed as text
    skipped: tuple[str, ...] = ()  # the keys of objects that an admin has left out
    account_id: str = ""  # as the connector gave it

    @property
    def account(self) -> str:
        """Ids say nothing of it: a sandbox has those of the account that it was copied from."""
        return digest(self.crm, self.place, self.account_id)

    def objects(self, kind: str | None = None) -> list[tuple[CrmObject, Mapped]]:
        """Of one kind, new records go to the first."""
        pairs = [(each, self.mapped[each.key]) for each in self.schema.objects if each.key in self.mapped]
        return [pair for pair in pairs if kind in (None, pair[1].kind)]

    @classmethod
    def kept_in(cls, notes: Notes) -> "Connection | None":
        noted = notes.noted(_NOTE)
        return _STORED.validate_python(noted) if noted else None

    def keep_in(self, store: Store) -> None:
        store.note(_NOTE, self.as_json())

    def as_json(self) -> object:
        return _STORED.dump_python(self, mode="json")


_STORED = TypeAdapter(Connection)


def connection_of(home: Home) -> Connection | None:
    """None until `salescoach connect` has made its first load, and always for the made-up company."""
    if home.is_live(home.org):
        return None
    return Connection.kept_in(ReadNotes(home.built_in, home.org))


@contextmanager
def reach(home: Home, connection: Connection) -> Iterator[Connector]:
    """Refuses if a setting is missing, or is another address than the copy came from. It makes no request."""
    with open_connector(home, connection.crm) as connector:
        if place_of(home, connection.crm) != connection.place:
            raise InputRefused(say("moved", crm=connection.title, name=connection.crm))
        yield connector


def confirm_account(connection: Connection, connector: Connector) -> None:
    """Before any record is read or written, since a new key may be another company's."""
    if connector.account_id() != connection.account_id:
        raise InputRefused(say("moved", crm=connection.title, name=connection.crm))
