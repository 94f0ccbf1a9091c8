"""Exports from a CRM, into the built-in one."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Table, select, update
from sqlalchemy.dialects.sqlite import insert

from agent.crm import schema
from agent.crm.importing.sheets import read_sheets
from agent.errors import InputRefused

Record = dict[str, Any]


@dataclass(frozen=True)
class ImportReport:
    rows: int


def import_files(engine: Engine, org: str, paths: Iterable[Path], *, now: datetime) -> ImportReport:
    sheets = [sheet for path in paths for sheet in read_sheets(Path(path))]
    rows = [dict(zip(sheet.header, cells, strict=True)) for sheet in sheets for _, cells in sheet.rows()]
    rows = [{header: "" if cell == "null" else cell for header, cell in row.items()} for row in rows]
    with engine.begin() as connection:
        listed = select(schema.products.c.name).where(schema.products.c.org == org)
        products = [*connection.scalars(listed), *(row["product"] for row in rows if "series" in row)]
        spellings = {name.replace(" ", ""): name for name in products}
        tables: dict[tuple[Table, tuple[str, ...]], dict[str, Record]] = {}
        for row in rows:
            for table, record in _records(row, spellings):
                tables.setdefault((table, tuple(record)), {})[record["id"]] = {"org": org, **record}
        for (table, _), records in tables.items():
            _upsert(connection, table, list(records.values()))
        deals = schema.opportunities
        for squashed, name in spellings.items():
            connection.execute(
                update(deals).where(deals.c.org == org, deals.c.product == squashed).values(product=name)
            )
        people = schema.people
        connection.execute(
            update(people).where(people.c.org == org, people.c.role.is_(None)).values(role="rep")
        )
        refreshed_at = now.astimezone(UTC).replace(tzinfo=None)
        _upsert(connection, schema.organisations, [{"org": org, "refreshed_at": refreshed_at}])
    return ImportReport(len(rows))


def _upsert(connection: Connection, table: Table, records: list[Record]) -> None:
    statement = insert(table)
    changes = {column: statement.excluded[column] for column in records[0]}
    connection.execute(statement.on_conflict_do_update(list(table.primary_key), set_=changes), records)


def _records(row: dict[str, str], spellings: dict[str, str]) -> Iterable[tuple[Table, Record]]:
    if "deal_stage" in row:
        owner, customer, stage = _named(row["sales_agent"]), _named(row["account"]), row["deal_stage"]
        product = spellings.get(row["product"], row["product"])
        yield schema.people, owner
        if row["account"]:
            yield schema.customers, customer
        yield (
            schema.opportunities,
            {
                "id": row["opportunity_id"],
                "name": f"{row['account']} – {product}"
                if row["account"]
                else f"{product} ({row['opportunity_id']})",
                "customer_id": customer["id"] if row["account"] else None,
                "owner_id": owner["id"],
                "product": product,
                "stage": stage,
                "status": stage.lower() if stage in ("Won", "Lost") else "open",
                "amount": float(row["close_value"]) if row["close_date"] else None,
                "opened_on": _day(row["engage_date"]),
                "closed_on": _day(row["close_date"]),
            },
        )
    elif "manager" in row:
        manager = _named(row["manager"]) | {"role": "manager", "team": row["manager"]}
        yield schema.people, manager
        place = {"team": row["manager"], "manager_id": manager["id"], "region": row["regional_office"]}
        yield schema.people, _named(row["sales_agent"]) | place
    elif "sector" in row:
        facts = {
            "industry": row["sector"],
            "region": row["office_location"],
            "employees": int(row["employees"]),
        }
        yield schema.customers, _named(row["account"]) | facts | {"kind": "b2b"}
    elif "series" in row:
        facts = {"series": row["series"], "list_price": float(row["sales_price"])}
        yield schema.products, _named(row["product"]) | facts
    else:
        raise InputRefused(f"These columns are not known: {', '.join(row)}.")


def _named(name: str) -> Record:
    return {"id": f"auto:{name.casefold()}", "name": name}


def _day(text: str) -> date | None:
    return date(*map(int, reversed(text.split("-")))) if text else None
