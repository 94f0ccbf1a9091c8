"""When an import finds that two people are one, what was recorded about the first passes to the second.

This runs just before the import commits, so no question meets the new id without the old one's
restrictions. Should the import then fail, the next one finds the same pair and repeats it harmlessly.
"""

from typing import Any

from sqlalchemy import Connection, Engine, delete, exists, select, update

from agent.crm.importing import ImportReport
from agent.crm.importing.by_hand import restrictions
from agent.crm.people import ROLES
from agent.tables import amendments
from agent.upserts import put
from bot.erasing import tables_with
from bot.web.tables import tokens
from scheduler.tables import subscriptions

_Changes = dict[str, Any]


def carry_over(state: Engine, org: str, report: ImportReport) -> None:
    if not (report.merged or report.split):
        return
    with state.begin() as connection:
        taken = delete(amendments).filter_by(org=org).returning(amendments.c.person_id, amendments.c.changes)
        amended: dict[str, _Changes] = {row.person_id: row.changes for row in connection.execute(taken)}
        _revoke_tokens(connection, org, {*report.split, *report.merged, *report.merged.values()})
        for old, namesakes in report.split.items():
            for new in namesakes:
                amended[new] = amended.get(new, {}) | restrictions(amended.get(old, {}))
        for old, new in report.merged.items():
            _merge_amendments(amended, old, new)
            _move_rows(connection, org, old, new)
        for person, changes in amended.items():
            if changes:
                put(connection, amendments, org=org, person_id=person, changes=changes)
        _move_subscriptions(connection, org, report.merged)


def _revoke_tokens(connection: Connection, org: str, people: set[str]) -> None:
    """They were issued to someone who saw other records."""
    connection.execute(delete(tokens).filter_by(org=org).where(tokens.c.person_id.in_(people)))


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


def _move_subscriptions(connection: Connection, org: str, merged: dict[str, str]) -> None:
    for row in connection.execute(select(subscriptions).filter_by(org=org)).all():
        if new := merged.get(row.subscription["person_id"]):
            moved = row.subscription | {"person_id": new}
            connection.execute(update(subscriptions).filter_by(org=org, id=row.id).values(subscription=moved))
