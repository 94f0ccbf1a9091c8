"""Writes to the built-in CRM. A receipt commits with the rows, so no crash can make a change happen twice."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Literal

from sqlalchemy import Engine

from agent.abilities.updates.local_changes import LocalChanges, Mark
from agent.conversation.proposal import Change, Proposal, Status
from agent.core.errors import InputRefused
from agent.crm import schema
from agent.crm.database import Cell
from agent.crm.importing.store import AUTO, Store, open_store

_TRACKED = ("stage", "amount", "expected_close_on", "next_step")
_REFERRED_TO_BY = {"customers": "customer_id", "opportunities": "opportunity_id", "contacts": "contact_id"}
_REFERRING = ("contacts", "opportunities", "tasks", "conversations", "orders")


class CrmWriter:
    """The checks that its methods are given run under the write lock, so nothing changes after them."""

    def __init__(self, engine: Engine, org: str) -> None:
        self.engine, self.org = engine, org

    @contextmanager
    def writing(self) -> Iterator[Store]:
        with open_store(self.engine, self.org) as store, store.transaction(keep=True):
            yield store

    def apply(self, proposal: Proposal, today: date, is_unchanged: Callable[[], bool]) -> Status:
        with self.writing() as store:
            if earlier := _receipt(store, proposal):
                return "stale" if earlier[0] == "stale" else "applied"
            status: Status = "applied" if is_unchanged() else "stale"
            history = []
            for change in proposal.changes if status == "applied" else ():
                _write(store, proposal, change)
                history += _add_history(store, change, today)
            _keep_receipt(store, proposal, status, history)
        return status

    def undo(
        self, proposal: Proposal, today: date, is_unchanged: Callable[[], bool], *, can_recall: bool = True
    ) -> bool:
        """`can_recall` is False if nothing would tell the company's CRM to delete a new record."""
        with self.writing() as store:
            status, history = _receipt(store, proposal) or ("", [])
            if status != "applied":
                return status == "undone"
            added = [change for change in proposal.changes if change.before is None]
            if not is_unchanged() or any(
                _has_moved_on(store, proposal, change, can_recall) for change in added
            ):
                return False
            for change in proposal.changes:
                if change.before:
                    _write(store, proposal, change.reversed())
                else:
                    store.update(*change.key, {"retired_on": today.isoformat()})
                    LocalChanges(store).drop(change.key)
            for entry in history:  # a close date that was pushed by mistake is no sign of risk
                store.run("DELETE FROM opportunity_changes WHERE org = :org AND id = :id", id=entry)
            _keep_receipt(store, proposal, "undone", [])
        return True

    def settle(self, record_id: str, keep: Literal["ours", "theirs"], today: date) -> None:
        """Keeping theirs gives up all that chat changed in the record."""
        with self.writing() as store:
            changes = LocalChanges(store)
            if not (marks := [mark for mark in changes.all() if mark.id == record_id and mark.ours]):
                raise InputRefused(f"{record_id!r} has no change to settle. See `salescoach updates list`.")
            for mark in [mark for mark in marks if mark.conflicts] or marks:
                if keep == "ours":
                    mark.base, mark.sent = dict(mark.theirs), {} if mark.sent is not None else None
                else:
                    _give_up(store, mark, mark.ours, today)
                changes.keep(mark)


def supersede(store: Store, changes: Iterable[Change], today: date) -> None:
    """What was saved before a CRM was connected would hide its value, and put each change in conflict."""
    local = LocalChanges(store)
    for change in changes:
        if mark := local.get(change.key):
            _give_up(store, mark, change.new, today)
            local.keep(mark)


def _give_up(store: Store, mark: Mark, columns: Collection[str], today: date) -> None:
    theirs = {column: mark.theirs[column] for column in mark.ours if column in columns}
    ours = {column: mark.ours.pop(column) for column in theirs}
    _add_history(store, Change(*mark.key, theirs, ours), today)
    store.update(*mark.key, theirs)


def _write(store: Store, proposal: Proposal, change: Change) -> None:
    if change.before:
        store.update(*change.key, change.new)
    else:
        row = dict(change.new)
        if "started_at" in row:
            row["started_at"] = f"{row['started_at']}.000000"  # as SQLAlchemy stores it
        store.insert(*change.key, row)
    if proposal.target == "imported":
        LocalChanges(store).note(change)


def _add_history(store: Store, change: Change, today: date) -> list[str]:
    if change.kind != "opportunities" or change.before is None:
        return []
    changed = [column for column in _TRACKED if change.old.get(column) != change.new.get(column)]
    ids = [f"{AUTO}{store.last_history_id() + step:012d}" for step in range(1, len(changed) + 1)]
    for entry, column in zip(ids, changed, strict=True):
        store.run(
            "INSERT INTO opportunity_changes "
            "(org, id, opportunity_id, changed_on, field, old_value, new_value) "
            "VALUES (:org, :id, :deal, :today, :column, :old, :new)",
            id=entry,
            deal=change.id,
            today=today.isoformat(),
            column=column,
            old=_as_history(change.old[column]),
            new=_as_history(change.new[column]),
        )
    return ids


def _as_history(value: Cell) -> Cell:
    return f"{value:.15g}" if isinstance(value, int | float) else value


def _has_moved_on(store: Store, proposal: Proposal, added: Change, can_recall: bool) -> bool:
    """Whether a new record is in the company's CRM for good, or has had something filed under it."""
    mark = LocalChanges(store).get(added.key)
    if proposal.target == "imported" and not (mark and mark.is_new and (mark.sent is None or can_recall)):
        return True
    column, own = _REFERRED_TO_BY.get(added.kind, ""), {change.key for change in proposal.changes}
    for table in (table for table in _REFERRING if column in schema.metadata.tables[table].c):
        under = f"SELECT id FROM {table} WHERE org = :org AND {column} = :id AND retired_on IS NULL"
        if any((table, other) not in own for (other,) in store.run(under, id=added.id).fetchall()):
            return True
    return False


def _receipt(store: Store, proposal: Proposal) -> tuple[str, list[str]] | None:
    found = "SELECT status, history FROM update_receipts WHERE org = :org AND id = :id"
    row = store.run(found, id=proposal.id).fetchone()
    return (row[0], json.loads(row[1])) if row else None


def _keep_receipt(store: Store, proposal: Proposal, status: Status, history: list[str]) -> None:
    store.run(
        "INSERT OR REPLACE INTO update_receipts (org, id, status, history) "
        "VALUES (:org, :id, :status, :history)",
        id=proposal.id,
        status=status,
        history=json.dumps(history),
    )
