"""An admin's word on whether one of the company's own fields is shown. No import changes it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Engine

from agent.core.errors import InputRefused
from agent.crm.fields import CustomField
from agent.crm.importing.definitions import Definitions, likeness
from agent.crm.importing.store import open_store
from agent.text.terms import fold


def all_fields(engine: Engine, org: str) -> list[CustomField]:
    """With the hidden ones, so for admins only."""
    with open_store(engine, org) as store:
        return [field for field in store.fields() if not field.removed]


def find_field(fields: list[CustomField], reference: str) -> CustomField:
    """By its name or label, with its table before it if several tables have one."""
    wanted = fold(reference)
    found = [each for each in fields if wanted in (fold(each.name), fold(f"{each.table}.{each.name}"))]
    found = found or [
        each for each in fields if wanted in (fold(each.label), fold(f"{each.table}.{each.label}"))
    ]
    if not found:
        raise InputRefused(f"There is no field {reference!r}. `salescoach fields` lists them.")
    if len(found) > 1:
        names = " or ".join(f"{each.table}.{each.name}" for each in found)
        raise InputRefused(f"Several fields are called {reference!r}. Say {names}.")
    return found[0]


def decide(engine: Engine, org: str, table: str, name: str, label: str, *, allowed: bool) -> None:
    """A restored backup may not have the field yet, and then the word waits for it."""
    with open_store(engine, org) as store, store.transaction(keep=True):
        definitions, fields = Definitions(store, table, None), store.fields(table)
        alike = [field for field in fields if likeness(field.label) == likeness(label)]
        found = next(iter([field for field in alike if field.name == name] or alike), None)
        if not found and (new := definitions.new(label, set())):
            found = replace(new, removed=True)
        if found:
            definitions.put(replace(found, allowed=allowed))
            definitions.save()


def hide_likewise(engine: Engine, org: str, hidden: Sequence[CustomField], *, overrule: bool) -> None:
    """In a backup, whose fields may have had other labels. `overrule` lets a later `hide` end an `allow`."""
    with open_store(engine, org) as store, store.transaction(keep=True):
        for later in hidden:
            for field in (each for each in store.fields(later.table) if _became(each, later)):
                allowed = False if overrule and later.allowed is False else field.allowed
                store.define(replace(field, concern=field.concern or later.concern, allowed=allowed))


def _became(field: CustomField, later: CustomField) -> bool:
    return (
        likeness(field.label) == likeness(later.label)
        or field.name in later.former_names
        or not set(field.keys).isdisjoint(later.keys)
    )
