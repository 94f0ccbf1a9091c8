"""The definitions of one table's own fields, as an import changes them."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace

from agent.crm.concerns import concern_of_label
from agent.crm.fields import MAX_FIELDS, MAX_LABEL, Concern, CustomField, Value, name_for, storable
from agent.crm.importing.field_types import Form
from agent.crm.importing.layout import split_header
from agent.crm.importing.messages import Message, in_language, say
from agent.crm.importing.report import SheetReport, some
from agent.crm.importing.store import Store
from agent.text.amounts import unit_in
from agent.text.terms import fold


def label_of(header: str) -> str:
    return " ".join(storable(header).split())[:MAX_LABEL]


def unscaled(header: str) -> str:
    """ARR, of ARR ($k) or ARR（万元）. Over numbers that were multiplied out, the unit would mislead."""
    name, remark = split_header(header)
    return name if (unit := unit_in(remark)) and unit.scale else header


def likeness(label: str) -> str:
    """The same for Lead Source, LeadSource and lead_source, but not for Discount % and Discount $."""
    return re.sub(r"[\s_-]+", "", fold(label_of(unscaled(label))))


class Definitions:
    def __init__(self, store: Store, table: str, report: SheetReport | None) -> None:
        self._store, self._table, self._report = store, table, report
        self._before = {field.slot: field for field in store.fields(table)}
        self.fields = dict(self._before)  # by slot
        self._too_many: list[str] = []

    def new(self, label: str, taken: set[str]) -> CustomField | None:
        """None if the table has as many as it may."""
        if sum(not field.removed for field in self.fields.values()) >= MAX_FIELDS:
            self._too_many.append(label)
            return None
        name = name_for(label_of(label), self._table, taken | self._names())
        concern = concern_of_label(label, self._table)
        return self.put(
            CustomField(self._table, name, label_of(label), slot=f"f{len(self.fields) + 1}", concern=concern)
        )

    def put(self, field: CustomField, concern: Concern | None = None) -> CustomField:
        """No import takes a concern away: the values that caused it may still be there."""
        self.fields[field.slot] = replace(field, concern=field.concern or concern)
        return self.fields[field.slot]

    def relabelled(self, field: CustomField, label: str) -> CustomField:
        if label_of(label) == field.label:
            return field
        name = name_for(label_of(label), self._table, self._names(but=field))
        former = tuple(each for each in dict.fromkeys((*field.former_names, field.name)) if each != name)
        renamed = replace(field, name=name, label=label_of(label), former_names=former)
        return self.put(renamed, concern_of_label(label, self._table))

    def stored(self, field: CustomField, where: str = "true") -> Generator[Value]:
        value = f"custom ->> '$.{field.slot}'"
        rows = (
            f"SELECT DISTINCT {value} FROM {self._table} WHERE org = :org AND {value} IS NOT NULL AND {where}"
        )
        with closing(self._store.run(rows)) as found:
            yield from (each for (each,) in found)

    def rewrite(self, field: CustomField, convert: Callable[[Value], Value]) -> None:
        """Every stored value of a field has its type, or a query on a server would fail."""
        if field.slot not in self._before:
            return
        store, value = self._store, f"custom ->> '$.{field.slot}'"
        store.connection.create_function(
            "rewritten", 1, lambda old: json.dumps({field.slot: convert(old)}, ensure_ascii=False)
        )
        store.run(
            f"UPDATE {self._table} SET custom = json_patch(custom, rewritten({value})) "
            f"WHERE org = :org AND {value} IS NOT NULL"
        )

    def remove(self, field: CustomField) -> None:
        self.rewrite(field, lambda _: None)
        self.put(replace(field, removed=True))

    def save(self) -> None:
        self._store.define(*self.fields.values())
        if self._report:
            self._report.notes += [note for note in self._notes() if note not in self._report.notes]

    def _names(self, but: CustomField | None = None) -> set[str]:
        others = (field for field in self.fields.values() if not but or field.slot != but.slot)
        return {name for field in others for name in (field.name, *field.former_names)}

    def _notes(self) -> Iterator[str]:
        added = []
        for field in self.fields.values():
            old = self._before.get(field.slot)
            if old and old.removed and not field.removed:
                old = None
            if old and field.removed and not old.removed:
                yield say("fields.removed", label=field.label)
            elif old and old.label != field.label:
                yield say("fields.renamed", old=old.label, label=field.label, name=field.name)
            if old and Form.of(old) != Form.of(field):
                yield say("fields.retyped", label=field.label, old=described(old), new=described(field))
            if field.hidden and not (old and old.hidden):
                why = why_hidden(field)
                yield say("fields.hidden", label=field.label, why=why, name=f"{field.table}.{field.name}")
            elif not old:
                added.append(field)
        if added:
            listed = Message.of(
                lambda language: ", ".join(
                    f"{each.name} ({in_language(described(each), language)})" for each in added
                )
            )
            yield say("fields.added", fields=listed)
        if self._too_many:
            yield say("fields.too_many", limit=MAX_FIELDS, columns=some(self._too_many))


def why_hidden(field: CustomField) -> Message:
    return say(f"fields.concerns.{field.concern if field.allowed is None else 'admin'}")


def described(field: CustomField) -> Message:
    kind = "money_in" if field.currency else field.unit or field.type
    return say(f"fields.types.{kind}", code=field.currency)
