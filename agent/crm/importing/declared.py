"""Fields and stages that a connected CRM declares, so that nothing about them is guessed."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC
from itertools import islice

from agent.crm.catalog import Kind
from agent.crm.concerns import holds_secrets
from agent.crm.fields import MAX_TEXT_BYTES, TABLES, CustomField, Unit, Value, storable
from agent.crm.importing.cells import Record
from agent.crm.importing.currencies import code_of
from agent.crm.importing.definitions import Definitions, likeness
from agent.crm.importing.field_rates import FieldRates
from agent.crm.importing.field_types import Column, Form, Setting
from agent.crm.importing.report import SheetReport
from agent.crm.importing.store import Store
from agent.crm.reader import StatedStage

_AT_ONCE = 1_000  # records that are searched together for values that look secret
_PYTHON_TYPES: dict[Kind, tuple[type, ...]] = {"integer": (int,), "number": (float, int), "boolean": (bool,)}


@dataclass(frozen=True)
class Declared:
    key: str  # a new label or type under one key is the same field
    label: str
    type: Kind = "text"
    choices: tuple[str, ...] = ()
    sensitive: bool = False
    writable: bool = True
    unit: Unit | None = None  # money comes in its record's own currency
    currency: str | None = None  # unless it is always in this one


def declare(
    store: Store,
    table: str,
    declared: Sequence[Declared],
    report: SheetReport | None = None,
    rates: FieldRates | None = None,
) -> dict[str, CustomField]:
    """The fields of one of the CRM's objects, by key. One that there is no room for is missing."""
    if table not in TABLES:
        return {}
    definitions, keys = Definitions(store, table, report), {each.key for each in declared}
    found = {}
    for each in declared:
        if field := _field_for(each, definitions, keys):
            if Form.of(field) != (form := _form(each, field, rates)):
                _retype(field, form, definitions)
            field = replace(
                definitions.relabelled(field, each.label),
                **form._asdict(),
                keys=tuple(dict.fromkeys((*field.keys, each.key))),
                is_choice=bool(each.choices),
                choices=_choices(field, each),
                writable=each.writable,
                removed=False,
            )
            found[each.key] = definitions.put(field, "marked" if each.sensitive else None)
    definitions.save()
    return found


def drop_fields(store: Store, table: str, keys: Collection[str], report: SheetReport | None = None) -> None:
    """Removes the CRM's fields that have none of these keys, with their values."""
    definitions = Definitions(store, table, report)
    for field in store.fields(table):
        if left := tuple(key for key in field.keys if key in keys):
            definitions.put(replace(field, keys=left))
        elif field.keys and not field.removed:
            definitions.remove(field)
    definitions.save()


def state_stages(store: Store, stages: Iterable[StatedStage]) -> None:
    store.run("DELETE FROM stated_stages WHERE org = :org")
    for position, stage in enumerate(stages):
        store.run(
            "INSERT INTO stated_stages (org, position, name, outcome, probability, forecast_category) "
            "VALUES (:org, :position, :name, :outcome, :probability, :forecast_category)",
            position=position,
            **asdict(stage),
        )


def with_json(
    store: Store,
    table: str,
    declared: Sequence[Declared],
    records: Iterator[Record],
    rates: FieldRates,
    report: SheetReport,
) -> Iterator[Record]:
    """Turns each record's `custom` from a value for each declared field into JSON."""
    by_key = declare(store, table, declared, report, rates)
    kept = [(at, by_key[each.key]) for at, each in enumerate(declared) if each.key in by_key]
    for _, field in kept:
        report.columns.setdefault(field.label, field.name)
    money = {field.slot: declared[at].currency for at, field in kept if field.unit == "money"}
    plans = [(at, field.slot, _PYTHON_TYPES.get(field.type, (str,)), field) for at, field in kept]
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode
    for record in _hiding_secrets(records, kept, Definitions(store, table, report)):
        given = record.pop("custom", ())
        values = {
            slot: it if (it := given[at]) is None or (type(it) in types and it != "") else field.fitted(it)
            for at, slot, types, field in plans
        }
        if money:
            _convert(values, money, record, rates, report)
        if plans:
            try:
                text = encode(values)
                is_plain = "\\u00" not in text and len(text.encode()) <= MAX_TEXT_BYTES
            except ValueError:  # half of a character, or a number that is none
                is_plain = False
            record["custom"] = (
                text if is_plain else encode({f.slot: f.fitted(values[f.slot]) for _, f in kept})
            )
        yield record


