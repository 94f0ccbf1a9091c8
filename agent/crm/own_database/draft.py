"""A first catalog for a database. Where a guess could show someone too much, it is left to a person."""

from dataclasses import dataclass
from typing import Any

import yaml

from agent.core.errors import InputRefused
from agent.crm.catalog import Catalog, built_in_catalog
from agent.crm.database import Database
from agent.crm.own_database.known_names import column_for, logical_tables
from agent.crm.own_database.structure import read_tables
from agent.crm.own_database.table_draft import TableDraft

# The call or the deal governs before the customer, whom colleagues share.
_PARENTS = ("conversation_id", "opportunity_id", "customer_id")
_WITH_NO_PARENT = ("people", "opportunities", "conversations", "orders", "products")
_NEEDED = {
    "people": ("name", "email", "manager_id"),
    "customers": ("name",),
    "opportunities": ("customer_id", "stage", "status", "amount", "closed_on"),
}


@dataclass(frozen=True)
class Draft:
    text: str  # of crm.yml
    catalog: Catalog
    guesses: dict[str, str]  # each logical table, and the source that was taken for it
    to_do: tuple[str, ...]


def draft_catalog(database: Database, schema: str | None = None) -> Draft:
    sources = read_tables(database, schema)
    if not sources:
        raise InputRefused(
            "The database shows no tables to this account. Check its name, --schema and the grants."
        )
    names = logical_tables(sources)
    drafts = {table: TableDraft(name, sources[table], schema, database) for table, name in names.items()}
    for draft in drafts.values():
        draft.link(drafts)
    tables = {draft.name: draft for draft in drafts.values()}
    for draft in tables.values():
        draft.describe()
    for draft in tables.values():
        _decide_who_sees(draft, tables)

    built_in = built_in_catalog()
    has_status = (
        "opportunities" in tables and {"status", "closed_on"} <= tables["opportunities"].columns.keys()
    )
    terms = {term: meaning for term, meaning in built_in.terms.items() if has_status and "status" in meaning}
    entries = {name: draft.entry() for name, draft in tables.items()}
    catalog = Catalog.model_validate({"terms": terms, "tables": entries})
    to_do = tuple(" ".join(step.split()) for step in _left_to_do(tables, catalog))
    guesses = {name: draft.source.name for name, draft in tables.items() if draft.is_logical}
    return Draft(_as_yaml(terms, entries, to_do), catalog, guesses, to_do)


def _decide_who_sees(draft: TableDraft, tables: dict[str, TableDraft]) -> None:
    if draft.name == "people":
        draft.visible["owner"] = "id"
    elif draft.joins.get("owner_id") == "people.id":
        draft.visible["owner"] = "owner_id"
    if draft.name == "customers":
        deals = tables.get("opportunities")
        if deals and deals.joins.get("customer_id") == "customers.id":
            draft.visible["children"] = ["opportunities.customer_id"]
    elif draft.is_logical and draft.name not in _WITH_NO_PARENT:
        parent = next((column for column in _PARENTS if draft.joins.get(column, "").endswith("s.id")), None)
        if parent and (parent != "customer_id" or draft.name == "contacts"):
            draft.visible["parent"] = parent


def _left_to_do(tables: dict[str, TableDraft], catalog: Catalog) -> list[str]:
    steps = []
    if "people" not in tables:
        steps.append(
            "Nobody can be recognised until there is a `people` table. Rename the table of your sales "
            "staff to people, give it the columns id, name and email, and set `visible: {owner: id}`."
        )
    for name, needed in _NEEDED.items():
        if name not in tables and name != "people":
            steps.append(
                f"No table looks like {name}. Rename yours to it, or questions about {name} stay off."
            )
        elif name in tables and (missing := [each for each in needed if each not in tables[name].columns]):
            steps.append(f"{name} has no {', '.join(missing)}. Add each with its `source`, if you have it.")
    steps += [step for draft in tables.values() for step in draft.to_do]
    if "people" in tables and (tenant := column_for("tenant", tables["people"].source)):
        steps.append(
            f"If {tenant.name} tells companies apart, set `organisation_column: {tenant.name}`. "
            "Until then an admin sees them all."
        )
    if closed := [name for name in catalog.tables if name not in catalog.queryable]:
        steps.append(
            f"These have no owner and stay closed: {_some(closed)}. Open one with "
            "`visible: {shared: true}` if everyone may see it, or with `visible: {parent: COLUMN}`."
        )
    if secret := [f"{name}.{column}" for name, draft in tables.items() for column in draft.secret]:
        steps.append(
            f"These look secret and are hidden: {_some(secret)}. Hide any other with `hidden: true`."
        )
    return [
        *steps,
        "Set `currency` to the ISO code of your amounts. If they are in several, convert them in `source`.",
    ]


def _some(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _as_yaml(terms: dict[str, str], tables: dict[str, dict[str, Any]], to_do: tuple[str, ...]) -> str:
    """A line to a column, so that it is easy to edit."""
    lines = [
        "# Drafted by `salescoach catalog init`. docs/operate/own-database.md explains the format.",
        "#",
        "# Left to do:",
    ]
    lines += [*(f"# - {step}" for step in to_do), "", "# name: Your company", "# currency: USD", ""]
    if terms:
        lines += ["terms:", *(f"  {_pair(term, meaning)}" for term, meaning in terms.items()), ""]
    lines.append("tables:")
    for name, entry in tables.items():
        lines.append(f"  {_pair(name, None)}")
        lines += [f"    {_pair(key, value)}" for key, value in entry.items() if key != "columns"]
        if "visible" not in entry:
            lines.append("    # visible: {shared: true}")
        lines += ["    columns:", *(f"      {_pair(*column)}" for column in entry["columns"].items()), ""]
    return "\n".join(lines)


def _pair(key: str, value: object) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "width": 10**9, "sort_keys": False}
    flow: str = yaml.safe_dump({key: value or None}, default_flow_style=True, **options).strip()[1:-1]
    return flow if value else flow.removesuffix(" null")
