"""Writes surveyed sheets to the CRM, each kind after those that it refers to."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache

from agent.crm.importing.by_hand import Amended, ByHand
from agent.crm.importing.cells import records_of
from agent.crm.importing.layout import MONEY
from agent.crm.importing.links import Products
from agent.crm.importing.merging import Incoming
from agent.crm.importing.report import ImportReport, OnProgress, Progress, SheetReport, some
from agent.crm.importing.retiring import Retirement
from agent.crm.importing.shaping import Shaper
from agent.crm.importing.staff import Mention, Staff
from agent.crm.importing.store import Store
from agent.crm.importing.survey import OWNER, Survey
from agent.crm.importing.teams import Teams
from agent.crm.importing.vocabulary import Unreadable, kinds

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


class Loader:
    def __init__(
        self, store: Store, now: datetime, report: ImportReport, progress: OnProgress, amended: Amended
    ) -> None:
        self._store, self._now, self._report, self._progress = store, now, report, progress
        self._staff = Staff(store, {person: changes.get("email") for person, changes in amended.items()})
        self._by_hand = ByHand(self._staff, amended, report)
        self._teams = Teams(self._staff)
        self._tables: dict[str, list[str]] = defaultdict(list)

    def load(self, surveys: list[Survey], retirement: Retirement | None) -> None:
        for kind in kinds():
            for survey in surveys:
                if survey.layout.kind.name == kind:
                    self._load(survey)
            if retirement and kind in self._tables:
                retirement.retire(kind, self._tables[kind])
            if kind == "products" and kind in self._tables:
                Products(self._store).respell_stored()
        if retirement and any(sheet.kind == "people" for sheet in self._report.sheets):
            retirement.retire_people(self._staff, self._teams.listed)
        self._staff.drop_ambiguous()
        self._by_hand.reconcile()
        self._report.notes += self._staff.save()

    def _load(self, survey: Survey) -> None:
        layout, report = survey.layout, _report_on(survey)
        self._report.sheets.append(report)
        records = records_of(survey, self._now.tzinfo or UTC, self._progress, report)
        if report.kind == "people":
            self._teams.load(layout, records, report)
            return
        today = self._now.date()
        shaper = Shaper(self._store, layout, self._owners(survey), self._report.currency, today, report)
        incoming = Incoming(self._store, layout, f"incoming_{len(self._report.sheets)}", report)
        incoming.fill(shaper.shape(records))
        self._progress(Progress(report.name, "saving", survey.rows, survey.rows))
        incoming.merge(self._tables[report.kind], today)
        self._tables[report.kind].append(incoming.table)

    def _owners(self, survey: Survey) -> Callable[..., str | None]:
        places: dict[Mention, tuple[int, str]] = {}
        for cells, row in survey.owners.items():
            field = next((field for field, cell in zip(OWNER, cells, strict=True) if cell), "owner")
            try:
                places.setdefault(Mention.of(*cells), (row, field))
            except Unreadable as problem:
                raise survey.layout.refusal(row, field, problem) from None
        members = self._staff.identify(places, survey.layout)
        ids = {mention: member.id for mention, member in members.items()}
        return cache(lambda *cells: ids.get(Mention.of(*cells)))


def _report_on(survey: Survey) -> SheetReport:
    layout = survey.layout
    columns = {layout.header(field): field for field in layout.positions}
    ignored = [header for header in layout.sheet.header if header and header not in columns]
    report = SheetReport(layout.sheet.name, layout.kind.name, columns, ignored)
    if survey.date_order:
        report.note(f"Dates are read {_ORDERS[survey.date_order]}.")
    if survey.rows and "amount" in layout.positions and not survey.signs:
        report.note("Every amount is empty or 0. If they are formulas, open the workbook and save it again.")
    for field in (field for field in MONEY if field in layout.positions):
        if (scale := layout.unit(field).scale) != layout.header_unit(field).scale:
            report.note(f"Amounts are multiplied by {scale:,}, as the text around the table says.")
    if survey.stageless and "is_won" not in layout.positions:
        report.note(f"Rows with no stage, which count as open: {survey.stageless:,}.")
    if layout.sheet.left_out:
        report.note(f"Rows left out as totals or footers: {some(sorted(layout.sheet.left_out))}.")
    return report
