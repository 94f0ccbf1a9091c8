"""Proof that an import happened. It is committed with the records, so no crash can part the two."""

from dataclasses import replace

from pydantic import TypeAdapter

from agent.crm.importing.report import ImportReport
from agent.crm.importing.store import Store

_REPORT = TypeAdapter(ImportReport)


def keep(store: Store, key: str, report: ImportReport) -> None:
    store.run(
        "INSERT INTO import_receipts (org, id, report) VALUES (:org, :id, :report)",
        id=key,
        report=_REPORT.dump_json(report).decode(),
    )


def find(store: Store, key: str) -> ImportReport | None:
    kept = store.value("SELECT report FROM import_receipts WHERE org = :org AND id = :id", id=key)
    return replace(_REPORT.validate_json(kept), repeated=True) if kept else None
