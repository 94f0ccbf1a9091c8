"""Which of a database's tables and columns are the ones that Salescoach knows, going by their names."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from agent.crm.catalog import Kind, built_in_catalog
from agent.crm.concerns import looks_secret
from agent.crm.concerns import snake as snake
from agent.crm.own_database.structure import SourceColumn, SourceTable
from agent.text.language import read_yaml

_PREFIX = re.compile(r"^((t|tb|tbl|crm|sys|app|auth|biz|vtiger)_)+")


def _names() -> Any:
    return read_yaml(Path(__file__).with_name("names.yml"))


def stem(table: str) -> str:
    """`crm_Opportunities` and `opportunity` have the same."""
    name = _PREFIX.sub("", snake(table))
    singular = re.sub(r"ies$", "y", re.sub(r"(?<=ss)es$|(?<![se])s$|(?<=[^i]e)s$", "", name))
    return singular.replace("people", "person")


def logical_tables(tables: Mapping[str, SourceTable]) -> dict[str, str]:
    """A name for each source table: a logical one where it fits, and else its own."""
    named: dict[str, str] = {}
    owners = (column_for("owner", table) for table in tables.values())
    owned_by = Counter(owner.refers_to[0] for owner in owners if owner and owner.refers_to)
    if people := next((table for table, _ in owned_by.most_common() if table in tables), None):
        named[people] = "people"
    shortest_first = sorted(tables, key=len)
    for logical, words in _names()["tables"].items():
        fits = (table for word in words.split() for table in shortest_first if stem(table) == stem(word))
        found = next((table for table in fits if table not in named and id_of(tables[table])), None)
        if found and logical not in named.values():
            named[found] = logical
    for table in tables:
        if table not in named:
            named[table] = unused(snake(table), {*named.values(), *_names()["tables"], "customer_risk"})
    return named


def unused(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    while name in names:
        name = f"crm_{name}"
    return name


def is_logical(table: str) -> bool:
    return table in _names()["tables"]


def meant_kind(table: str, column: str) -> Kind | None:
    """The type of a logical column."""
    ours = built_in_catalog().tables.get(table)
    return ours.columns[column].type if ours and column in ours.columns else None


def id_of(table: SourceTable) -> SourceColumn | None:
    if len(table.key) == 1:
        return next(column for column in table.columns if column.name == table.key[0])
    return first_of(table, ["id", f"{stem(table.name)}_id"])


def first_of(table: SourceTable, words: Iterable[str]) -> SourceColumn | None:
    by_name = {snake(column.name): column for column in reversed(table.columns)}
    return next((by_name[word] for word in words if word in by_name), None)


def column_for(topic: str, table: SourceTable) -> SourceColumn | None:
    """The table's `owner`, `deleted`, `active` or `tenant` column."""
    return first_of(table, _names()[topic].split())


def logical_columns(logical: str, table: SourceTable) -> dict[str, SourceColumn]:
    wanted = _names()["columns"].get(logical, {})
    found = {name: first_of(table, [name, *words.split()]) for name, words in wanted.items()}
    if "name" in found and not found["name"]:
        own = stem(table.name)
        found["name"] = first_of(table, [f"{own}_name", f"{own}_names", own])
    return {name: column for name, column in found.items() if column}


def looks(topic: str, column: SourceColumn) -> bool:
    """Whether the column looks `secret`, `deprecated`, `dated`, or like a `label` made of digits."""
    comment = column.comment.lower() if topic == "deprecated" or not column.comment.isascii() else ""
    texts = snake(column.name), comment
    return any(
        looks_secret(text) if topic == "secret" else re.search(_names()[topic], text) for text in texts
    )
