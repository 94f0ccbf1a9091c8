"""Writes surveyed sheets to the CRM, each kind after those that it refers to."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC
from functools import cache

from agent.crm.importing.amended_people import Amended, ByHand
from agent.crm.importing.cells import Record
from agent.crm.importing.coverage import Coverage
from agent.crm.importing.currencies import Converter, Rates
from agent.crm.importing.duplicates import link_early_references
from agent.crm.importing.layout import MONEY
from agent.crm.importing.links import Products
from agent.crm.importing.merge import Incoming
from agent.crm.importing.messages import say
from agent.crm.importing.renames import settle_renames
from agent.crm.importing.report import ImportReport, OnProgress, Progress, SheetReport, some
from agent.crm.importing.retirement import Retirement
from agent.crm.importing.row_shapes import Shaper
from agent.crm.importing.staff import Mention, Staff
from agent.crm.importing.store import Store
from agent.crm.importing.survey import OWNER, Survey
from agent.crm.importing.teams import Teams
from agent.crm.importing.timeline import Export, Timeline
from agent.crm.importing.vocabulary import kinds
from agent.text.files import GUESSES


class Loader:
    def __init__(
        self,
        store: Store,
        timeline: Timeline,
        rates: Rates,
        report: ImportReport,
        progress: OnProgress,
        amended: Amended,
    ) -> None:
        self._store, self._timeline, self._rates = store, timeline, rates
        self._report, self._progress = report, progress
        self._staff = Staff(store, {person: changes.get("email") for person, changes in amended.items()})
        self._by_hand = ByHand(self._staff, amended, report)
        self._coverage = Coverage(store, self._staff, amended)
        self._incoming: list[Incoming] = []
        self._lists: dict[str, tuple[Export, Teams]] = {}  # of people, by day

    def load(self, exports: list[Export], retirement: Retirement | None, quotas: Mapping[str, str]) -> None:
        exports = sorted(exports, key=lambda export: export.made_at)
        for kind in kinds():
            of_kind = [export for export in exports if export.kind == kind]
            for export in of_kind:
                self._load(export)
                if retirement and export not in _current(of_kind):
                    retirement.supersede(export)
            if not of_kind or kind == "people":
                continue
            if retirement:
                tables = [each.table for each in self._incoming if each.export in _current(of_kind)]
                retirement.retire(of_kind[-1], tables, self._timeline.after(of_kind[-1]))
            elif kind == "opportunities":
                sheets = [each for each in self._incoming if each.export.kind == kind]
                settle_renames(self._store, sheets, self._timeline)
            if kind == "products":
                Products(self._store).respell_stored()
            if kind == "opportunities":
                link_early_references(self._store)
        self._save_people([export for export in exports if export.kind == "people"], retirement)
        if quotas or any(export.kind in ("people", "quotas") for export in exports):
            tables = [each.table for each in self._incoming if each.export.kind == "quotas"]
            self._coverage.settle(quotas, tables, self._report)

    def _load(self, export: Export) -> None:
        survey, report = export.survey, _report_on(export)
        self._report.sheets.append(report)
        records = survey.records(export.made_at.tzinfo or UTC, report)
        if export.kind == "people":
            self._load_people(export, records, report)
            return
        converter = Converter(survey, self._report.currency, self._rates, report)
        shaper = Shaper(self._store, export, self._owners(survey), converter, report)
        table = f"incoming_{len(self._incoming)}"
        incoming = Incoming(self._store, export, self._rates, table, report, self._report.currency)
        incoming.fill(shaper.shape(records))
        self._progress(Progress(report.name, "saving", survey.rows, survey.rows))
        beside = [
            each
            for each in self._incoming
            if (each.export.kind, each.export.day) == (export.kind, export.day)
        ]
        incoming.merge([each.table for each in beside], self._timeline)
        self._incoming.append(incoming)

    def _load_people(self, export: Export, records: Iterator[Record], report: SheetReport) -> None:
        layout, newer = export.survey.layout, self._timeline.after(export)
        settled = self._store.column(newer.ids)
        _, teams = self._lists.get(export.day) or (export, Teams(self._staff, newer, settled))
        self._lists[export.day] = export, teams
        teams.load(layout, records, report)
        managed = any(field.startswith("manager") for field in layout.positions)
        self._timeline.add(export, [*layout.positions, *["manager_id"] * managed])

    def _save_people(self, exports: list[Export], retirement: Retirement | None) -> None:
        if retirement and exports:
            newer = self._store.column(self._timeline.after(exports[-1]).ids)
            listed = (self._lists[export.day][1].listed for export in _current(exports))
            retirement.retire_people(self._staff, newer.union(*listed), exports[-1].day)
        self._staff.drop_ambiguous()
        self._by_hand.reconcile()
        self._staff.save(self._report)
        for export, teams in self._lists.values():
            for person in teams.listed:
                self._store.update("people", person, {"exported_at": export.stored})

    def _owners(self, survey: Survey) -> Callable[..., str | None]:
        places: dict[Mention, tuple[int, str]] = {}
        for cells, row in survey.owners.items():
            field = next((field for field, cell in zip(OWNER, cells, strict=True) if cell), "owner")
            with survey.layout.blaming(row, field):
                places.setdefault(Mention.of(*cells), (row, field))
        members = self._staff.identify(places, survey.layout)
        ids = {mention: member.id for mention, member in members.items()}
        return cache(lambda *cells: ids.get(Mention.of(*cells)))


def _current(exports: list[Export]) -> list[Export]:
    """Of one series, only the last day's. They come oldest first."""
    last_day = {export.series: export.day for export in exports}
    return [export for export in exports if export.day == last_day[export.series]]


def _report_on(export: Export) -> SheetReport:
    survey, layout = export.survey, export.survey.layout
    columns = {layout.header(field): field for field in layout.positions}
    ignored = [header for header in layout.sheet.header if header and header not in columns]
    report = SheetReport(layout.sheet.name, layout.kind.name, columns, ignored, export.day)
    if export.evidence:
        report.note(f"dated_by.{export.evidence}", day=export.day)
    if evidence := layout.evidence:
        report.note("not_kept", columns=some(evidence))
    if guess := GUESSES.get(layout.sheet.encoding):
        report.note("encoding", encoding=guess)
    if survey.date_order:
        report.note("date_order", order=say(f"orders.{survey.date_order}"))
    if survey.rows and "amount" in layout.positions and not survey.signs:
        report.note("no_amounts")
    for field in (field for field in MONEY if field in layout.positions):
        if (scale := layout.unit(field).scale) != layout.header_unit(field).scale:
            report.note("scaled", scale=scale)
    if survey.stageless and "is_won" not in layout.positions:
        report.note("stageless", count=survey.stageless)
    if layout.sheet.left_out:
        report.note("totals_left_out", rows=some(sorted(layout.sheet.left_out)))
    return report
