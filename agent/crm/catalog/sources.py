"""The catalog's own SQL: where each table and column comes from in the database."""

from functools import lru_cache

import sqlglot
from sqlglot import exp

from agent.core.errors import InputRefused
from agent.crm.catalog import RESERVED, Catalog


def source_table(catalog: Catalog, table: str, dialect: str) -> exp.Table:
    source = catalog.tables[table].source
    found = (
        _table(source, dialect).copy() if source else exp.Table(this=exp.to_identifier(table, quoted=True))
    )
    found.set("alias", exp.TableAlias(this=_alias(table)))
    return found


def source_column(table: str, column: str) -> exp.Column:
    return exp.Column(this=exp.to_identifier(column, quoted=True), table=_alias(table))


def source_sql(catalog: Catalog, table: str, sql: str, dialect: str) -> exp.Expr:
    return _value(table, catalog.tables[table].source, sql, dialect).copy()


def source_value(catalog: Catalog, table: str, column: str, dialect: str) -> exp.Expr:
    sql = catalog.tables[table].columns[column].source
    return source_sql(catalog, table, sql, dialect) if sql else source_column(table, column)


def plain_source(catalog: Catalog, table: str, column: str, dialect: str) -> str | None:
    """The database's name for a column, unless the catalog computes it."""
    value = source_value(catalog, table, column, dialect)
    return value.name if isinstance(value, exp.Column) else None


def columns_read(catalog: Catalog, table: str, dialect: str) -> set[str]:
    """Every column of the source table that the catalog uses."""
    entry, tenant = catalog.tables[table], catalog.organisation_column
    read = {name for name, column in entry.columns.items() if not column.source}
    if tenant and tenant.lower() not in entry.columns and not entry.closed:
        read.add(tenant)
    for sql in filter(None, (entry.filter, *(column.source for column in entry.columns.values()))):
        columns = source_sql(catalog, table, sql, dialect).find_all(exp.Column)
        read |= {column.name for column in columns if column.table == _alias(table).name}
    return read


@lru_cache(maxsize=4096)
def _table(source: str, dialect: str) -> exp.Table:
    if source.isidentifier():  # even if it is a keyword, such as call
        return exp.table_(source.lower() if dialect == "postgres" else source, quoted=True)
    table = _parse(source, dialect, exp.Table)
    assert isinstance(table, exp.Table)
    return table


@lru_cache(maxsize=4096)
def _value(table: str, source: str | None, sql: str, dialect: str) -> exp.Expr:
    """The table's columns are tied to our alias for it, so that none can be supplied by the outer query."""
    value = _parse(sql, dialect, exp.Condition)
    own = (_table(source, dialect).name if source else table).lower()
    inner = {each.alias_or_name.lower() for each in value.find_all(exp.Table, exp.Subquery)}
    for column in value.find_all(exp.Column):
        qualifier = column.table.lower()
        if qualifier in inner - {""} or (not qualifier and column.parent_select):
            continue
        if qualifier not in ("", own):
            raise InputRefused(
                f"The catalog's `{sql}` names {column.table}, but its table is {own}. Correct it."
            )
        column.set("table", _alias(table))
        column.set("db", None)
    return value if isinstance(value, exp.Column) else exp.Paren(this=value)


def _parse(sql: str, dialect: str, into: type[exp.Expr]) -> exp.Expr:
    try:
        parsed = sqlglot.parse_one(sql, dialect, into=into)
    except sqlglot.errors.SqlglotError as error:
        raise InputRefused(f"The catalog's `{sql}` is not valid SQL for {dialect}. Correct it.") from error
    for identifier in parsed.find_all(exp.Identifier):
        if dialect == "postgres" and not identifier.quoted:
            identifier.set("this", identifier.name.lower())  # as the server would, had we not quoted it
    return parsed


def _alias(table: str) -> exp.Identifier:
    return exp.to_identifier(f"{RESERVED}of_{table}")
