"""What a backup's CRM takes over from the time after it: who may see what, and what people decided."""

from datetime import date
from functools import partial

from sqlalchemy import Connection, Engine, select, update

from agent.abilities.calls.store import CallStore
from agent.abilities.updates.crm_writes import CrmWriter
from agent.abilities.updates.proposals import Proposals
from agent.abilities.updates.tables import local_changes
from agent.conversation.proposal import Proposal
from agent.core.rows import fetch
from agent.crm import schema
from agent.crm.fields import read_fields
from agent.crm.importing.hiding import decide, hide_likewise
from agent.crm.people import ROLES
from agent.crm.schema import custom_fields, organisations, people
from bot.operations.lineage import Lineage
from bot.refreshing.tables import sources


def keep_people(backup: Engine, present: Engine, lineage: Lineage, today: date) -> None:
    """An import can demote, move or retire someone too."""
    with present.connect() as here, backup.begin() as there:
        for org in _not_older(here, there, regardless=lineage.continues):
            then = {row.id: row for row in there.execute(select(people).filter_by(org=org))}
            for now in here.execute(select(people).filter_by(org=org)):
                if old := then.get(now.id):
                    standing = {
                        "role": min(old.role, now.role, key=_rank),
                        "retired_on": old.retired_on or now.retired_on,
                        **{name: getattr(now, name) for name in ("email", "team", "manager_id")},
                    }
                    there.execute(update(people).filter_by(org=org, id=now.id).values(standing))
        for entry in lineage.entries("import"):  # their restrictions have moved to another id
            merged = people.c.id.in_(entry.detail.get("merged") or ())
            there.execute(update(people).filter_by(org=entry.org).where(merged).values(retired_on=today))


def _not_older(here: Connection, there: Connection, *, regardless: bool) -> list[str]:
    imported = select(organisations.c.org, organisations.c.refreshed_at)
    then = {org: at for org, at in there.execute(imported) if at}
    return [org for org, at in here.execute(imported) if regardless or (at and at >= then.get(org, at))]


def _rank(role: str | None) -> int:
    return next((rank for rank, each in enumerate(ROLES) if each == (role or "").lower()), 0)


def remove_calls_again(backup: Engine, lineage: Lineage) -> None:
    for entry in lineage.entries("remove call"):
        CallStore(backup, entry.org).remove(entry.detail["call"], entry.at.date())


def decide_on_fields_again(backup: Engine, lineage: Lineage) -> None:
    for entry in lineage.entries("allow field", "hide field"):
        table, name, label = (entry.detail[key] for key in ("table", "name", "label"))
        decide(backup, entry.org, table, name, label, allowed=entry.action == "allow field")


def keep_fields_hidden(backup: Engine, present: Engine, lineage: Lineage) -> None:
    """An import or a sync hides a field with no entry in the log."""
    rows = fetch(present, select(custom_fields))
    for org in {row.org for row in rows}:
        fields = read_fields(row.definition for row in rows if row.org == org)
        hide_likewise(backup, org, [each for each in fields if each.hidden], overrule=lineage.continues)


def redo_changes(backup: Engine, state: Engine, lineage: Lineage) -> int:
    """Those that people were told are saved, or undone. Gives the number that no longer fit the CRM."""
    lost = 0
    for entry in lineage.entries("approve update", "undo update"):
        stored, crm = Proposals(state, entry.org).get(entry.detail["proposal"]), CrmWriter(backup, entry.org)
        if stored is None:
            lost += bool(entry.detail.get("changes"))
        elif (proposal := stored.proposal).changes and not proposal.leaves:
            fits = partial(_has_its_records, crm, proposal)
            if entry.action == "undo update":
                crm.undo(proposal, entry.at.date(), fits)
            elif crm.apply(proposal, entry.at.date(), fits) == "stale":
                lost += proposal.status == "applied"
    return lost


def _has_its_records(crm: CrmWriter, proposal: Proposal) -> bool:
    with crm.engine.connect() as connection:
        return all(
            connection.execute(select(schema.metadata.tables[kind]).filter_by(org=crm.org, id=record)).first()
            for kind, record in proposal.relies_on()
        )


def keep_what_was_sent(backup: Engine, present: Engine) -> None:
    """Or `updates export` would hand the company's CRM the same change twice."""
    with present.connect() as here, backup.begin() as there:
        for row in here.execute(select(local_changes)):
            same = update(local_changes).filter_by(org=row.org, kind=row.kind, id=row.id)
            if row.sent is not None:
                there.execute(same.values(sent=row.sent))


def rewind_sources(state: Engine, backup: Engine) -> None:
    """To what the backup's CRM had taken from each, so that they import the rest again."""
    with backup.connect() as there, state.begin() as here:
        then = {(row.org, row.id): row.status for row in there.execute(select(sources))}
        for row in here.execute(select(sources)).all():
            status = then.get((row.org, row.id), {"added_at": row.status["added_at"]})
            here.execute(update(sources).filter_by(org=row.org, id=row.id).values(status=status))
