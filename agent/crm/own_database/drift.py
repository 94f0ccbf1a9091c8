"""Where a catalog and its database no longer agree."""

from collections.abc import Iterator
from datetime import date
from functools import cache

from sqlglot import exp

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.catalog import Kind
from agent.crm.catalog.sources import columns_read, plain_source, source_table
from agent.crm.field_catalog import CustomColumn
from agent.crm.own_database.contents import contents_of, fits, is_plain, what_to_do
from agent.crm.own_database.known_names import meant_kind
from agent.crm.own_database.samples import Samples
from agent.crm.own_database.structure import SourceColumn, SourceTable, read_tables
from agent.crm.reader import Crm

_SAMPLED_OWNERS = 200


def find_drift(crm: Crm, org: str) -> list[str]:
    """A sentence for each difference, with what to do about it."""
    catalog, dialect = crm.catalog, crm.database.dialect
    tables_in = cache(lambda schema: read_tables(crm.database, schema or None))
    found: list[str] = []
    listed: set[tuple[str, str]] = set()
    if not catalog.has("people", "id"):
        found.append("Nobody can be recognised: add a table `people` with an id and `visible: {owner: id}`.")
    for name in catalog.tables:
        try:
            place = source_table(catalog, name, dialect)
            tables = tables_in(place.db)
            if source := tables.get(place.name) or _in_any_case(tables, place.name, dialect):
                listed.add((place.db, source.name))
                found += _of_table(crm, org, name, source)
            else:
                found.append(f"{name}: the table {place.name} is gone. Correct its `source`, or remove it.")
        except InputRefused as refusal:
            found.append(f"{name}: {refusal}")
    for schema in () if catalog.partial else sorted({schema for schema, _ in listed}):
        new = (table for table in tables_in(schema) if (schema, table) not in listed)
        found += [f"The table {table} is new, and closed. Add it, or set `partial: true`." for table in new]
    return found


def _in_any_case(tables: dict[str, SourceTable], name: str, dialect: str) -> SourceTable | None:
    """On MySQL this depends on the server, so the trial query decides."""
    alike = (table for table in tables.values() if table.name.lower() == name.lower())
    return next(alike, None) if dialect != "postgres" else None


def _of_table(crm: Crm, org: str, name: str, source: SourceTable) -> list[str]:
    catalog, dialect = crm.catalog, crm.database.dialect
    fold = str if dialect == "postgres" else str.lower
    present = {fold(column.name): column for column in source.columns}
    read = {fold(column) for column in columns_read(catalog, name, dialect)}
    found = [
        f"{name}: the column {source.name}.{column} is gone. Correct what uses it, or remove that."
        for column in sorted(read - present.keys())
    ]
    if name in catalog.queryable and not found:
        try:
            found += _trial(crm, org, name)
        except InputRefused as refusal:
            found.append(f"{name}: {refusal}")
    for ours, column in catalog.tables[name].columns.items():
        theirs = present.get(fold(plain_source(catalog, name, ours, dialect) or ""))
        if fault := _of_values(crm, name, ours, theirs):
            found.append(f"{name}.{ours} {fault}")
        elif theirs and not column.written and not _agree(column.type, theirs, dialect):
            found.append(
                f"{name}.{ours} is {theirs.kind} in the database, not {column.type}. Set its `type`."
            )
    return found + [
        f"{name}: the column {source.name}.{column.name} is new, and hidden. Add it, or set `partial: true`."
        for folded, column in present.items()
        if folded not in read and not catalog.partial
    ]


def _of_values(crm: Crm, table: str, name: str, theirs: SourceColumn | None) -> str | None:
    """Why the column's values would be added up or compared wrongly."""
    entry, dialect = crm.catalog.tables[table], crm.database.dialect
    column = entry.columns[name]
    if isinstance(column, CustomColumn):  # the import has seen to its type
        return None
    if entry.closed or column.hidden or name in (*entry.key, *entry.joins):
        return None
    samples = Samples(crm.database, entry.source or exp.table_(table, quoted=True).sql(dialect), entry.filter)
    sql = column.source or exp.column(name, quoted=True).sql(dialect)
    if written := column.written:
        odd = next((each for each in samples.distinct(sql) if not fits(each, column.type, written)), None)
        return None if odd is None else f"holds {odd!r}, which is not `written` as {written}. Correct one."
    if "type" not in column.model_fields_set:
        contents = contents_of(samples, sql, theirs, meant_kind(table, name)) if theirs else None
        if not contents or contents.plain:
            return None
        return f"{what_to_do(contents)} If it is only text, set `type: text`."
    if column.type not in ("date", "timestamp", "number", "integer"):
        return None
    if dialect == "sqlite":
        values = samples.distinct(sql)
        if all(is_plain(value, column.type) for value in values):
            return None
        contents = contents_of(samples, sql, SourceColumn(name, "text"), column.type)
        odd = next(value for value in values if not is_plain(value, column.type))
        return what_to_do(contents) if contents else f"holds {odd!r}, which is no {column.type}. Correct it."
    contents = contents_of(samples, sql, theirs, column.type) if theirs else None
    return what_to_do(contents) if contents else None


def _agree(ours: Kind, theirs: SourceColumn, dialect: str) -> bool:
    if ours == theirs.kind or (ours, theirs.kind) == ("number", "integer"):
        return True
    if ours == "boolean":
        return theirs.kind == "integer" and dialect != "postgres"
    return (
        dialect == "sqlite" and ours in ("date", "timestamp") and theirs.kind in ("text", "date", "timestamp")
    )


def _trial(crm: Crm, org: str, name: str) -> Iterator[str]:
    """Run the table's rules, and see whether its owners are people."""
    table, everyone = exp.table_(name, quoted=True), Scope.whole(org)
    for scope in (everyone, Scope.of(org, "0")):
        crm.read(exp.select("*").from_(table).limit(1).sql("sqlite"), scope, date.min)
    owner = crm.catalog.tables[name].visible.owner
    if not (owner and crm.catalog.has(name, owner) and crm.catalog.has("people", "id")):
        return
    column = exp.column(owner, quoted=True)
    sample = exp.select(column).from_(table).where(column.is_(exp.null()).not_()).sql("sqlite")
    owners = {str(each) for (each,) in crm.read(sample, everyone, date.min, max_rows=_SAMPLED_OWNERS).rows}
    if owners and owners.isdisjoint(crm.values("SELECT id FROM people", everyone, date.min)):
        yield f"{name}.{owner} holds no id from people, so only admins see these rows. Correct its `source`."
