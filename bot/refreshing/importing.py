"""The one way into the built-in CRM, whether from the command line, a source or a chat."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from sqlalchemy import Engine, select

from agent.abilities.updates.local_changes import kept_through_import
from agent.core.errors import InputRefused
from agent.core.rows import fetch
from agent.crm.amendments import Amendments
from agent.crm.importing import ImportReport, import_files
from agent.crm.importing.report import OnProgress
from agent.crm.importing.store import Store
from agent.crm.people import Person
from bot.home import Home
from bot.refreshing.messages import say
from bot.refreshing.options import Options
from bot.refreshing.succession import carry_over
from bot.refreshing.sync.exports import sparing_synced_records
from bot.state.import_audit import IMPORTING_LOCK, move_to_log
from bot.state.tables import audit

SUFFIXES = (".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Request:
    org: str
    paths: tuple[Path, ...]
    options: Options
    place: str  # for the audit log
    person: Person | None = None
    key: str | None = None  # the same request is imported once
    exported_at: datetime | None = None
    unless_overtaken: bool = False  # refuse if a newer export of the same kind has been imported


def check_importable(home: Home, org: str) -> None:
    if home.is_live(org):
        raise InputRefused(say("no_import_when_live"))


def run_import(home: Home, request: Request, progress: OnProgress = lambda progress: None) -> ImportReport:
    """Waits for any import that is under way, since SQLite takes one writer."""
    org = request.org
    check_importable(home, org)

    options = request.options
    if options.fiscal_year_starts is None and home.settings.fiscal_year_starts != 1:
        options = replace(options, fiscal_year_starts=home.settings.fiscal_year_starts)

    def before_commit(store: Store, report: ImportReport) -> None:
        if request.unless_overtaken:
            _check_not_overtaken(home.state, request, report)
        carry_over(home.state, org, report, home.clock())
        keep_audit_entry(store, home.clock(), request, report)

    with sole_importer(home):
        return import_files(
            home.built_in,
            org,
            request.paths,
            now=home.clock().astimezone(home.settings.time_zone),
            progress=progress,
            exported_at=request.exported_at,
            key=request.key,
            amended=Amendments(home.state).of(org),
            around=_around,
            before_commit=before_commit,
            **asdict(options),
        )


@contextmanager
def _around(store: Store, report: ImportReport) -> Iterator[None]:
    with sparing_synced_records(store, report), kept_through_import(store, report):
        yield


@contextmanager
def sole_importer(home: Home, seconds: float = -1) -> Iterator[None]:
    """Raises filelock's Timeout if another has not ended within `seconds`."""
    with FileLock(home.folder / IMPORTING_LOCK, timeout=seconds):
        move_to_log(home.built_in, home.state)
        yield
        move_to_log(home.built_in, home.state)


def keep_audit_entry(store: Store, now: datetime, request: Request, report: ImportReport) -> None:
    entry_id = uuid4().hex
    detail = {
        "files": {sheet.name: sheet.rows for sheet in report.sheets},
        "kinds": sorted({sheet.kind for sheet in report.sheets}),
        "retired": report.retired,
        "merged": report.merged,
        "exported_at": (request.exported_at or now).isoformat(),
        "key": request.key,
        "id": entry_id,
    }
    person = request.person and request.person.id
    entry = {"at": now.isoformat(), "person": person, "place": request.place, "detail": detail}
    store.run(
        "INSERT INTO unaudited_imports VALUES (:org, :id, :entry)", id=entry_id, entry=json.dumps(entry)
    )


def _check_not_overtaken(state: Engine, request: Request, report: ImportReport) -> None:
    assert request.exported_at is not None
    found = select(audit.c.detail).filter_by(org=request.org, action="import")
    for (other,) in fetch(state, found.where(audit.c.at >= request.exported_at)):
        kinds = [sheet.kind for sheet in report.sheets if sheet.kind in other["kinds"]]
        if kinds and datetime.fromisoformat(other["exported_at"]) > request.exported_at:
            raise InputRefused(say("overtaken", kind=say(f"kinds.{kinds[0]}")))
