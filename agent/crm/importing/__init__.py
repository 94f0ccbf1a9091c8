"""Exports from a CRM, into the built-in one. docs/operate/importing.md is the manual."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryFile

from pydantic import TypeAdapter
from sqlalchemy import Engine

from agent.core.errors import InputRefused
from agent.crm.importing.amended_people import Amended
from agent.crm.importing.choices import Choices, recall, remember
from agent.crm.importing.currencies import Rates, settle_currency
from agent.crm.importing.duplicates import join_twins
from agent.crm.importing.grids import as_list
from agent.crm.importing.groups import filled_down, without_headings
from agent.crm.importing.layout import IGNORE, Layout, NotRecognised, is_known, lay_out, own_choices
from agent.crm.importing.loader import Loader
from agent.crm.importing.messages import refused, say
from agent.crm.importing.report import ImportReport, OnProgress, SheetReport, Undecided, UnusualLoss
from agent.crm.importing.retirement import Retirement
from agent.crm.importing.sheets import read_sheets
from agent.crm.importing.store import Store, open_store
from agent.crm.importing.survey import Survey
from agent.crm.importing.timeline import Export, Timeline, date_export
from agent.text.dates import Order
from agent.text.terms import fold

__all__ = [
    "ImportReport",
    "InputRefused",
    "SheetReport",
    "Undecided",
    "UnusualLoss",
    "import_files",
    "load_exports",
    "say",
    "was_imported",
]

Around = Callable[[Store, ImportReport], AbstractContextManager[None]]

# Proof that an import happened. It is committed with the records, so no crash can part the two.
_RECEIPT = TypeAdapter(ImportReport)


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
    quotas: Mapping[str, str] | None = None,
    blanks: str | None = None,
    renamed: str | None = None,
    as_of: date | None = None,
    fiscal_year_starts: int | None = None,
    forget: bool = False,
    full: bool = False,
    force: bool = False,
    dry_run: bool = False,
    progress: OnProgress = lambda progress: None,
    exported_at: datetime | None = None,
    key: str | None = None,
    amended: Amended | None = None,
    around: Around = lambda *_: nullcontext(),
    before_commit: Callable[[Store, ImportReport], None] = lambda *_: None,
) -> ImportReport:
    """Imports all of the files or none. `now` is in the organisation's time zone.

    No file was made after `exported_at`, though it may show that it is older. A second import with the
    same `key` only returns the first one's report. `before_commit` may still refuse, and is skipped
    in a dry run. The records are written inside `around`, which shares their transaction.
    """
    choices = Choices(
        kind, dict(columns or {}), dates, decimal, dict(stages or {}), blanks, fiscal_year_starts, renamed
    )
    if as_of and as_of > now.date():
        raise refused("future_export", day=as_of)
    received_at = min(exported_at or now, now).astimezone(now.tzinfo)
    report = ImportReport(dry_run)
    with open_store(engine, org) as store, ExitStack() as spools:
        if key and (earlier := _receipt(store, key)):
            return replace(_RECEIPT.validate_json(earlier), repeated=True)
        found = [
            (path, each) for path in paths for each in _layouts(store, Path(path), choices, forget, report)
        ]
        layouts = [layout for _, layout in found]
        _check_all_used(choices, layouts)
        exports = []
        for path, layout in found:
            survey = Survey(layout, spools.enter_context(TemporaryFile()), progress)
            exports.append(date_export(Path(path), survey, received_at, as_of))
        with store.transaction(keep=not dry_run):
            load_exports(
                store,
                exports,
                report,
                now=now,
                currency=currency,
                rates=rates,
                quotas=quotas,
                amended=amended,
                full=full,
                force=force,
                progress=progress,
                around=around,
            )
            for layout in layouts:
                remember(store, layout.sheet.header, layout.choices)
                _note_columns(store, layout)
            if key:
                kept = "INSERT INTO import_receipts (org, id, report) VALUES (:org, :id, :report)"
                store.run(kept, id=key, report=_RECEIPT.dump_json(report).decode())
            if not dry_run:
                before_commit(store, report)
    return report


def load_exports(
    store: Store,
    exports: list[Export],
    report: ImportReport,
    *,
    now: datetime,
    currency: str | None = None,
    rates: Mapping[str, float] | None = None,
    quotas: Mapping[str, str] | None = None,
    amended: Amended | None = None,
    full: bool = False,
    force: bool = False,
    progress: OnProgress = lambda progress: None,
    around: Around = lambda *_: nullcontext(),
) -> None:
    """Writes a file's rows or a connector's, inside the caller's transaction."""
    known_rates, timeline = Rates(store, rates or {}), Timeline(store, now, full=full)
    surveys = [export.survey for export in exports]
    report.currency = settle_currency(store, surveys, currency and currency.upper(), known_rates)
    known_rates.save(max((export.day for export in exports), default=now.date().isoformat()), report)
    with around(store, report):
        join_twins(store, now.date().isoformat(), report)
        kinds = {export.kind for export in exports}
        retirement = Retirement(store, kinds, report, force=force) if full else None
        loader = Loader(store, timeline, known_rates, report, progress, amended or {})
        loader.load(exports, retirement, quotas or {})
    timeline.mark_refreshed(report.currency)


