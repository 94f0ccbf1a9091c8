"""When an import finds that two people are one, what was recorded about the first passes to the second.

A person's id never changes: the one that goes is that of a stand-in, or of a second entry for them.

This runs just before the import commits, so no question meets the new id without the old one's
restrictions. Should the import then fail, the next one finds the same pair and repeats it harmlessly.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, delete, exists, select, update

from agent.core.tables import amendments
from agent.core.upserts import put
from agent.crm.importing import ImportReport
from agent.crm.importing.amended_people import restrictions
from agent.crm.people import ROLES
from bot.people.tables import tokens
from bot.state.schema import tables_with
from scheduler.subscriptions.store import Subscriptions

_Changes = dict[str, Any]


def carry_over(state: Engine, org: str, report: ImportReport, now: datetime) -> None:
    if not (report.merged or report.split or report.adopted):
        return
    _move_subscriptions(state, org, report.merged, now)
    with state.begin() as connection:
        taken = delete(amendments).filter_by(org=org).returning(amendments.c.person_id, amendments.c.changes)
        amended: dict[str, _Changes] = {row.person_id: row.changes for row in connection.execute(taken)}
        joined = {*report.merged, *report.merged.values()} - {*report.adopted}
        changed = tokens.c.person_id.in_({*report.split, *joined})  # issued to someone who saw other records
        connection.execute(delete(tokens).filter_by(org=org).where(changed))
        for old, namesakes in report.split.items():
            for new in namesakes:
                amended[new] = amended.get(new, {}) | restrictions(amended.get(old, {}))
        for old, new in report.merged.items():
            _merge_amendments(amended, old, new)
            _move_rows(connection, org, old, new)
        for person in report.adopted:
            if amended.get(person, {}).get("role") == "admin":
                amended[person].setdefault("email", None)  # or the file would choose an admin's address
        for person, changes in amended.items():
            if changes:
                put(connection, amendments, org=org, person_id=person, changes=changes)
        _rename_owners(connection, org, report.merged)


def _merge_amendments(amended: dict[str, _Changes], old: str, new: str) -> None:
    """Where the two disagree, the one that grants less wins."""
    dropped, kept = amended.get(old, {}), amended.get(new, {})
    both = amended[new] = dropped | kept | restrictions(dropped)
    if roles := [each["role"] for each in (dropped, kept) if "role" in each]:
        both["role"] = min(roles, key=ROLES.index)
    if both.get("role") == "admin" and kept.get("role") != "admin":
        both.setdefault("email", None)  # or the file would choose whose address is an admin's
    if dropped.get("email") and not both.get("email"):
        both["email"] = dropped["email"]
    if "name" in dropped:  # which alone would keep them in the directory
        del amended[old]
    else:
        amended[old] = dropped | restrictions(both)  # in case the import dies, and both remain
    for changes in amended.values():
        if changes.get("manager_id") == old:
            changes["manager_id"] = new


def _move_rows(connection: Connection, org: str, old: str, new: str) -> None:
    """Where a table can hold only one of two rows, that of the person who stays is kept."""
    for table in tables_with("person_id"):
        if "person_id" in table.primary_key.columns:
            kept = table.alias()
            same = (kept.c[key.name] == key for key in table.primary_key if key.name != "person_id")
            clashes = exists().where(kept.c.person_id == new, *same)
            connection.execute(delete(table).filter_by(org=org, person_id=old).where(clashes))
        connection.execute(update(table).filter_by(org=org, person_id=old).values(person_id=new))


def _move_subscriptions(state: Engine, org: str, merged: dict[str, str], now: datetime) -> None:
    stored = Subscriptions(state)
    for old in stored.all(org):
        if not (person := merged.get(old.person_id)):
            continue
        new = replace(old, person_id=person)
        if old.subscriber.user == old.place.chat == old.person_id:  # as in the console
            place, account = replace(old.place, chat=person), replace(old.subscriber, user=person)
            new = replace(new, place=place, subscriber=account, since=now)  # today's may have gone out
        stored.save(new)
        if new.id != old.id:
            stored.remove(old)


def _rename_owners(connection: Connection, org: str, merged: dict[str, str]) -> None:
    """Or whoever saw the dropped id's records would seem to have lost them, and their threads would close."""
    for table in tables_with("owners"):
        for row in connection.execute(select(*table.primary_key, table.c.owners).filter_by(org=org)).all():
            if merged.keys() & set(row.owners or ()):
                key = {column.name: row[at] for at, column in enumerate(table.primary_key)}
                owners = sorted({merged.get(owner, owner) for owner in row.owners})
                connection.execute(update(table).filter_by(**key).values(owners=owners))