def _hiding_secrets(
    records: Iterator[Record], kept: Sequence[tuple[int, CustomField]], definitions: Definitions
) -> Iterator[Record]:
    unsuspected = {at: field for at, field in kept if field.type == "text" and not field.concern}
    while batch := list(islice(records, _AT_ONCE)):
        for at in tuple(unsuspected):
            if holds_secrets({str(it) for row in batch if (it := row["custom"][at])}):
                definitions.put(unsuspected.pop(at), "values")
        yield from batch
    definitions.save()


def _convert(
    values: dict[str, Value],
    money: dict[str, str | None],
    record: Record,
    rates: FieldRates,
    report: SheetReport,
) -> None:
    own = code_of(record.get("currency") or record.get("original_currency"), rates.ours)
    rates.learn(record)
    for slot, fixed in money.items():
        if (code := fixed or own) and code != rates.ours and isinstance(amount := values[slot], int | float):
            rate = rates.of_row(record, code)
            values[slot] = round(amount * rate, 2) if rate else None
            if not rate:
                report.note("fields.unconverted", code=code)


def _form(declared: Declared, field: CustomField, rates: FieldRates | None) -> Form:
    """Amounts that are all in one other currency stay in it, if it has no rate."""
    code = declared.currency
    stays = code != rates.ours and not rates.usual(code or "") if rates else code == field.currency
    return Form(declared.type, None, code) if code and stays else Form(declared.type, declared.unit)


def _field_for(declared: Declared, definitions: Definitions, keys: set[str]) -> CustomField | None:
    """The one with its key, else one of that label from an export or another object, else a new one."""
    like = likeness(declared.label)
    own = next((field for field in definitions.fields.values() if declared.key in field.keys), None)
    if own and (len(own.keys) == 1 or (likeness(own.label), own.type) == (like, declared.type)):
        return own
    if own:  # it has changed in this object alone
        definitions.put(replace(own, keys=tuple(key for key in own.keys if key != declared.key)))
    alike = (
        field
        for field in definitions.fields.values()
        if likeness(field.label) == like
        and (
            field.removed or (keys.isdisjoint(field.keys) and (not field.keys or field.type == declared.type))
        )
        and not (own and own.slot == field.slot)
    )
    found = next(alike, None) or definitions.new(declared.label, set())
    if found and found.removed:
        found = replace(found, keys=())
    if found and own and own.hidden:
        found = replace(found, concern=found.concern or own.concern, allowed=own.allowed)
    return found


def _choices(field: CustomField, declared: Declared) -> tuple[str, ...]:
    """A column that two objects share has the choices of both."""
    shared = field.choices if set(field.keys) - {declared.key} else ()
    return tuple(dict.fromkeys((*shared, *map(storable, declared.choices))))


def _retype(field: CustomField, form: Form, definitions: Definitions) -> None:
    """The CRM is the truth, and sends its values again. Until then, those that fit the new type stay."""
    column, retyped = Column("", Setting(None, UTC), Form.of(field)), replace(field, type=form.type)
    if Form.of(field).is_money and form.is_money:  # in another currency
        definitions.rewrite(field, lambda _: None)
    else:
        definitions.rewrite(
            field, lambda old: retyped.fitted(column.as_cell(old) if form.type == "text" else old)
        )
