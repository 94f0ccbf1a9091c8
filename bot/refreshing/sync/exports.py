"""A file that is imported beside a connected CRM. No pull would notice what it had changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from agent.core.errors import InputRefused
from agent.crm.importing import say as imported
from agent.crm.importing.removals import Members, stored_ids
from agent.crm.importing.report import ImportReport
from agent.crm.importing.store import Store
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.messages import say


@contextmanager
def sparing_synced_records(store: Store, report: ImportReport) -> Iterator[None]:
    """A roster may add to what the CRM says of people, but every deal is the CRM's."""
    if not (connection := Connection.kept_in(store)):
        yield
        return
    kinds = {mapped.kind for _, mapped in connection.objects()} - {"people"}
    stamps = {kind: f"SELECT id, exported_at FROM {kind} WHERE org = :org" for kind in kinds}
    for kind in kinds:
        store.run(f"CREATE TEMP TABLE earlier_{kind} AS {stamps[kind]}")
    yield
    for sheet in (each for each in report.sheets if each.kind in kinds):
        kind = sheet.kind
        touched = store.column(f"SELECT id FROM ({stamps[kind]} EXCEPT SELECT * FROM earlier_{kind})")
        theirs = set().union(*(Members(store, of.key).all() for of, _ in connection.objects(kind)))
        if kind == "opportunities" or touched.intersection(stored_ids(store, kind, theirs).values()):
            raise InputRefused(
                say("synced_already", name=sheet.name, kind=imported(f"kinds.{kind}"), crm=connection.title)
            )
