"""From what was typed for a field to its value, checked against the field's type and choices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC

from agent.abilities.updates.editing.days import day_in
from agent.abilities.updates.editing.fields import CLOSE_DATE, Editable, Editables
from agent.abilities.updates.editing.refusals import Unfit, sentences
from agent.abilities.updates.editing.stages import Stages
from agent.abilities.updates.operations import MAX_LINE, MAX_TEXT, visible
from agent.conversation.proposal import Values
from agent.crm.database import Cell
from agent.crm.fields import MAX_TEXT_BYTES
from agent.crm.importing.vocabulary import meaning
from agent.questions.periods import Calendar
from agent.risk.source import to_day
from agent.text.amounts import currency_signs, figure_in
from agent.text.dates import moment_in
from agent.text.language import LANGUAGES, Language
from agent.text.numerals import in_digits
from agent.text.terms import fold, squash

_LARGEST = 10**13
_LONGEST_CUSTOM = MAX_TEXT_BYTES // 4
_NEEDED = ("name", "stage", "status", "summary")
_LONG = ("next_step", "summary")
_RANGES = {"amount": _LARGEST, "employees": 10**8, "probability": 100}  # each from 0
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T][\d:]{4,8}")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


@dataclass(frozen=True)
class Reader:
    fields: Editables
    stages: Stages
    calendar: Calendar
    currency: str | None

    def values(self, record: Values, typed: Mapping[Editable, str]) -> Values:
        values, faults = self.attempt(record, typed)
        if faults:
            raise next(iter(faults.values()))
        return values

    def attempt(self, record: Values, typed: Mapping[Editable, str]) -> tuple[Values, dict[Editable, Unfit]]:
        """By column, and what is wrong with the rest. The stage is first, as it decides which date is set."""
        values: Values = {}
        faults = {}
        for field in sorted(typed, key=lambda each: not each.is_ours("stage", "status")):
            try:
                values |= self._read(field, visible(typed[field]), record | values)
            except Unfit as fault:
                faults[field] = fault
        return values, faults

    def _read(self, field: Editable, words: str, record: Values) -> Values:
        if field.is_computed:
            raise Unfit("computed", field=field.label)
        column, choice = field.column(record), choice_in(self.fields.seen(field), words)
        if not choice and (not words or _is_one_of("nothing", words)):
            if field.is_ours(*_NEEDED) or column != field.name:
                raise Unfit("needed", field=field.label)
            return {column: None}
        if field.is_ours("status"):
            return self._status(words, record)
        if field.is_ours("stage"):
            return self.stages.outcome(record, self.stages.named(words))
        match field.type:
            case "integer" | "number":
                return {column: self._number(field, words)}
            case "date" | "timestamp":
                return {column: self._moment(field, words, record)}
            case "boolean":
                if _is_one_of("true", words) or _is_one_of("false", words):
                    return {column: int(_is_one_of("true", words))}
                raise Unfit("no_flag", field=field.label, typed=words)
        return {column: choice or _text(field, words)}

    def _status(self, words: str, deal: Values) -> Values:
        status = meaning("status", words)
        if status == deal.get("status"):
            return {}
        if status not in ("won", "lost"):
            raise Unfit("status", stages=self.stages.offered())
        if "stage" not in deal:
            return {"status": status}
        return self.stages.outcome(deal, self.stages.of_status(status), status)

    def _number(self, field: Editable, words: str) -> float:
        bare = words.removesuffix("%") if not field.is_ours("amount") else words
        if not (figure := figure_in(bare) or figure_in(in_digits(bare).removesuffix("%"))):
            raise Unfit("no_number", field=field.label, typed=words)
        own = field.custom and field.custom.currency
        is_money = field.is_ours("amount") or own or (field.custom and field.custom.unit == "money")
        if figure.ambiguous and "." in figure.digits and not figure.unit.scale and is_money:
            raise Unfit("two_numbers", typed=words, whole=figure.digits.replace(".", ""))
        currency, sign = own or self.currency, figure.unit.sign
        if sign and currency and currency not in currency_signs()[sign]:
            raise Unfit("currency", typed=words, currency=currency)
        value = round(figure.value(".") * (figure.unit.scale or 1), 6)
        low, high = (0, _RANGES[field.name]) if field.is_ours(*_RANGES) else (-_LARGEST, _LARGEST)
        if not low <= value <= high:
            raise Unfit("range", field=field.label, low=f"{low:,}", high=f"{high:,}")
        if field.type == "integer" and not value.is_integer():
            raise Unfit("not_whole", field=field.label, typed=words)
        return int(value) if field.type == "integer" else value

    def _moment(self, field: Editable, words: str, record: Values) -> str:
        if field.type == "timestamp" and _MOMENT.fullmatch(words) and (at := moment_in(words, "ymd", UTC)):
            return str(at)
        column = field.column(record)
        has_closed = field.is_ours(CLOSE_DATE) and column != field.name
        day = day_in(words, replace(self.calendar, ahead=not has_closed), to_day(record.get(column)))
        if day is None:
            raise Unfit("no_day", field=field.label, typed=words)
        if has_closed and day > self.calendar.today:
            raise Unfit("closed_ahead", day=str(day))
        return f"{day} 00:00:00" if field.type == "timestamp" else str(day)


def choice_in(field: Editable, words: str) -> str | None:
    """As the CRM spells it. Signs are passed over only if they tell no two apart, as in "A" and "A+"."""
    for spelled in (str, fold, squash):
        if len(fitting := [each for each in field.choices if spelled(each) == spelled(words)]) == 1:
            return fitting[0]
    return None


def as_typed(field: Editable, value: Cell, language: Language) -> str:
    """Words that are read as this very value."""
    if value is None:
        return ""
    if field.type == "boolean":
        return str(sentences(language).entry("true" if value else "false")[0])
    if isinstance(value, str):
        return value
    digits = f"{value:.6f}".rstrip("0").rstrip(".")
    return f"{digits}0" if re.fullmatch(r"-?\d{1,3}\.\d{3}", digits) else digits


def is_long(field: Editable) -> bool:
    return field.is_ours(*_LONG)


def _text(field: Editable, words: str) -> str:
    if field.custom and field.custom.choices:
        raise Unfit("no_choice", field=field.label, typed=words, choices=list(field.choices))
    if len(words) > (limit := _LONGEST_CUSTOM if field.custom else MAX_TEXT if is_long(field) else MAX_LINE):
        raise Unfit("too_long", field=field.label, limit=f"{limit:,}")
    if field.is_ours("email") and not _EMAIL.fullmatch(words):
        raise Unfit("no_email", typed=words)
    return words


def _is_one_of(entry: str, words: str) -> bool:
    return any(fold(words) == fold(each) for lang in LANGUAGES for each in sentences(lang).entry(entry))
