"""Changes to imported records that the company's CRM does not have yet, and how they meet an import."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Engine, select

from agent.abilities.updates.records import NAMED_BY
from agent.abilities.updates.tables import local_changes
from agent.conversation.proposal import OUTCOME, Change, Key, Kind, Values
from agent.core.rows import fetch
from agent.crm.database import Cell
from agent.crm.importing.messages import say
from agent.crm.importing.report import ImportReport
from agent.crm.importing.store import AUTO, Store

_SET_ASIDE = "0001-01-01"  # as `retired_on`, for the length of an import
_MAX_CONFLICTS_SHOWN = 20
# The fields in which an export may give a column. The first serves if the company's gave none of them.
GIVEN_AS = {
    "owner_id": ("owner", "owner_id", "owner_email"),
    "customer_id": ("customer", "customer_id"),
    "opportunity_id": ("opportunity", "opportunity_id", "related_id"),
    "expected_close_on": ("expected_close_on", "close_date"),
    "closed_on": ("closed_on", "close_date"),
    "status": ("status", "is_won", "is_closed", "stage"),
    "name": ("name", "first_name", "last_name"),
    "summary": ("summary", "subject"),
    "done_on": ("done_on", "is_done"),
}


@dataclass
class Mark:
    """One record's. `agent.abilities.updates.tables.local_changes` says what the values are."""

    kind: Kind
    id: str
    is_new: bool = False
    ours: Values = field(default_factory=dict)
    base: Values = field(default_factory=dict)
    theirs: Values = field(default_factory=dict)
    sent: Values | None = None

    @property
    def key(self) -> Key:
        return self.kind, self.id

    @property
    def conflicts(self) -> list[str]:
        """The columns that both sides have changed, each in its own way."""
        expected = self.base, self.ours, self.sent or {}
        return [
            each for each in self.ours if all((each, self.theirs[each]) not in it.items() for it in expected)
        ]

    @property
    def has_left(self) -> bool:
        return self.sent is not None and self.ours.items() <= self.sent.items()

    def drop_agreed(self) -> None:
        """A value that has left and was then undone is still on its way into the company's CRM."""
        coming = self.theirs | (self.sent or {})
        differing = {
            each for each, ours in self.ours.items() if not self.theirs[each] == coming[each] == ours
        }
        if differing & {"stage", "status"}:
            differing.update(OUTCOME)
        self.ours = {column: ours for column, ours in self.ours.items() if column in differing}
        self.sent = self.sent and {column: sent for column, sent in self.sent.items() if column in self.ours}

    def disagreement(self, store: Store) -> str:
        fields = store.fields(self.kind)
        hidden = {name for each in fields if each.hidden for name in (each.name, *each.former_names)}
        return "; ".join(
            f"{column} differs, and is hidden"
            if column in hidden
            else f"{column} is {_shown(self.ours[column])} here and {_shown(self.theirs[column])} in the CRM"
            for column in self.conflicts
        )


class LocalChanges:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Mark]:
        return self._where("true")

    def get(self, key: Key) -> Mark | None:
        return next(iter(self._where("kind = :kind AND id = :id", kind=key[0], id=key[1])), None)

    def note(self, change: Change) -> None:
        mark = self.get(change.key) or Mark(*change.key, is_new=change.before is None)
        for column, old in change.old.items() if change.before else ():
            if column not in mark.ours:
                mark.base[column] = mark.theirs[column] = old
            mark.ours[column] = change.new[column]
        self.keep(mark)

    def hand_over(self, key: Key, values: Values) -> None:
        if mark := self.get(key):
            mark.sent = (mark.sent or {}) | values
            self.keep(mark)

    def keep(self, mark: Mark) -> None:
        mark.drop_agreed()
        self.drop(mark.key)
        if mark.ours or mark.is_new:
            self._store.run(
                "INSERT INTO local_changes (org, kind, id, is_new, ours, base, theirs, sent) "
                "VALUES (:org, :kind, :id, :is_new, :ours, :base, :theirs, :sent)",
                kind=mark.kind,
                id=mark.id,
                is_new=mark.is_new,
                **{name: json.dumps(getattr(mark, name)) for name in ("ours", "base", "theirs", "sent")},
            )

    def drop(self, key: Key) -> None:
        dropped = "DELETE FROM local_changes WHERE org = :org AND kind = :kind AND id = :id"
        self._store.run(dropped, kind=key[0], id=key[1])

    def _where(self, condition: str, **parameters: object) -> list[Mark]:
        rows = self._store.run(
            "SELECT kind, id, is_new, ours, base, theirs, sent FROM local_changes "
            f"WHERE org = :org AND {condition} ORDER BY kind, id",
            **parameters,
        )
        return [Mark(row[0], row[1], bool(row[2]), *map(json.loads, row[3:])) for row in rows.fetchall()]


