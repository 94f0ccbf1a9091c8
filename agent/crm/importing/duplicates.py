"""Mends what refers to one record by both of Salesforce's ids."""

from agent.crm import schema
from agent.crm.importing.messages import say
from agent.crm.importing.report import ImportReport
from agent.crm.importing.store import Store

REFERRED_TO_BY = {"customers": "customer_id", "contacts": "contact_id", "opportunities": "opportunity_id"}
_KINDS = (*REFERRED_TO_BY, "orders", "tasks", "conversations")


def join_twins(store: Store, day: str, report: ImportReport) -> None:
    """Of a record that is stored under both ids, the later stays, and the other id leads to it."""
    for kind in _KINDS:
        aliased = "(SELECT source_id FROM import_aliases WHERE org = :org AND kind = :kind)"
        pairs = store.run(
            f"SELECT long.id, short.id FROM {kind} AS long CROSS JOIN {kind} AS short "
            "ON short.org = :org AND short.id = substr(long.id, 1, 15) "
            "WHERE long.org = :org AND length(long.id) = 18 AND twin(long.id) = short.id "
            f"AND long.id NOT IN {aliased} AND short.id NOT IN {aliased}",
            kind=kind,
        ).fetchall()
        worse = "retired_on IS NULL, " + ("only_named IS NULL, " if kind == "customers" else "") + "rowid"
        for one, other in pairs:
            both = f"SELECT id FROM {kind} WHERE org = :org AND id IN (:one, :other) ORDER BY {worse}"
            (dropped,), (kept,) = store.run(both, one=one, other=other).fetchall()
            store.update(kind, dropped, {"retired_on": day})
            store.alias(kind, dropped, kept)
        if pairs:
            _follow_aliases(store, kind)
            report.note("twins", count=len(pairs), kind=say(f"kinds.{kind}"))


def link_early_references(store: Store) -> None:
    """A task or a call may have named its deal by the other id before the deal came."""
    deals = "(SELECT id FROM opportunities WHERE org = :org)"
    for table in ("orders", "tasks", "conversations"):
        store.run(
            f"UPDATE {table} SET opportunity_id = twin(opportunity_id) WHERE org = :org "
            f"AND length(opportunity_id) IN (15, 18) AND opportunity_id NOT IN {deals} "
            f"AND twin(opportunity_id) IN {deals}"
        )


def _follow_aliases(store: Store, kind: str) -> None:
    column = REFERRED_TO_BY.get(kind, "conversation_id" if kind == "conversations" else None)
    for table in schema.metadata.sorted_tables:
        if column and column in table.columns:
            store.run(
                f"UPDATE {table.name} AS it SET {column} = alias.record_id FROM import_aliases AS alias "
                f"WHERE it.org = :org AND alias.org = :org AND alias.kind = :kind "
                f"AND alias.source_id = it.{column}",
                kind=kind,
            )
