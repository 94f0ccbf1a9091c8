"""Exports from a CRM, into the built-in one. docs/importing.md is the manual."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy import Engine

from agent.crm.importing import receipts
from agent.crm.importing.by_hand import Amended
from agent.crm.importing.choices import Choices, recall, remember
from agent.crm.importing.currencies import settle_currency
from agent.crm.importing.dates import Order
from agent.crm.importing.grids import as_list
from agent.crm.importing.layout import Layout, NotRecognised, is_known, lay_out, own_choices
from agent.crm.importing.loading import Loader
from agent.crm.importing.report import ImportReport, OnProgress, SheetReport, Undecided, UnusualLoss
from agent.crm.importing.retiring import Retirement
from agent.crm.importing.sheets import read_sheets
from agent.crm.importing.store import Store, open_store
from agent.crm.importing.survey import Survey
from agent.crm.importing.vocabulary import fold
from agent.errors import InputRefused

__all__ = [
    "ImportReport",
    "SheetReport",
    "Undecided",
    "UnusualLoss",
    "import_files",
    "was_imported",
]


def import_files(
    engine: Engine,
    org: str,
    paths: Iterable[Path],
    *,
    now: datetime,
    kind: str | None = None,
    columns: Mapping[str, str] | None = None,
    dates: Order | None = None,
    decimal: str | None = None,
    stages: Mapping[str, str] | None = None,
    currency: str | None = None,
    rates: Mapping[str, float] | None = None,
    fiscal_year_starts: int | None = None,
    forget: bool = False,
    full: bool = False,
    force: bool = False,
    dry_run: bool = False,
    progress: OnProgress = lambda progress: None,
    exported_at: datetime | None = None,
    key: str | None = None,
    amended: Amended | None = None,
    around: Callable[[Store, ImportReport], AbstractContextManager[None]] = lambda *_: nullcontext(),
    before_commit: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Imports all of the files or none. `now` is in the organisation's time zone.

    The data counts as fresh from `exported_at`, or else from now. A second import with the same `key`
    only returns the first one's report. `before_commit` may still refuse, and is skipped in a dry run.
    The records are written inside `around`, which shares their transaction.
    """
    rates = {code.upper(): rate for code, rate in (rates or {}).items()}
    choices = Choices(
        kind, dict(columns or {}), dates, decimal, dict(stages or {}), rates, fiscal_year_starts
    )
    report = ImportReport(dry_run)
    with open_store(engine, org) as store, ExitStack() as spools:
        if key and (earlier := receipts.find(store, key)):
            return earlier
        layouts = [
            layout for path in paths for layout in _layouts(store, Path(path), choices, forget, report)
        ]
        _check_all_used(choices, layouts)
        surveys = [Survey(layout, spools.enter_context(TemporaryFile()), progress) for layout in layouts]
        with store.transaction(keep=not dry_run):
            report.currency = settle_currency(store, surveys, currency and currency.upper())
            kinds = {layout.kind.name for layout in layouts}
            with around(store, report):
                retirement = Retirement(store, kinds, now.date(), report, force=force) if full else None
                Loader(store, now, report, progress, amended or {}).load(surveys, retirement)
            for layout in layouts:
                remember(store, layout.sheet.header, layout.choices)
                _note_left_out(store, layout)
            _mark_refreshed(store, report.currency, exported_at or now, now)
            if key:
                receipts.keep(store, key, report)
            if not dry_run:
                before_commit(report)
    return report


def was_imported(engine: Engine, org: str, key: str) -> bool:
    with open_store(engine, org) as store:
        return receipts.find(store, key) is not None


def _layouts(
    store: Store, path: Path, choices: Choices, forget: bool, report: ImportReport
) -> Iterator[Layout]:
    """A workbook may also hold notes and charts. It is refused only if none of its sheets is an export."""
    named = {fold(name) for pair in choices.columns.items() for name in pair}
    sheets = read_sheets(path, lambda header: is_known(header) or fold(header) in named)
    unknown = []
    for sheet in map(as_list, sheets):
        given = own_choices(sheet, choices)
        chosen = given if forget else given.over(recall(store, sheet.header))
        if chosen != given:
            report.notes.append(
                f"{sheet.name} is read with earlier options for these columns. --forget drops them."
            )
        try:
            yield lay_out(sheet, chosen)
        except NotRecognised as refusal:
            unknown.append(refusal)
            report.notes.append(f"Left out: {refusal}")
    if len(unknown) == len(sheets):
        raise unknown[0]


def _check_all_used(choices: Choices, layouts: list[Layout]) -> None:
    if not layouts:
        raise InputRefused("There is nothing to import. Name one or more CSV or XLSX files.")
    for left, right in choices.columns.items():
        if not any(own_choices(layout.sheet, Choices(columns={left: right})).columns for layout in layouts):
            headers = ", ".join(header for layout in layouts for header in layout.sheet.header[:30] if header)
            raise InputRefused(
                f'--map "{left}={right}" names no column. Write COLUMN=FIELD, with one of: {headers}.'
            )


def _note_left_out(store: Store, layout: Layout) -> None:
    kind, left_out = layout.kind.name, layout.left_out
    for header in layout.sheet.header:
        store.run(
            "INSERT OR IGNORE INTO left_out_columns VALUES (:org, :kind, :header)"
            if header in left_out
            else "DELETE FROM left_out_columns WHERE org = :org AND kind = :kind AND header = :header",
            kind=kind,
            header=header,
        )


def _mark_refreshed(store: Store, currency: str | None, exported_at: datetime, now: datetime) -> None:
    """An old export does not make what was imported since any older."""
    store.run(
        "INSERT INTO organisations (org, currency, made_up, refreshed_at) "
        "VALUES (:org, :currency, false, :exported_at) ON CONFLICT (org) DO UPDATE SET currency = :currency, "
        "refreshed_at = min(:now, max(:exported_at, coalesce(refreshed_at, '')))",
        currency=currency,
        exported_at=_stored(min(exported_at, now)),
        now=_stored(now),
    )


def _stored(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
