"""Turns the fields of a row into the columns of its table."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cache, lru_cache

from agent.crm.importing.cells import Record
from agent.crm.importing.currencies import Converter
from agent.crm.importing.links import Customers, Deals, Products
from agent.crm.importing.outcomes import Outcomes
from agent.crm.importing.periods import last_day, part_of_year, period_in
from agent.crm.importing.report import SheetReport, some
from agent.crm.importing.store import Store
from agent.crm.importing.survey import OWNER
from agent.crm.importing.timeline import Export
from agent.crm.importing.vocabulary import Unreadable, meaning, stems
from agent.text.terms import fold

_SALESFORCE_DEAL = "006"  # how the id of an opportunity begins


def full_name(record: Record) -> str | None:
    first, last = record.get("first_name") or "", record.get("last_name") or ""
    chinese = re.fullmatch(r"[\u4e00-\u9fff]+", last + first)
    return record.get("name") or (last + first if chinese else f"{first} {last}".strip()) or None


class Shaper:
    """Which columns a record gets depends on the sheet's columns alone, never on its cells."""

    def __init__(
        self,
        store: Store,
        export: Export,
        owner_of: Callable[..., str | None],
        converter: Converter,
        report: SheetReport,
    ) -> None:
        layout = self._layout = export.survey.layout
        self._owner_of, self._convert, self._report = owner_of, converter.convert, report
        self._note_once = cache(report.note)
        self._today = export.day
        self._has_closing_date = layout.has("closed_on", "won_on", "lost_on", "close_date")
        self._customers, self._deals = Customers(store), Deals(store)
        self._product = lru_cache(1 << 12)(Products(store).spelling)
        self._outcomes = Outcomes(store, layout, export.day, report)
        self._several_customers: list[int] = []  # rows

    def shape(self, records: Iterable[Record]) -> Iterator[Record]:
        steps = self._steps()
        for record in records:
            record["retired_on"] = self._today if record.get("is_deleted") else None
            try:
                for step in steps:
                    step(record)
            except Unreadable as problem:
                raise self._layout.refusal(record["row"], problem.field, problem) from None
            yield record
        if self._layout.kind.name == "opportunities":
            self._outcomes.conclude()
        if self._several_customers:
            self._report.note("several_customers", rows=some(self._several_customers))
        if names := sorted(self._customers.ambiguous):
            self._report.note("customer_namesakes", names=some(names))
        if self._deals.unlinked:
            self._report.note("unlinked", count=self._deals.unlinked)

    def _steps(self) -> list[Callable[[Record], None]]:
        by_field = (
            (("id",), self._require_id),
            (OWNER, self._link_owner),
            (("customer", "customer_id"), self._link_customer),
            (("opportunity", "opportunity_id", "related_id"), self._link_deal),
            (("product",), self._spell_product),
        )
        by_kind = {
            "products": self._product_row,
            "customers": self._customer_row,
            "contacts": self._contact,
            "opportunities": self._opportunity,
            "orders": self._order,
            "tasks": self._task,
            "conversations": self._conversation,
            "quotas": self._quota,
        }
        steps = [step for fields, step in by_field if self._layout.has(*fields)]
        return [*steps, by_kind[self._layout.kind.name]]

    def _require_id(self, record: Record) -> None:
        _require(record, "id", "no_id")

    def _link_owner(self, record: Record) -> None:
        record["owner_id"] = self._owner_of(*map(record.get, OWNER))

    def _link_customer(self, record: Record) -> None:
        listed = self._customers.listed(record.get("customer_id"), record.get("customer"))
        if len(listed) > 1:  # a deal is often named after its customer
            title = fold(record.get("name") or "")
            named = [each for each in listed if each[1] and fold(each[1]) in title]
            if len(named) != 1:
                self._several_customers.append(record["row"])
            listed = named or listed
        source_id, record["customer"] = listed[0]
        record["customer_id"] = self._customers.find(source_id, record["customer"], record.get("owner_id"))

    def _link_deal(self, record: Record) -> None:
        deal_id = record.get("opportunity_id")
        if (related := record.get("related_id")) and (
            related.startswith(_SALESFORCE_DEAL) or self._deals.by_id(related)
        ):
            deal_id = deal_id or related
        deal = self._deals.find(deal_id, record.get("opportunity"), record.get("customer_id"))
        record["opportunity_id"] = deal
        record["customer_id"] = record.get("customer_id") or (deal and self._deals.customer_of(deal))

    def _spell_product(self, record: Record) -> None:
        record["product"] = record["product"] and self._product(record["product"])

    def _product_row(self, record: Record) -> None:
        _require(record, "name")
        self._convert(record, "list_price", self._today)

    def _customer_row(self, record: Record) -> None:
        if "id" not in record:
            _require(record, "name")
        record["name"] = record["name"] or record["id"]
        record["kind"] = meaning("customer_kind", record.get("kind") or "") or "b2b"
        record["only_named"] = None

    def _contact(self, record: Record) -> None:
        record["name"] = full_name(record) or record.get("email") or record.get("phone")
        if "buying_role" in record and "is_decision_maker" not in record:
            role = record["buying_role"]
            record["is_decision_maker"] = role and bool(stems("decides").search(fold(role)))

    def _opportunity(self, record: Record) -> None:
        get = record.get
        status = self._outcomes.status_of(record)
        if status == "deleted":
            status, record["retired_on"] = "lost", self._today
        record["stage"], record["status"] = get("stage") or get("status") or status.title(), status
        if status == "won" and get("closed_amount"):
            record["amount"] = record["closed_amount"]
            record["converted_amount"] = get("converted_closed_amount")
        self._date_deal(record)
        self._convert(record, "amount", get("closed_on") or self._today)
        if status == "open" and get("amount") == 0:
            record["amount"] = None  # what exports write for an amount that nobody knows yet
        if not get("name"):
            if not any(map(get, ("id", "customer_id", "product", "owner_id"))):
                raise Unreadable("", "nameless_deal")
            known = [each for each in (get("customer"), get("product")) if each]
            numbered = f" ({record['id']})" if len(known) < 2 and "id" in record else ""
            record["name"] = (" – ".join(known) or "Deal") + numbered

    def _date_deal(self, record: Record) -> None:
        """Salesforce and HubSpot have one close date, which is a forecast until the deal closes."""
        get, status = record.get, record["status"]
        actual = self._has_closing_date
        if "close_date" in record:
            forecast = record["close_date"] if status == "open" else None
            record["expected_close_on"] = get("expected_close_on") or forecast
        if actual or "expected_close_on" in record:
            closed_on = get(f"{status}_on") or get("closed_on") or get("close_date")
            if not actual and status != "open":
                closed_on = record["expected_close_on"]
                self._note_once("closed_by_expected")
            record["closed_on"] = None if status == "open" else closed_on

    def _order(self, record: Record) -> None:
        self._convert(record, "amount", record.get("ordered_on") or self._today)
        if word := record.get("status"):
            record["status"] = meaning("order_status", word) or word

    def _task(self, record: Record) -> None:
        if "is_done" in record and "done_on" not in record:
            due = min(record.get("due_on") or self._today, self._today)
            record["done_on"] = due if record["is_done"] else None
            self._note_once("done_by_due")
        elif record.get("is_done") and not record["done_on"]:
            record["done_on"] = record.get("due_on") or record.get("created_on") or self._today

    def _conversation(self, record: Record) -> None:
        _require(record, "started_at")
        state = meaning("meeting_state", record.get("meeting_state") or "")
        is_ahead = record["started_at"][:10] > self._today
        record["is_planned"] = is_ahead or state == "planned" or not record.get("is_done", True)
        if state == "called_off":
            record["retired_on"] = self._today
        if "subject" in record:
            record["summary"] = ": ".join(filter(None, (record["subject"], record.get("summary")))) or None
        if record.keys() & {"channel", "subject"}:
            opening = (record.get("subject") or "").partition(":")[0]  # Salesforce writes "Email: Re: terms"
            record["channel"] = meaning("channel", record.get("channel") or opening)
        if "duration" in record:
            record["duration_minutes"] = record["duration"]

    def _quota(self, record: Record) -> None:
        if not record["owner_id"]:
            raise Unreadable("", "ownerless_quota", "owner")
        self._date_quota(record)
        self._convert(record, "amount", record["starts_on"])
        if "covers" in record:
            record["covers"] = meaning("covers", record["covers"] or "")

    def _date_quota(self, record: Record) -> None:
        if record.get("starts_on") and record.get("ends_on"):
            if record["ends_on"] < record["starts_on"]:
                raise Unreadable(record["ends_on"], "ends_early", "ends_on")
        elif record.get("period") or record.get("year"):
            start, end = self._period(record.get("year") or "", record.get("period") or "")
            record["starts_on"], record["ends_on"] = start.isoformat(), end.isoformat()
        else:
            field = next(each for each in ("ends_on", "period", "year", "starts_on") if each in record)
            raise Unreadable("", "no_period", field)

    def _period(self, year: str, part: str) -> tuple[date, date]:
        quarterly = self._layout.has("period") and re.search(
            "quarter|季", fold(self._layout.header("period"))
        )
        if quarterly and part.isdigit():
            part = f"Q{part}"
        text = part if year in part else f"{year} {part}"
        if not year and part_of_year(part):
            raise Unreadable(part, "no_year", "period", part=part)
        start, end = period_in(text, self._layout.choices.fiscal_year_starts or 1)
        if quarterly and re.fullmatch(r"\d{4}-\d\d-01", part):
            end = last_day(start, 3)
        if not any(note.startswith("Periods") for note in self._report.notes):
            self._report.note("periods", text=text.strip(), start=start, end=end)
        return start, end


def _require(record: Record, field: str, problem: str = "empty_cell") -> None:
    if not record[field]:
        raise Unreadable("", problem, field)
