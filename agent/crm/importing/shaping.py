"""Turns the fields of a row into the columns of its table."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import lru_cache

from agent.crm.importing.cells import Record
from agent.crm.importing.currencies import code_of
from agent.crm.importing.layout import Layout
from agent.crm.importing.links import Customers, Deals, Products
from agent.crm.importing.periods import last_day, part_of_year, period_in
from agent.crm.importing.report import SheetReport, some
from agent.crm.importing.store import Store
from agent.crm.importing.survey import OWNER
from agent.crm.importing.vocabulary import Unreadable, currency_signs, fold, meaning, squash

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
        layout: Layout,
        owner_of: Callable[..., str | None],
        currency: str | None,
        today: date,
        report: SheetReport,
    ) -> None:
        self._layout, self._owner_of, self._currency, self._report = layout, owner_of, currency, report
        self._today = today.isoformat()
        self._has_closing_date = bool(
            layout.positions.keys() & {"closed_on", "won_on", "lost_on", "close_date"}
        )
        self._customers, self._deals = Customers(store), Deals(store)
        self._product = lru_cache(1 << 12)(Products(store).spelling)
        self._status_of = lru_cache(1 << 10)(self._read_status)
        self._stages = {squash(word): status for word, status in layout.choices.stages.items()}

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
        if names := sorted(self._customers.ambiguous):
            self._report.note(
                f"Linked to none of the customers that share the name: {some(names)}. Add their ids."
            )
        if self._deals.unlinked:
            self._report.note(
                f"{self._deals.unlinked:,} rows name a deal that is not here, or that is here twice."
            )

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
        steps = [step for fields, step in by_field if self._layout.positions.keys() & fields]
        return [*steps, by_kind[self._layout.kind.name]]

    def _require_id(self, record: Record) -> None:
        _require(record, "id", 'Give every row an id, or pass --map "COLUMN=ignore".')

    def _link_owner(self, record: Record) -> None:
        record["owner_id"] = self._owner_of(*map(record.get, OWNER))

    def _link_customer(self, record: Record) -> None:
        found = self._customers.find(
            record.get("customer_id"), record.get("customer"), record.get("owner_id")
        )
        record["customer_id"] = found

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

    def _convert(self, record: Record, field: str) -> None:
        if field not in record:
            return
        amount, sign = record[field] or (None, None)
        code = code_of(record.get("currency") or sign, self._currency)
        if sign and code not in currency_signs()[sign]:
            raise Unreadable(
                sign, f"is not {code}, the row's currency. Correct one, or ignore a column with --map.", field
            )
        record[field], record["original_amount"], record["original_currency"] = amount, None, None
        if amount and code and code != self._currency:
            rate = self._layout.choices.rates[code]
            record.update(
                {field: round(amount * rate, 2), "original_amount": amount, "original_currency": code}
            )
            self._report.note(f"{code} was converted to {self._currency} at {rate:g}.")

    def _product_row(self, record: Record) -> None:
        _require(record, "name")
        self._convert(record, "list_price")

    def _customer_row(self, record: Record) -> None:
        if "id" not in record:
            _require(record, "name")
        record["name"] = record["name"] or record["id"]
        record["kind"] = meaning("customer_kind", record.get("kind") or "") or "b2b"
        record["only_named"] = None

    def _contact(self, record: Record) -> None:
        record["name"] = full_name(record) or record.get("email") or record.get("phone")

    def _opportunity(self, record: Record) -> None:
        get = record.get
        status = self._status_of(get("stage"), get("status"), get("is_won"), get("is_closed"))
        if status == "deleted":
            status, record["retired_on"] = "lost", self._today
        record["stage"], record["status"] = get("stage") or get("status") or status.title(), status
        if status == "won" and get("closed_amount"):
            record["amount"] = record["closed_amount"]
        self._convert(record, "amount")
        if status == "open" and get("amount") == 0:
            record["amount"] = None  # what exports write for an amount that nobody knows yet
        if not get("name"):
            if not any(map(get, ("id", "customer_id", "product", "owner_id"))):
                raise Unreadable(
                    "", "it names no deal, customer, product or owner. Fill one in, or remove the row."
                )
            known = [each for each in (get("customer"), get("product")) if each]
            numbered = f" ({record['id']})" if len(known) < 2 and "id" in record else ""
            record["name"] = (" – ".join(known) or "Deal") + numbered
        self._date_deal(record)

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
                self._report.note(
                    "It has no actual close date, so closed deals are dated by the expected one."
                )
            record["closed_on"] = None if status == "open" else closed_on

    def _read_status(
        self, stage: str | None, status: str | None, won: bool | None, closed: bool | None
    ) -> str:
        """The admin's word counts first, then the CRM's flags, then its status, then its stage."""
        words = {field: word for field, word in (("status", status), ("stage", stage)) if word}
        for word in words.values():
            if chosen := self._stages.get(squash(word)):
                return chosen
        if won or (closed and "is_won" in self._layout.positions):
            return "won" if won else "lost"
        if fold(status or "") == "open":
            return "open"
        meanings = {field: _stage_meaning(word) for field, word in words.items()}
        if decided := next((said for said in meanings.values() if said not in (None, "unclear")), None):
            return decided
        for field, word in reversed(words.items()):
            if closed or meanings[field]:
                fix = f'Pass --stage "{word}=won", or =lost, or =open.'
                raise Unreadable(word, f"could be won, lost or open. {fix}", field)
        return "open"

    def _order(self, record: Record) -> None:
        self._convert(record, "amount")
        if word := record.get("status"):
            record["status"] = meaning("order_status", word) or word

    def _task(self, record: Record) -> None:
        if "is_done" in record and "done_on" not in record:
            due = min(record.get("due_on") or self._today, self._today)
            record["done_on"] = due if record["is_done"] else None
            self._report.note(
                "It does not say when tasks were done, so the due date stands in, or today if earlier."
            )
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
            raise Unreadable("", "the quota is nobody's. Name the person, or remove the row.", "owner")
        self._convert(record, "amount")
        if record.get("starts_on") and record.get("ends_on"):
            if record["ends_on"] < record["starts_on"]:
                raise Unreadable(
                    record["ends_on"], "is before the start. Correct one of the dates.", "ends_on"
                )
        elif record.get("period") or record.get("year"):
            start, end = self._period(record.get("year") or "", record.get("period") or "")
            record["starts_on"], record["ends_on"] = start.isoformat(), end.isoformat()
        else:
            field = next(each for each in ("ends_on", "period", "year", "starts_on") if each in record)
            raise Unreadable(
                "", "the quota needs a period such as 2026-Q3, or a start and an end date.", field
            )

    def _period(self, year: str, part: str) -> tuple[date, date]:
        quarterly = "period" in self._layout.positions and re.search(
            "quarter|季", fold(self._layout.header("period"))
        )
        if quarterly and part.isdigit():
            part = f"Q{part}"
        text = part if year in part else f"{year} {part}"
        if not year and part_of_year(part):
            fix = f'Write it like "2026 {part}", or add a column called Year.'
            raise Unreadable(part, f"does not say which year. {fix}", "period")
        start, end = period_in(text, self._layout.choices.fiscal_year_starts or 1)
        if quarterly and re.fullmatch(r"\d{4}-\d\d-01", part):
            end = last_day(start, 3)
        if not any(note.startswith("Periods") for note in self._report.notes):
            self._report.note(f"Periods are read like this: {text.strip()} is {start} to {end}.")
        return start, end


def _stage_meaning(word: str) -> str | None:
    """Looks past numbering and remarks: "6. Closed Won (100%)", "Closed Lost - Price", "赢单（已回款）"."""
    bare = re.sub(r"^[\W\d_]+|[\W\d_]+$", "", fold(word))
    head = re.split(r"\s*[(:/]|\s-\s|(?<=[^\x00-\x7f])-", bare)[0]
    if said := meaning("status", bare) or next(
        (each for each in ("won", "lost") if f"closed{each}" in squash(bare)), None
    ):
        return said
    if said := meaning("status", head):
        return said
    return "unclear" if re.search(r"\b(closed|won|lost)\b|赢单|输单|丢单", bare) else None


def _require(record: Record, field: str, fix: str = "Fill it in, or remove the row.") -> None:
    if not record[field]:
        raise Unreadable("", f"the cell is empty. {fix}", field)