def was_imported(engine: Engine, org: str, key: str) -> bool:
    with open_store(engine, org) as store:
        return _receipt(store, key) is not None


def _receipt(store: Store, key: str) -> str | None:
    return store.text("SELECT report FROM import_receipts WHERE org = :org AND id = :id", id=key)


def _layouts(
    store: Store, path: Path, choices: Choices, forget: bool, report: ImportReport
) -> Iterator[Layout]:
    """A workbook may also hold notes and charts. It is refused only if none of its sheets is an export."""
    named = {fold(name) for pair in choices.columns.items() for name in pair}
    sheets = read_sheets(path, lambda header: is_known(header) or fold(header) in named)
    unknown = []
    for sheet in (as_list(without_headings(sheet)) for sheet in sheets):
        given = own_choices(sheet, choices)
        chosen = given if forget else given.over(recall(store, sheet.header))
        if chosen != given:
            report.note("earlier_options", name=sheet.name)
        try:
            layout = lay_out(sheet, chosen)
            layout = layout if forget else _with_ignored(store, layout)
            yield replace(layout, sheet=filled_down(sheet, chosen.blanks))
        except NotRecognised as refusal:
            unknown.append(refusal)
            report.note("left_out", reason=refusal)
    if len(unknown) == len(sheets):
        raise unknown[0]


def _check_all_used(choices: Choices, layouts: list[Layout]) -> None:
    if not layouts:
        raise refused("no_files")
    for left, right in choices.columns.items():
        if not any(own_choices(layout.sheet, Choices(columns={left: right})).columns for layout in layouts):
            headers = ", ".join(header for layout in layouts for header in layout.sheet.header[:30] if header)
            raise refused("no_such_column", pair=f"{left}={right}", headers=headers)


def _with_ignored(store: Store, layout: Layout) -> Layout:
    """A column that was left out on purpose stays out when a later file has other columns beside it."""
    own = {layout.sheet.header[position] for position in layout.own}
    ignored = set(store.noted(_ignored_in(layout)) or ())
    columns = {**{header: IGNORE for header in own if fold(header) in ignored}, **layout.choices.columns}
    return replace(layout, choices=replace(layout.choices, columns=columns))


def _note_columns(store: Store, layout: Layout) -> None:
    headers = layout.sheet.header
    ignored = set(store.noted(_ignored_in(layout)) or ()).difference(fold(headers[at]) for at in layout.own)
    ignored.update(fold(header) for header, field in layout.choices.columns.items() if field == IGNORE)
    if ignored or store.noted(_ignored_in(layout)):
        store.note(_ignored_in(layout), sorted(ignored))
    for header in headers:
        kept = "DELETE FROM left_out_columns WHERE org = :org AND kind = :kind AND header = :header"
        store.run(kept, kind=layout.kind.name, header=header)


def _ignored_in(layout: Layout) -> str:
    return f"ignored {layout.kind.name}"