def marked_ids(engine: Engine, org: str) -> defaultdict[Kind, list[str]]:
    ids: defaultdict[Kind, list[str]] = defaultdict(list)
    for row in fetch(engine, select(local_changes).filter_by(org=org)):
        ids[row.kind].append(row.id)
    return ids


def known_headers(store: Store, kind: Kind) -> dict[str, str]:
    """By field, as in the latest import."""
    kept = store.value("SELECT headers FROM export_headers WHERE org = :org AND kind = :kind", kind=kind)
    return dict(json.loads(kept or "{}"))


@contextmanager
def kept_through_import(store: Store, report: ImportReport) -> Iterator[None]:
    """As a rebase does: take our changes off, let the import run, and put back those that it lacks.

    A record made in chat is retired meanwhile. So no full export misses it, and one that has it revives it.
    """
    changes = LocalChanges(store)
    marks = changes.all()
    for mark in marks:
        theirs = {column: mark.theirs[column] for column in mark.ours}
        store.update(*mark.key, theirs | ({"retired_on": _SET_ASIDE} if mark.is_new else {}))
    last_history = store.last_history_id()
    yield
    for mark in marks:
        _put_back(store, mark, report, last_history)
        changes.keep(mark)
    disputed = [mark for mark in marks if mark.conflicts]
    for mark in disputed[:_MAX_CONFLICTS_SHOWN]:
        name = store.record(*mark.key)[NAMED_BY[mark.kind]]
        report.notes.append(say("conflict", name=name, id=mark.id, disagreement=mark.disagreement(store)))
    if disputed:
        report.notes.append(say("conflicts", count=len(disputed)))
    if waiting := sum(bool(mark.ours or mark.is_new) for mark in marks):
        report.notes.append(say("kept_from_chat", count=waiting))
    _remember_headers(store, report)


def _put_back(store: Store, mark: Mark, report: ImportReport, last_history: int) -> None:
    record = store.record(*mark.key)
    if mark.is_new and record["retired_on"] == _SET_ASIDE:
        store.update(*mark.key, {"retired_on": None})
        mark.is_new = store.source_id(*mark.key) is None  # a deal in the export may have given its id
    elif record["retired_on"] and not mark.is_new:
        name = record[NAMED_BY[mark.kind]]
        report.notes.append(say("gone_from_crm", name=name, id=mark.id))
    else:
        mark.is_new = False
    mark.theirs = {column: record[column] for column in mark.ours}
    for column in mark.ours if mark.kind == "opportunities" else ():
        # The history has our change already, and theirs is not in force.
        dropped = store.run(
            "DELETE FROM opportunity_changes WHERE org = :org AND opportunity_id = :id AND field = :column "
            f"AND id GLOB '{AUTO}*' AND id > printf('{AUTO}%012d', :last)",
            id=mark.id,
            column=column,
            last=last_history,
        ).rowcount
        if dropped:
            next(sheet for sheet in report.sheets if sheet.changes).changes -= 1
    is_deal = mark.kind == "opportunities"  # a custom field of another table may be called Stage
    if mark.theirs.get("done_on") and mark.ours["done_on"]:  # few exports say on which day
        mark.ours["done_on"] = mark.theirs["done_on"]
    if (
        is_deal and "expected_close_on" in mark.ours and record["status"] != "open"
    ):  # nor the forecast of a closed deal
        mark.theirs["expected_close_on"] = mark.ours["expected_close_on"]
    if is_deal and "stage" in mark.ours and all(record[it] == mark.ours[it] for it in ("stage", "status")):
        mark.ours["closed_on"] = mark.theirs["closed_on"] = record["closed_on"] or mark.ours["closed_on"]
    mark.theirs |= _beyond_confirming(store, mark, report)
    store.update(*mark.key, mark.ours)
    # Whatever we sent earlier is overtaken once the CRM has moved to the value that we have.
    for column in (mark.sent or {}).keys() & mark.ours.keys():
        if mark.sent and mark.base[column] != mark.theirs[column] == mark.ours[column]:
            mark.sent[column] = mark.ours[column]


def _beyond_confirming(store: Store, mark: Mark, report: ImportReport) -> Values:
    """What has left, in columns that neither this export nor the one before has. It counts as arrived."""
    fields = {name for sheet in report.sheets if sheet.kind == mark.kind for name in sheet.columns.values()}
    if not (fields and mark.sent):
        return {}
    fields.update(known_headers(store, mark.kind))
    return {
        column: value
        for column, value in mark.ours.items() & mark.sent.items()
        if fields.isdisjoint(GIVEN_AS.get(column, (column,)))
    }


def _remember_headers(store: Store, report: ImportReport) -> None:
    for sheet in report.sheets:
        headers = json.dumps({name: header for header, name in sheet.columns.items()})
        kept = "INSERT OR REPLACE INTO export_headers (org, kind, headers) VALUES (:org, :kind, :headers)"
        store.run(kept, kind=sheet.kind, headers=headers)


def _shown(value: Cell) -> str:
    return "empty" if value is None else f"{value:,.15g}" if isinstance(value, float) else f'"{value}"'
