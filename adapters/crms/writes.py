"""One write to any CRM: read, compare, write. It is made once, and never over a value that nobody saw.

An attempt is noted before its request leaves, so that whoever comes after a crash or a lost reply knows
that it may have been made.
"""

import hashlib
import json
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, tzinfo
from typing import Any, Literal, Self

from adapters.crms.connector import Connector, CrmObject, Current, Row, Schema, Value
from adapters.crms.wire import CrmError, Throttled, Unreachable

TICK = timedelta(seconds=1)  # two edits within this may have the same stamp
SETTLING = timedelta(minutes=10)  # for which a connector may look for a new record before it sends it again
_AT_ONCE = timedelta(seconds=15)  # a stamp this near to an attempt is that attempt's own


@dataclass(frozen=True)
class Attempt:
    """A request that may have been carried out."""

    first: datetime
    latest: datetime
    modified_at: datetime | None = None  # the record's stamp just before
    before: Row = field(default_factory=dict)  # what it replaced

    def as_json(self) -> dict[str, Any]:
        moments: Row = {"first": self.first, "latest": self.latest, "modified_at": self.modified_at}
        return frozen(moments) | {"before": frozen(self.before)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        moments: dict[str, Any] = thawed({name: it for name, it in stored.items() if name != "before"})
        return cls(**moments, before=thawed(stored["before"]))


@dataclass(frozen=True)
class Written:
    before: Row  # empty if the CRM had the values already, from someone else


@dataclass(frozen=True)
class Conflict:
    keys: tuple[str, ...]
    may_be_reverted: bool = False  # the old values, on a record that has changed since our attempt


@dataclass(frozen=True)
class Created:
    id: str
    current: Current | None
    fingerprint: str | None  # of the record as it was made. None if someone may have changed it by now


class Unsettled(Unreachable):
    """It is too early to tell whether a new record was made."""


@dataclass
class Write:
    connector: Connector
    schema: Schema
    clock: Callable[[], datetime]
    zone: tzinfo | None  # in which a moment has its day
    attempt: Attempt | None
    note: Callable[[Attempt | None], None]  # commits it before it returns

    def find(self, among: Iterable[CrmObject], record_id: str) -> tuple[CrmObject, Current] | None:
        for of in among:
            current = self.connector.read(self.schema, of, record_id)
            if current and timedelta(0) <= self.clock() - current.modified_at < TICK:
                # Or the stamp could show neither our write nor the next person's.
                self.connector.wire.sleep(TICK.total_seconds())
                current = self.connector.read(self.schema, of, record_id)
            if current:
                return of, current
        return None

    def read_again(self, of: CrmObject, record_id: str) -> Row | None:
        """With what the CRM has worked out from a write. The write stands even if this fails."""
        with suppress(CrmError):
            if current := self.connector.read(self.schema, of, record_id):
                return current.values
        return None

    def earlier(self, current: Current, new: Row) -> Written | None:
        """If the CRM has these values already."""
        if self._differing(current, new):
            return None
        return Written(self.attempt.before if self.attempt else {})

    def update(
        self, of: CrmObject, record_id: str, current: Current, seen: Sequence[Row], new: Row
    ) -> Written | Conflict | None:
        """Each field must have a value that one of `seen` has. None if the record has just changed again."""
        if written := self.earlier(current, new):
            return written
        wanted, has = self._differing(current, new), current.values.get
        unseen = [key for key in wanted if not any(key in it and self.same(it[key], has(key)) for it in seen)]
        if unseen:
            return Conflict(tuple(unseen))
        if self.attempt and self.attempt.modified_at != current.modified_at:
            return Conflict(tuple(wanted), may_be_reverted=True)
        before, earlier = {key: has(key) for key in wanted}, self.attempt
        with self._noted(current.modified_at, before):
            is_made = self.connector.update(self.schema, of, record_id, {k: new[k] for k in wanted}, current)
        if not is_made:
            self._keep(earlier)
        return Written(before) if is_made else None

    def create(self, of: CrmObject, values: Row, key: str, taken: Callable[[datetime], set[str]]) -> Created:
        """`taken` gives the ids of the records that other writes have made since then."""
        earlier, began = self.attempt, self.clock()
        if earlier and earlier.latest - earlier.first >= SETTLING > began - earlier.latest:
            raise Unsettled("A new record was sent again, and may not show yet.")
        tried_at, others = (earlier.first, taken(earlier.first - SETTLING)) if earlier else (None, set())
        with self._noted():
            record_id = self.connector.create(self.schema, of, values, key, tried_at, others)
        current = self.connector.read(self.schema, of, record_id)
        if current and earlier:
            stamp, attempts = current.modified_at, (earlier.first, earlier.latest, began)
            if self._differing(current, values) or all(abs(stamp - at) > _AT_ONCE for at in attempts):
                return Created(record_id, current, None)
        return Created(record_id, current, _fingerprint(of, current) if current else None)

    def delete(
        self, of: CrmObject, record_id: str, current: Current, fingerprint: str | None, gone: Collection[str]
    ) -> Literal["deleted", "changed", "in_use"]:
        """Only as it was made, and with nothing filed under it. An index may still show what is `gone`."""
        if fingerprint != _fingerprint(of, current):
            return "changed"
        filed = self.connector.dependents(self.schema, of, record_id)
        if any(each not in gone or self._leads_to(each, of, record_id) for each in filed):
            return "in_use"
        self.connector.delete(self.schema, of, record_id)
        return "deleted"

    def same(self, ours: Value, theirs: Value) -> bool:
        """As a person would say: a day holds any moment in it, and an empty box is not ticked."""
        match ours, theirs:
            case datetime() as one, datetime() as other:
                return abs(one - other) < TICK
            case datetime() as one, date():
                return one.astimezone(self.zone).date() == theirs
            case date(), datetime() as other:
                return ours == other.astimezone(self.zone).date()
            case int() | float() as one, int() | float() as other:
                return math.isclose(one, other, rel_tol=1e-12, abs_tol=1e-9)
            case str() as one, str() as other:
                return _words(one) == _words(other)
        return ours == theirs or (_is_empty(ours) and _is_empty(theirs))

    def _leads_to(self, child_id: str, of: CrmObject, record_id: str) -> bool:
        """A record of another object may have the id of one that is gone."""
        for other in self.schema.objects:
            links = [each.key for each in other.fields if each.leads_to == of.key]
            child = self.connector.read(self.schema, other, child_id) if links else None
            if child and record_id in map(child.values.get, links):
                return True
        return False

    def _differing(self, current: Current, values: Row) -> list[str]:
        return [key for key, value in values.items() if not self.same(value, current.values.get(key))]

    @contextmanager
    def _noted(self, modified_at: datetime | None = None, before: Row | None = None) -> Iterator[None]:
        earlier, now = self.attempt, self.clock()
        attempt = Attempt(now, now, modified_at, before or {})
        self._keep(replace(attempt, first=earlier.first) if earlier else attempt)
        try:
            yield
        except CrmError as error:
            if isinstance(error, Throttled) or not isinstance(error, Unreachable):  # the CRM did nothing
                self._keep(earlier)
            raise

    def _keep(self, attempt: Attempt | None) -> None:
        self.note(attempt)
        self.attempt = attempt


def _fingerprint(of: CrmObject, current: Current) -> str:
    """Of what people can change. A CRM's own workings move the stamp and the other fields."""
    values = ((each.key, current.values.get(each.key)) for each in of.fields if each.writable)
    given = sorted((key, str(value)) for key, value in values if not _is_empty(value))
    return hashlib.sha256(json.dumps(given).encode()).hexdigest()


def _is_empty(value: Value) -> bool:
    return value is None or value is False or (isinstance(value, str) and not value.strip())


def _words(text: str) -> list[list[str]]:
    """Several choices may come back in another order."""
    return sorted(each.split() for each in text.split(";"))


def frozen(row: Row) -> dict[str, Any]:
    """As JSON, in which a day would pass for text."""
    return {key: [value.isoformat()] if isinstance(value, date) else value for key, value in row.items()}


def thawed(stored: dict[str, Any]) -> Row:
    def moment(text: str) -> date:
        return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)

    return {key: moment(value[0]) if isinstance(value, list) else value for key, value in stored.items()}
