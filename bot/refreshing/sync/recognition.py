"""What a table holds where the CRM does not say, as in a Base: found from its labels, as in an export."""

from collections.abc import Mapping

from adapters.crms.connector import CrmObject, Field
from agent.core.errors import InputRefused
from agent.crm.importing.choices import Choices
from agent.crm.importing.layout import IGNORE, lay_out
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.vocabulary import kinds
from agent.text.terms import fold

# The others have no ids, by which a row could be followed.
KINDS = tuple(name for name, kind in kinds().items() if "id" in kind.fields)

_LINKED = {"customers": "customer_id", "opportunities": "opportunity_id"}
# A key such as `fld1.email` is a detail of the column before the dot.
_DETAILS = {
    "owner": {"id": "owner_id", "email": "owner_email"},
    "manager": {"id": "manager_id", "email": "manager_email"},
    "amount": {"currency": "currency"},
}
_OF_A_PERSON = {"name": {"id": "id", "email": "email"}}


def is_detail(of: CrmObject, field: Field) -> bool:
    return of.kind is None and "." in field.key


def asked_for(of: CrmObject, columns: Mapping[str, str]) -> dict[str, str]:
    """The pairs of `--map` that are about this object, by its fields' keys. One may say TABLE.COLUMN."""
    fields = {IGNORE}.union(*(kind.fields for kind in kinds().values()))
    keys: dict[str, str] = {}
    for field in (each for each in of.fields if not is_detail(of, each)):
        for name in (field.label, field.key):
            keys |= dict.fromkeys(map(fold, (name, f"{of.label}.{name}")), field.key)
    pairs = (pair if pair[1] in fields else pair[::-1] for pair in columns.items())
    return {keys[fold(column)]: field for column, field in pairs if fold(column) in keys and field in fields}


def recognise(of: CrmObject, kind: str | None, asked: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Its kind, and by key the field that each column is. Refuses as an import would."""
    columns = list({each.label: each for each in reversed(of.fields) if not is_detail(of, each)}.values())[
        ::-1
    ]
    sheet = Sheet.unread(of.label, [each.label for each in columns])
    said = {each.label: asked[each.key] for each in columns if each.key in asked}
    if not kind:
        try:
            kind = lay_out(sheet, Choices(columns=said)).kind.name
        except InputRefused:  # a pair may be meant for another table's column of that name
            kind = lay_out(sheet, Choices()).kind.name
    fitting = {label: field for label, field in said.items() if field in (*kinds()[kind].fields, IGNORE)}
    positions = lay_out(sheet, Choices(kind, fitting)).positions
    # A table's own numbering is no id here, and a link means what it leads to.
    return kind, {
        columns[at].key: field
        for field, at in positions.items()
        if not (field == "id" or field.endswith("_id") or columns[at].type == "link")
    }


def implied(of: CrmObject, kind: str, means: Mapping[str, str], kind_of: Mapping[str, str]) -> dict[str, str]:
    """What its links and its columns' details mean. `kind_of` has the kind of each object that is read."""
    details, found = _DETAILS | (_OF_A_PERSON if kind == "people" else {}), {}
    for field in of.fields:
        column, _, detail = field.key.partition(".")
        if meant := details.get(means.get(column, ""), {}).get(detail):
            found[field.key] = meant
        elif (target := kind_of.get(field.leads_to or "")) in _LINKED and target != kind:
            found[field.key] = _LINKED[target]
    return found
