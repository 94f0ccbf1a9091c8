"""Writes to the connected CRM. docs/operate/write-back.md is the manual."""

from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection as Transaction
from sqlalchemy import Select, func, insert, select, update

from adapters.crms.connector import Connector
from adapters.crms.writes import Attempt
from agent.abilities.updates.deliveries import Audit, Deliveries
from agent.abilities.updates.proposals import Proposals
from agent.abilities.updates.reminders import Reminders
from agent.abilities.updates.tables import proposals as proposed
from agent.abilities.updates.tables import webhook_calls as calls
from agent.core.rows import fetch
from bot.home import Home
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.pushing.destination import CrmDestination
from bot.state.tables import audit


def push_waiting(home: Home, connection: Connection, connector: Connector, at_once: bool = False) -> int:
    """Gives the number of records that the CRM took. `at_once` skips the pause after a failed attempt."""
    proposals, reminders = Proposals(home.state, home.org), Reminders(home.state, home.org)
    destination = CrmDestination(home, connector, connection.account)
    outbox = Deliveries([destination], proposals, reminders, audit_in(home), home.clock)
    return outbox.send(at_once=at_once)


def waiting_writes(home: Home) -> int:
    return int(fetch(home.state, _of_waiting(home, select(func.count()).select_from(calls)))[0][0])


def last_write_error(home: Home) -> str | None:
    """Why a write still waits."""
    failed = _of_waiting(home, select(calls.c.detail)).where(calls.c.detail.is_not(None))
    return next(
        (detail for (detail,) in fetch(home.state, failed.order_by(calls.c.due_at.desc()).limit(1))), None
    )


def doubt_waiting_writes(backup: Transaction) -> None:
    """What waited when a backup was taken may have been written since, and then even taken back."""
    waiting = select(calls).filter_by(destination=CrmDestination.name, receipt="pending")
    for call in backup.execute(waiting).all():
        if not call.body.get("attempt"):
            since = call.due_at - timedelta(minutes=max(CrmDestination.pauses))
            body = call.body | {"attempt": Attempt(since, since).as_json()}
            backup.execute(update(calls).filter_by(id=call.id).values(body=body))
    # An undecided one may have been approved since. An update would be compared, but not a new record.
    for row in backup.execute(select(proposed).where(proposed.c.status.in_(("waiting", "applying")))).all():
        adds = any(change["before"] is None for change in row.proposal["changes"])
        if adds and row.proposal.get("target") == "connected":
            backup.execute(update(proposed).filter_by(org=row.org, id=row.id).values(status="stale"))


def audit_in(home: Home) -> Audit:
    return partial(_audit, home)


def _of_waiting(home: Home, query: Select[Any]) -> Select[Any]:
    return query.filter_by(org=home.real_org, destination=CrmDestination.name, receipt="pending")


def _audit(
    home: Home, connection: Transaction, person_id: str, action: str, place: str, detail: dict[str, Any]
) -> None:
    entry = {"person": person_id, "action": action, "place": place, "detail": detail}
    connection.execute(insert(audit).values(org=home.org, at=home.clock(), **entry))
