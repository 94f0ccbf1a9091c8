"""Finds every table: those of the `metadata` in any module named `tables.py`.

A table of the state database says in its `info` how long its rows live, with one of these. One that has
a `thread` column and says nothing loses its rows with that thread.

    expires       the column that dates a row, or `lambda row, old: condition`, where `old` is an `Expiry`
    goes_with     {"table.column": its own column}, for rows that expire with the one that they refer to
    stays         until when, in words, for rows that are never pruned

It may also say what taking away means for it:

    governs       erasing a person leaves their rows, since without them they might see or ask more
    fleeting      a backup's rows are not restored
    withdrawn_by  {action in the audit log: lambda entry: columns of the rows that no restore brings back}
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal

from sqlalchemy import MetaData, Table

from agent.crm import schema as crm

History = Literal["state", "crm"]

_PACKAGES = ("bot", "scheduler", "agent", "adapters")  # a row refers only to its own package or a later one
_SOURCE = Path(__file__).parents[2]


@cache
def metadata_of(history: History) -> list[MetaData]:
    """What must commit with the CRM's own rows is in a module's `crm_metadata`."""
    paths = (path for package in _PACKAGES for path in sorted((_SOURCE / package).rglob("tables.py")))
    modules = (import_module(".".join(path.relative_to(_SOURCE).with_suffix("").parts)) for path in paths)
    name, own = ("metadata", []) if history == "state" else ("crm_metadata", [crm.metadata])
    return own + [getattr(module, name) for module in modules if hasattr(module, name)]


def tables_of(history: History) -> list[Table]:
    return [table for metadata in metadata_of(history) for table in metadata.sorted_tables]


def tables_with(*columns: str) -> list[Table]:
    """Of the state database."""
    return [table for table in tables_of("state") if all(column in table.c for column in columns)]


def tables_saying(what: str) -> list[Table]:
    return [table for table in tables_of("state") if what in table.info]
