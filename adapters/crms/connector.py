"""What every CRM's adapter gives and takes, in no vendor's terms."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar, Literal

from adapters.crms.wire import Wire

# A moment is aware, a choice is its label (several are joined by "; "), a percentage runs to 100, and
# an empty cell is None.
Value = str | float | bool | date | datetime | None
Row = dict[str, Value]  # by the keys of fields. A pulled row also has its id, as "id"
Cursor = dict[str, Any]  # the adapter's own, and stored as JSON
FieldType = Literal["text", "choice", "number", "money", "percent", "boolean", "date", "moment", "link"]


@dataclass(frozen=True)
class Field:
    key: str  # which a new label does not change. An adapter may also work a field out from others
    label: str
    type: FieldType = "text"
    means: str | None = None  # a field of an import, such as "close_date". Without, it is the company's own
    choices: tuple[str, ...] = ()
    writable: bool = True
    sensitive: bool = False  # the CRM itself marks it as secret or personal
    leads_to: str | None = None  # of a link: the key of the object whose ids it holds
    currency: str | None = None  # of money that is in this one whatever its record's is


@dataclass(frozen=True)
class CrmObject:
    key: str
    label: str
    kind: str | None  # of an import, such as "opportunities". None where only its labels tell
    fields: tuple[Field, ...]
    channels: tuple[str, ...] = ()  # a new conversation by one of these goes here
    own: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the adapter's, and stored as JSON


@dataclass(frozen=True)
class Stage:
    name: str
    outcome: Literal["open", "won", "lost"] | None = None  # None where the CRM does not say
    probability: float | None = None
    forecast_category: str | None = None


@dataclass(frozen=True)
class Schema:
    objects: tuple[CrmObject, ...]  # no two of one kind share an id, and new records go to the first
    stages: tuple[Stage, ...] = ()  # in the funnel's order
    currency: str | None = None  # the company's
    rates: Mapping[str, float] = field(default_factory=dict)  # one unit of each, in the company's currency
    notes: tuple[str, ...] = ()  # for the admin: what cannot be read, and the permission that it needs


@dataclass(frozen=True)
class PastValue:
    """What a deal's stage, amount or close date became. A repeat of the value before it means nothing."""

    deal: str
    at: datetime
    means: Literal["stage", "amount", "close_date"]
    value: Value  # an amount is in the deal's own currency


@dataclass(frozen=True)
class Page:
    """Pulls overlap, so anything here may have come before. Of two rows with one id the later holds."""

    rows: Sequence[Row] = ()  # each has every field
    gone: Mapping[str, str | None] = field(default_factory=dict)  # ids, with the survivor's after a merge
    history: Sequence[PastValue] = ()
    cursor: Cursor | None = None  # on the last page of a pull, which may have no rows
    is_whole: bool = False  # on the last page: this pull gave every row that the object has


@dataclass(frozen=True)
class Current:
    """A record as the CRM has it now, and not as an index does."""

    values: Row
    modified_at: datetime


class Connector(ABC):
    """Its methods block, and raise only the errors of `adapters.crms.wire`."""

    name: ClassVar[str]  # as `salescoach connect` takes it
    title: ClassVar[str]
    knows_managers: ClassVar[bool] = False

    wire: Wire

    def account_id(self) -> str:
        """Where only the credentials tell one account from another. Asking again costs no request."""
        return ""

    @abstractmethod
    def fields(self) -> Schema:
        """Costs a request or two an object, so the caller keeps the result."""

    @abstractmethod
    def pull(self, schema: Schema, of: CrmObject, cursor: Cursor | None) -> Iterator[Page]:
        """What changed since the cursor, or with none every row. With no change, about one request."""

    @abstractmethod
    def read(self, schema: Schema, of: CrmObject, record_id: str) -> Current | None:
        """None if the object has no such record, or no longer."""

    @abstractmethod
    def update(self, schema: Schema, of: CrmObject, record_id: str, values: Row, seen: Current) -> bool:
        """False if the CRM takes a condition, and the record has changed since it was `seen`."""

    @abstractmethod
    def create(
        self,
        schema: Schema,
        of: CrmObject,
        values: Row,
        key: str,
        tried_at: datetime | None = None,
        taken: Collection[str] = (),
    ) -> str:
        """The new record's id. However often it is called with one `key`, there is one record.

        `tried_at` is when a first call began whose outcome is unknown. `taken` are the ids that other
        keys were given since, which may have the same values. Raises Unreachable while it cannot tell.
        """

    @abstractmethod
    def delete(self, schema: Schema, of: CrmObject, record_id: str) -> None:
        """To undo `create`. A record that is gone already is no error."""

    @abstractmethod
    def dependents(self, schema: Schema, of: CrmObject, record_id: str) -> set[str]:
        """The ids of the records that are filed under it now, so that Undo deletes none that is in use."""
