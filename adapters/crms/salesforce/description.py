"""From an object's describe reply to its fields, and to what the adapter keeps of it."""

import re
from collections.abc import Iterator
from typing import Any

from adapters.crms.connector import CrmObject, Field, FieldType
from adapters.crms.salesforce.objects import SOURCES, Source
from adapters.crms.salesforce.session import Record

_TYPES: dict[str, FieldType] = {
    **dict.fromkeys(
        ("string", "textarea", "email", "phone", "url", "encryptedstring", "combobox", "time"), "text"
    ),
    **dict.fromkeys(("double", "int", "long"), "number"),
    **dict.fromkeys(("picklist", "multipicklist"), "choice"),
    "currency": "money",
    "percent": "percent",
    "boolean": "boolean",
    "date": "date",
    "datetime": "moment",
    "reference": "link",
}
_ALWAYS = ("Id", "SystemModstamp", "IsDeleted")
_OFTEN_ABSENT = {"CurrencyIsoCode", "IsPersonAccount", "Loss_Reason__c", "Type"}
_CELLS_A_PAGE = 150_000


def described_object(key: str, described: Record, org: dict[str, Any]) -> CrmObject:
    source, has = SOURCES[key], _fields_in(described)
    plain = list(_plain_fields(source, has, org["currency"]))
    formulas = {name: each for name, each in source.formulas.items() if each.needs.split()[0] in has}
    needed = [*_ALWAYS, *source.needs.split(), *source.survivors]
    needed += [name for each in formulas.values() for name in each.needs.split()]
    needed += ["CurrencyIsoCode"] if any(each.type == "money" for each in plain) else []
    columns = [name for name in dict.fromkeys([*needed, *(each.key for each in plain)]) if name in has]
    worked_out = [
        Field(name, each.label, each.type, each.means, writable=each.write is not None)
        for name, each in formulas.items()
    ]
    has_long_text = any(has[name].get("length", 0) > 5000 for name in columns)
    own = {
        "org": org,
        "columns": columns,
        "where": source.where if has.keys() >= set(re.findall(r"(\w+) (?:=|!=|NOT)", source.where)) else "",
        "page": max(200, min(500 if has_long_text else 2000, _CELLS_A_PAGE // len(columns))),
        "labels": {each.key: labels for each in plain if (labels := _relabelled(has[each.key]))},
        "several": [each.key for each in plain if has[each.key]["type"] == "multipicklist"],
        "markup": [each.key for each in plain if has[each.key].get("htmlFormatted")],
        "integers": [each.key for each in plain if has[each.key]["type"] in ("int", "long")],
    }
    label = source.label or described.get("labelPlural") or key
    return CrmObject(key, label, source.kind, (*plain, *worked_out), source.channels, own)


def unreadable(described: Record) -> list[str]:
    """The standard fields that it lacks. A custom one that is hidden leaves no trace."""
    sources = [each for each in SOURCES.values() if each.sobject == described["name"]]
    needed = {name for source in sources for name in source.means}
    needed |= {name for source in sources for each in source.formulas.values() for name in each.needs.split()}
    return sorted(needed - _fields_in(described).keys() - _OFTEN_ABSENT)


def _fields_in(described: Record) -> dict[str, Record]:
    has = {each["name"]: each for each in described["fields"]}
    if "RecordTypeId" in has:  # which people know as a choice
        kinds = described.get("recordTypeInfos") or ()
        choices = [{"value": each["recordTypeId"], "label": each["name"], "active": True} for each in kinds]
        has["RecordTypeId"] |= {"type": "picklist", "label": "Record Type", "picklistValues": choices}
    return has


def _plain_fields(source: Source, has: dict[str, Record], currency: str | None) -> Iterator[Field]:
    """With several currencies, `currency` is the one that the company's own money fields are given in."""
    custom = [name for name, each in has.items() if each.get("custom") and source.has_custom_fields]
    for name in dict.fromkeys([*source.means, *source.others.split(), *custom]):
        found, means = has.get(name, {}), source.means.get(name)
        if not (kind := _TYPES.get(found.get("type", ""))):
            continue
        leads_to = next(filter(SOURCES.get, found.get("referenceTo") or ()), None) if kind == "link" else None
        is_markup = found.get("htmlFormatted")
        if not means and ((kind == "link" and not leads_to) or (is_markup and found.get("calculated"))):
            continue  # an id of something that is not copied, or a formula's picture or button
        if name == "CurrencyIsoCode":  # whose labels are such as "EUR - Euro"
            kind, found["picklistValues"] = "text", []
        yield Field(
            name,
            found["label"],
            kind,
            means,
            choices_of(found) if kind == "choice" else (),
            writable=bool(found.get("updateable")) and not is_markup,
            sensitive=not means and bool(found.get("encrypted") or found["type"] == "encryptedstring"),
            leads_to=leads_to,
            currency=currency if kind == "money" and not means else None,
        )


def choices_of(field: Record) -> tuple[str, ...]:
    return tuple(
        each["label"] or each["value"] for each in field.get("picklistValues") or () if each["active"]
    )


def _relabelled(field: Record) -> dict[str, str]:
    """Those in use come last, since a label is written as the last value that has it."""
    choices = sorted(field.get("picklistValues") or (), key=lambda each: each["active"])
    return {each["value"]: each["label"] for each in choices if each["label"] not in (None, each["value"])}
