"""What the company's CRM does not have yet, as files that it can import."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from agent.abilities.updates.local_changes import GIVEN_AS, Mark, known_headers
from agent.abilities.updates.records import NAMED_BY
from agent.conversation.proposal import Kind
from agent.crm.database import Cell
from agent.crm.fields import CustomField
from agent.crm.importing.layout import split_header
from agent.crm.importing.store import Store

_WRITTEN: dict[Kind, str] = {
    "customers": "name kind industry region employees owner_id buying_intent",
    "contacts": "name customer_id title email phone is_decision_maker",
    "opportunities": "name customer_id owner_id stage status amount opened_on expected_close_on closed_on "
    "next_step loss_reason probability",
    "conversations": "summary customer_id opportunity_id owner_id started_at channel duration_minutes",
    "tasks": "title customer_id opportunity_id owner_id created_on due_on done_on",
}


@dataclass(frozen=True)
class Sheet:
    name: str  # such as opportunities-changed
    rows: list[list[Cell]]  # the header first


def sheets(store: Store, marks: Iterable[Mark]) -> list[Sheet]:
    """New and changed records go in separate files, since CRMs import them in separate ways."""
    groups: dict[tuple[Kind, bool], list[Mark]] = defaultdict(list)
    for mark in marks:
        groups[mark.kind, mark.is_new and mark.sent is None].append(mark)
    return [_sheet(store, kind, group, new=new) for (kind, new), group in groups.items()]


def _sheet(store: Store, kind: Kind, marks: Sequence[Mark], *, new: bool) -> Sheet:
    """A changed record has its current value in every column, as an empty cell would erase one."""
    headers = known_headers(store, kind)
    if "amount" in headers:  # ours are never in thousands
        headers["amount"] = split_header(headers["amount"])[0]
    stored = [store.record(*mark.key) for mark in marks]
    records = [_fields(store, kind, record) for record in stored]
    if new:
        wanted = {column for record in stored for column, value in record.items() if value is not None}
    else:
        wanted = {column for mark in marks for column in mark.ours}
        if not all(record["id"] for record in records):
            wanted |= {NAMED_BY[kind], "customer_id", "owner_id"}
    fields = ["id"] if not new and any(record["id"] for record in records) else []
    for column in (column for column in _WRITTEN[kind].split() if column in wanted):
        possible = GIVEN_AS.get(column, (column,))
        fields += [field for field in possible if field in headers] or possible[:1]
    if "amount" in fields and ("currency" in headers or any(each["original_currency"] for each in records)):
        fields.append("currency")
    fields = list(dict.fromkeys(fields))
    header: list[Cell] = [headers.get(field) or field.replace("_", " ").capitalize() for field in fields]
    rows = [[record[field] for field in fields] for record in records]
    for own in store.fields(kind):
        if not (own.removed or wanted.isdisjoint((own.name, *own.former_names))):
            header.append(own.label)
            for row, record in zip(rows, stored, strict=True):
                row.append(_custom(own, record[own.name]))
    return Sheet(f"{kind}-{'new' if new else 'changed'}", [header, *rows])


def _fields(store: Store, kind: Kind, record: dict[str, Any]) -> dict[str, Any]:
    """A record under every name that an export may have for its columns."""
    get, fields = record.get, record | {"id": store.source_id(kind, record["id"])}
    for field, table in (("owner", "people"), ("customer", "customers"), ("opportunity", "opportunities")):
        if other := store.record(table, get(f"{field}_id") or ""):
            fields |= {field: other["name"], f"{field}_email": other.get("email")}
            fields[f"{field}_id"] = store.source_id(table, other["id"])
    first, _, last = (get("name") or "").rpartition(" ")
    amount = get("amount")
    fields |= {
        "first_name": first,
        "last_name": last,
        "subject": get("summary"),
        "related_id": fields.get("opportunity_id"),
        "close_date": get("closed_on") or get("expected_close_on"),
        "started_at": (get("started_at") or "")[:19] or None,
        "amount": int(amount) if amount is not None and amount == int(amount) else amount,
        "currency": store.value("SELECT currency FROM organisations WHERE org = :org"),
        "is_won": _flag(get("status") == "won"),
        "is_closed": _flag(get("status") != "open"),
        "is_done": _flag(get("done_on")),
        "is_decision_maker": None if get("is_decision_maker") is None else _flag(get("is_decision_maker")),
    }
    return defaultdict(lambda: None, fields)


def _custom(field: CustomField, value: Any) -> Any:
    if value is not None and field.type == "boolean":
        return _flag(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _flag(value: object) -> str:
    return "true" if value else "false"
