"""A catalog with a company's own fields as columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from agent.crm.catalog import Catalog, Column, Kind, Table
from agent.crm.catalog.sources import source_table, source_value
from agent.crm.fields import COLUMN, TABLES, CustomField
from agent.text.amounts import unit_in

# Without a type a column would not equal '5' where it holds 5, as a stored one does.
_IN_SQLITE: dict[Kind, str] = {"integer": "INTEGER", "number": "REAL", "boolean": "INTEGER"}
_IN_POSTGRES: dict[Kind, str] = {"integer": "BIGINT", "number": "DOUBLE PRECISION"}
_MEANINGS = {"money": "money", "percent": "0 to 100"}


class CustomColumn(Column):
    field: CustomField


@dataclass(frozen=True, eq=False)
class FieldCatalog:
    """The fields as they stood at one revision."""

    stated: Catalog
    dialect: str
    fields: Sequence[CustomField] = ()
    revision: str | None = None
    _made: dict[frozenset[str], Catalog] = field(default_factory=dict)

    @property
    def whole(self) -> Catalog:
        return self._with(frozenset(each.name for each in self.fields))

    def quoted_in(self, sql: str) -> Catalog:
        """With only the fields that the SQL names between quotes."""
        return self._with(frozenset(each.name for each in self.fields if each.quoted in sql))

    def _with(self, names: frozenset[str]) -> Catalog:
        if (catalog := self._made.get(names)) is None:
            tables = {name: self._table(name, names) for name in self.stated.tables}
            catalog = self.stated.with_tables(tables)
            if len(names) in (0, len(self.fields)) or len(self._made) < len(self.fields):
                self._made[names] = catalog
        return catalog

    def _table(self, name: str, wanted: frozenset[str]) -> Table:
        table = self.stated.tables[name]
        source = source_table(self.stated, name, self.dialect).name.lower() if table.source else name
        if source not in TABLES:
            return table
        # The JSON also holds the hidden fields, so a company's own catalog cannot offer it.
        columns = {
            each: column.model_copy(update={"hidden": True}) if self._reads_the_json(name, each) else column
            for each, column in table.columns.items()
        }
        for own in (each for each in self.fields if each.table == source):
            described = table.columns.get(own.name)
            if (described and not described.source) or (not described and own.name in wanted):
                columns[own.name] = self._column(own, described or Column())
        if columns == table.columns:
            return table
        entries: dict[str, Any] = {key: getattr(table, key) for key in Table.model_fields} | {
            "columns": columns
        }
        return Table.model_construct(**entries)

    def _reads_the_json(self, table: str, column: str) -> bool:
        if not self.stated.tables[table].columns[column].source:
            return column == COLUMN
        read = source_value(self.stated, table, column, self.dialect).find_all(exp.Column)
        return any(each.name.lower() == COLUMN for each in read)

    def _column(self, own: CustomField, described: Column) -> Column:
        if own.hidden or own.removed:
            return Column(source="NULL", hidden=True)
        if self.dialect == "postgres":
            value = (
                f"CAST(CAST({COLUMN} AS JSONB) ->> '{own.slot}' AS {_IN_POSTGRES.get(own.type, own.type)})"
            )
        else:
            value = f"CAST({COLUMN} ->> '$.{own.slot}' AS {_IN_SQLITE.get(own.type, 'TEXT')})"
        meaning = f"money in {own.currency}" if own.currency else _MEANINGS.get(own.unit or "", "")
        is_multiplied = not own.keys and (own.unit == "money" or own.currency or not own.label.isascii())
        if own.type in ("integer", "number") and is_multiplied and _names_a_scale(own.label):
            meaning = f"{meaning} in full, not in the unit of its name".strip()
        return CustomColumn(
            field=own,
            source=value,
            type=own.type,
            description=described.description or meaning,
            values=described.values,
            hidden=described.hidden,
            deprecated=described.deprecated,
        )


def _names_a_scale(label: str) -> bool:
    """An import has multiplied what stood under "ARR ($k)" or 合同额万元."""
    units = map(unit_in, re.findall(r"[a-zA-Z\d]+|[千万亿]", label)[-2:])
    return any(unit and unit.scale for unit in units)
