"""Our columns as the fields of one of the CRM's objects, and back: the reverse of what an import does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo

from adapters.crms.connector import CrmObject, Field, Row, Value
from agent.abilities.updates.destination import Obstacle, Unwritable
from agent.conversation.proposal import Change, Values
from agent.crm.database import Cell
from agent.crm.fields import CustomField
from agent.crm.importing.currencies import code_of
from agent.crm.importing.row_shapes import full_name
from agent.crm.importing.vocabulary import meaning
from agent.text.terms import fold
from bot.refreshing.sync.connection import Mapped
from bot.refreshing.sync.mapping import unit_of
from bot.refreshing.sync.pushing.exchange import Exchange

# Fields that are no column of ours begin with a dot, as no custom field's name does.
CLOSE_DATE = ".close_date"  # one field, which is a forecast until the deal closes
CURRENCY = ".currency"
_NAME_PARTS = (".first_name", ".last_name")
_FIELDS_FOR = {
    "owner_id": ("owner_id", "owner_email", "owner"),
    "customer_id": ("customer_id", "customer"),
    "opportunity_id": ("opportunity_id", "related_id", "opportunity"),
    "stage": ("stage", "status"),
    "summary": ("summary", "subject"),
    "done_on": ("done_on", "is_done"),
    "duration_minutes": ("duration",),
}
_TOPICS = {"status": "status", "channel": "channel", "kind": "customer_kind"}  # of our words for a choice
# These come with a stage or with a new record, and most CRMs work them out.
_IMPLIED = ("status", "opened_on", "created_on", "kind", "channel", "started_at")
_NOON = time(12)  # the same day in nearly every zone


@dataclass(frozen=True)
class Columns:
    of: CrmObject
    mapped: Mapped
    custom: Sequence[CustomField]  # of its table
    zone: tzinfo | None
    exchange: Exchange
    current: Row = field(default_factory=dict)  # the record in the CRM, once it has been read

    def field_for(self, column: str) -> Field | None:
        """A writable one if there is any. A hidden field is none."""
        if own := self._custom(column):
            keys = [key for key, name in self.mapped.custom.items() if name == own.name]
            keys = [] if own.hidden or own.removed else keys
        else:
            meanings = _FIELDS_FOR.get(column, (column.lstrip("."),))
            keys = [key for each in meanings for key, means in self.mapped.means.items() if means == each]
        fields = [each for key in keys for each in self.of.fields if each.key == key]
        return min(fields, key=lambda each: not each.writable, default=None)

    def obstacle(self, column: str) -> Obstacle | None:
        if column == "name" and self._splits_names:
            return None
        its = self.field_for(column)
        if not its and column in ("expected_close_on", "closed_on"):
            its = self.field_for(CLOSE_DATE)
        return "no_field" if not its else None if its.writable else "computed"

    def check(self, change: Change) -> None:
        after = self.spread(change.after)
        for column, its in self.plan(change).items():
            if its.type == "choice" and column not in ("owner_id", "customer_id", "opportunity_id"):
                self.written(column, its, after[column])

    def plan(self, change: Change) -> dict[str, Field]:
        """The fields that it sets, by the names that `spread` gives. Raises Unwritable."""
        before, after, planned = self.spread(change.before or {}), self.spread(change.after), {}
        asked = [column for column, old in change.old.items() if old != change.new[column]]
        for column in filter(self._custom, tuple(asked)):  # which may be called Status or Channel
            if not ((own := self.field_for(column)) and own.writable):
                raise Unwritable(column, "computed" if own else "no_field")
            planned[column] = own
            asked.remove(column)
        dated_by, moves = _dated_by(change.after), "status" in asked
        for column in (*asked, *[dated_by] * moves):
            names: Iterable[str] = [
                CLOSE_DATE if column == dated_by and not self.field_for(column) else column
            ]
            if column == "name" and self._splits_names:
                names = _NAME_PARTS
            follows = column in _IMPLIED or column not in asked or (moves and column == "closed_on")
            for name, its in ((each, self.field_for(each)) for each in names):
                if not (its and its.writable):
                    if not follows:
                        raise Unwritable(column, "computed" if its else "no_field")
                elif name == "status" and its == self.field_for("stage"):
                    continue
                elif follows and (name == CLOSE_DATE or column in _IMPLIED):  # which are never emptied
                    is_new = after.get(name) != before.get(name)
                    planned |= {name: its} if is_new and self._theirs(name, its, after.get(name)) else {}
                elif column == "name" or before.get(name) != after.get(name):
                    planned[name] = its
        return planned

    def spread(self, record: Values) -> Values:
        """With the values of the fields that stand for several columns, or for a part of one."""
        name = str(record.get("name") or "")
        first, _, last = name.rpartition(" ")
        if re.fullmatch(r"[\u4e00-\u9fff]{2,}", name):
            first, last = name[1:], name[0]
        parts: Values = {".first_name": first or None, ".last_name": last or None}
        return parts | {CLOSE_DATE: record.get(_dated_by(record))} | record

    def written(self, column: str, its: Field, cell: Cell) -> Value:
        value = self._theirs(column, its, cell)
        if its.type == "moment" and isinstance(value, date) and not isinstance(value, datetime):
            return self._local(datetime.combine(value, _NOON))
        if its.type != "choice" or not its.choices or cell is None:
            return value
        offered = {fold(each): each for each in its.choices}
        picked = [str(value)] if fold(str(value)) in offered else str(value).split(";")
        if value is None or not all(fold(each.strip()) in offered for each in picked):
            raise Unwritable(column, "no_choice")
        return "; ".join(offered[fold(each.strip())] for each in picked)

    def seen(self, column: str, its: Field, record: Values) -> Value:
        """What the CRM had while the copy had this record. An import tidies some values on the way."""
        cell, has = self.spread(record).get(column), self.current.get(its.key)
        if own := self._custom(column):
            is_as_it_was = own.fitted(self.ours(column, its, has)) == own.fitted(cell)
        elif column in _NAME_PARTS:
            is_as_it_was = full_name({it[1:]: self.has(it[1:]) for it in _NAME_PARTS}) == record.get("name")
        elif self.mapped.means[its.key].startswith("is_") and its.type != "boolean":
            is_as_it_was = (meaning("truth", str(has)) == "yes") == bool(cell)
        else:
            is_as_it_was = not has and (column == "status" or (column, cell) == ("amount", None))
        return has if is_as_it_was else self._theirs(column, its, cell)

    def ours(self, column: str, its: Field, value: Value) -> Cell:
        match value:
            case bool():
                return int(value)
            case datetime():
                local = value.astimezone(self.zone).replace(tzinfo=None)
                is_a_day = column.endswith(("_on", "_date")) and not self._custom(column)
                return local.date().isoformat() if is_a_day else local.isoformat(" ", "seconds")
            case date():
                return value.isoformat()
            case int() | float() if (factor := self._scale(its) * self._rate(column, its)) != 1:
                return round(value * factor, 2)
        return value

    def has(self, means: str) -> Value:
        return next((self.current.get(key) for key, each in self.mapped.means.items() if each == means), None)

    def currency_of(self, its: Field) -> str | None:
        """None is the CRM's usual one."""
        named = self.field_for(CURRENCY)
        fixed = named.choices[0] if named and len(named.choices) == 1 else None
        sign = None if self.of.kind or self.mapped.means.get(its.key) != "amount" else unit_of(its.label).sign
        return (
            its.currency
            or str(self.has("currency") or fixed or "")
            or (sign and code_of(sign, self.exchange.usual))
        )

    def unscaled(self, its: Field, amount: float | None) -> float | None:
        """For a column that counts in thousands, say."""
        return amount and round(amount / self._scale(its), 10)

    def _theirs(self, column: str, its: Field, cell: Cell) -> Value:
        """A day stays a day, so that it can be compared with any moment in it."""
        means = self.mapped.means.get(its.key, "")
        if its.type == "boolean":
            return bool(cell)
        if means.startswith("is_"):
            return _choice(its, "truth", "yes" if cell else "no")
        if cell is None:
            return None
        if column in _TOPICS and means and its.choices:
            return _choice(its, _TOPICS[column], str(cell))
        try:
            if its.type in ("number", "money", "percent"):
                rate = self._rate(column, its)
                return self.unscaled(its, float(cell) if rate == 1 else round(float(cell) / rate, 2))
            if its.type in ("date", "moment"):
                moment = datetime.fromisoformat(str(cell))
                return self._local(moment) if its.type == "moment" and len(str(cell)) > 10 else moment.date()
        except ValueError:  # it has been given another type since
            raise Unwritable(column, "no_choice") from None
        return f"{cell:.15g}" if isinstance(cell, float) else str(cell)

    def _scale(self, its: Field) -> float:
        return self.mapped.scales.get(its.key, 1)

    def _rate(self, column: str, its: Field) -> float:
        """The record's own where the CRM has converted its amount, as an import takes it."""
        own, code = self._custom(column), self.currency_of(its)
        is_money = own.unit == "money" and not own.currency if own else column == "amount"
        if not (is_money and self.exchange.is_foreign(code)):
            return 1
        amount, converted = self.has("amount"), self.has("converted_amount")
        is_its_own = code == self.has("currency") and not self.exchange.is_foreign(None)
        if is_its_own and amount and converted and isinstance(amount, int | float):
            return float(str(converted)) / amount
        return self.exchange.worth(code)

    @property
    def _splits_names(self) -> bool:
        whole, *parts = (each and each.writable for each in map(self.field_for, ("name", *_NAME_PARTS)))
        return not whole and all(parts)

    def _custom(self, column: str) -> CustomField | None:
        return next((each for each in self.custom if column in (each.name, *each.former_names)), None)

    def _local(self, moment: datetime) -> datetime:
        return moment.replace(tzinfo=self.zone) if self.zone else moment.astimezone()


def _dated_by(deal: Values) -> str:
    return "expected_close_on" if deal.get("status", "open") == "open" else "closed_on"


def _choice(its: Field, topic: str, meant: str) -> str | None:
    return next((each for each in its.choices if meaning(topic, each) == meant), None)
