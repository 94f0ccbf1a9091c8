"""The catalog: which tables there are, what they mean, and whose rows are whose."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from agent.core.errors import InputRefused
from agent.crm.catalog.spellings import check_spelling

RESERVED = "_guard_"  # starts each name that the guard adds to a query

Kind = Literal["text", "integer", "number", "boolean", "date", "timestamp", "uuid"]
Name = Annotated[str, StringConstraints(to_lower=True, min_length=1)]
Reference = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[^.]+\.[^.]+$")]  # table.column


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Column(_Entry):
    description: str = ""
    type: Kind = "text"
    values: tuple[str, ...] = ()
    source: str | None = None  # SQL over the source table; by default the column of the same name
    written: str | None = None  # how the database spells a date or a number that it keeps as something else
    hidden: bool = False  # cannot be queried, though a rule may use it
    deprecated: bool = False  # can be queried, but the model is not told of it

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, entry: object) -> object:
        return {"description": entry or ""} if entry is None or isinstance(entry, str) else entry

    @model_validator(mode="after")
    def _check_spelling(self) -> Self:
        if self.written is not None:
            check_spelling(self.written, self.type)
        return self


class Visibility(_Entry):
    """A row is in Scope when any one of these holds."""

    shared: bool = False
    owner: Name | None = None  # this column names an owner in Scope
    parent: Name | None = None  # this column joins to a row in Scope
    children: tuple[Reference, ...] = ()  # a row in Scope joins to this one by that column

    @model_validator(mode="after")
    def _check_one_meaning(self) -> Self:
        if self.shared and (self.owner or self.parent or self.children):
            raise ValueError("a shared table is open to everyone; remove either `shared` or the other rules")
        return self


class Table(_Entry):
    description: str = ""
    source: str | None = None  # by default the table of the same name
    filter: str | None = None  # SQL that every row must satisfy, such as "deleted = 0"
    visible: Visibility = Visibility()
    key: tuple[Name, ...] = ()  # the columns that tell one row from another
    joins: dict[Name, Reference] = {}
    columns: dict[Name, Column]

    @property
    def closed(self) -> bool:
        return self.visible == Visibility() or not self.queryable

    @cached_property
    def queryable(self) -> dict[str, Column]:
        return {name: column for name, column in self.columns.items() if not column.hidden}


class Link(_Entry):
    """A row is in Scope if its `column` equals `other_column` of a row of `other` that is."""

    column: str
    other: str
    other_column: str


class Catalog(_Entry):
    tables: dict[Name, Table]
    name: str | None = None  # the company's
    currency: Annotated[str, StringConstraints(to_upper=True, pattern="^[A-Za-z]{3}$")] | None = None
    organisation_column: str | None = None
    partial: bool = False  # the database may have more tables and columns, and that is no drift
    terms: dict[str, str] = {}
    rules: tuple[str, ...] = ()
    questions: tuple[dict[str, Any], ...] = ()  # read by agent.questions

    @cached_property
    def queryable(self) -> dict[str, Table]:
        return {name: table for name, table in self.tables.items() if not table.closed}

    def has(self, table: str, *columns: str) -> bool:
        return table in self.queryable and set(columns) <= self.tables[table].queryable.keys()

    def with_tables(self, tables: dict[str, Table]) -> "Catalog":
        """A copy would keep its cached list of tables."""
        entries: dict[str, Any] = {name: getattr(self, name) for name in Catalog.model_fields} | {
            "tables": tables
        }
        return Catalog.model_construct(**entries)

    def links(self, name: str) -> Iterator[Link]:
        table = self.tables[name]
        if parent := table.visible.parent:
            other, other_column = table.joins[parent].split(".")
            yield Link(column=parent, other=other, other_column=other_column)
        for child in table.visible.children:
            other, other_column = child.split(".")
            column = self.tables[other].joins[other_column].split(".")[1]
            yield Link(column=column, other=other, other_column=other_column)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for name, table in self.tables.items():
            own = (f"{name}.{column}" for column in (*table.joins, *table.key, table.visible.owner) if column)
            for reference in (*own, *table.joins.values(), *table.visible.children):
                other, _, column = reference.rpartition(".")
                if other not in self.tables or column not in self.tables[other].columns:
                    raise ValueError(f"{name} refers to {reference}, which is not among the columns")
            if table.visible.parent and table.visible.parent not in table.joins:
                raise ValueError(f"{name}: add its parent column {table.visible.parent} to its joins")
            for child in table.visible.children:
                other, column = child.split(".")
                if not self.tables[other].joins.get(column, "").startswith(f"{name}."):
                    raise ValueError(f"{name}: add {column} to the joins of {other}, pointing at {name}")
        for name in self.tables:
            self._check_no_circle([name])
        return self

    def _check_no_circle(self, path: list[str]) -> None:
        for link in self.links(path[-1]):
            if link.other in path:
                circle = " → ".join([*path, link.other])
                raise ValueError(f"visibility goes in a circle ({circle}); give one of them an owner instead")
            self._check_no_circle([*path, link.other])


def load_catalog(path: Path) -> Catalog:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        text = path.read_bytes()
        _check_no_repeats(yaml.compose(text, loader), set())
        return Catalog.model_validate(yaml.load(text, loader))
    except (OSError, yaml.YAMLError) as error:
        raise InputRefused(f"{path} cannot be read: {error}") from error
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))} {fault['msg'].removeprefix('Value error, ')}".strip()
            for fault in error.errors()
        )
        raise InputRefused(f"{path} is not a valid catalog: {'; '.join(faults)}.") from error


def _check_no_repeats(node: yaml.Node | None, seen: set[int]) -> None:
    """YAML keeps the last of two equal keys, which could undo a `hidden` or a `filter` unnoticed."""
    if isinstance(node, yaml.MappingNode) and id(node) not in seen:
        seen.add(id(node))
        names = set()
        for key, value in node.value:
            if (name := str(key.value).lower()) in names:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} gives {key.value} again. Keep one.")
            names.add(name)
            _check_no_repeats(value, seen)


@cache
def built_in_catalog() -> Catalog:
    return load_catalog(Path(__file__).parents[1] / "crm.yml").model_copy(update={"partial": True})
