"""The people who own records. HubSpot knows their teams, and no managers."""

import hashlib
import json
from collections import Counter

from adapters.crms.connector import CrmObject, Current, Cursor, Field, Page, Row
from adapters.crms.hubspot.api import VERSION, Api, Json

PATH, SCOPE = f"/crm/owners/{VERSION}", "crm.objects.owners"
OBJECT = CrmObject(
    "owners",
    "Owners",
    "people",
    (
        Field("firstName", "First name", means="first_name", writable=False),
        Field("lastName", "Last name", means="last_name", writable=False),
        Field("email", "Email", means="email", writable=False),
        Field("team", "Team", means="team", writable=False),
        Field("is_active", "Active", "boolean", "is_active", writable=False),
    ),
)


def pull(api: Api, cursor: Cursor | None) -> Page:
    """The list has no filter by time. Whoever leaves changes it, so only then are leavers read."""
    active = _listed(api, archived=False)
    digest = hashlib.sha256(json.dumps(active).encode()).hexdigest()
    if not active or (cursor and cursor.get("digest") == digest):
        return Page(cursor=cursor or {})
    in_use = {str(each["email"]).casefold() for each in active}
    # Someone who came back is a second owner with the first one's address, and must not count as gone.
    left = [
        each | {"email": None} if str(each["email"]).casefold() in in_use else each
        for each in _listed(api, archived=True)
    ]
    return Page([*left, *active], cursor={"digest": digest}, is_whole=True)


def read(api: Api, owner_id: str) -> Current | None:
    listed = (each for archived in (False, True) for each in _listed(api, archived=archived))
    return next((Current(each, api.now()) for each in listed if each["id"] == owner_id), None)


def options(api: Api) -> list[Json]:
    """For a company's own property that holds a person, such as Sales engineer. HubSpot lists none."""
    listed = [each for archived in (False, True) for each in _listed(api, archived=archived)]
    names = {
        each["id"]: f"{each['firstName'] or ''} {each['lastName'] or ''}".strip()
        or each["email"]
        or each["id"]
        for each in listed
    }
    counts = Counter(names.values())
    return [
        {"value": id, "label": name if counts[name] == 1 else f"{name} ({id})"} for id, name in names.items()
    ]


def _row(owner: Json) -> Row:
    teams = sorted(owner.get("teams") or (), key=lambda team: not team.get("primary"))
    return {
        "id": owner["id"],
        **{key: owner.get(key) or None for key in ("firstName", "lastName", "email")},
        "team": teams[0]["name"] if teams else None,
        "is_active": not owner["archived"],
    }


def _listed(api: Api, *, archived: bool) -> list[Row]:
    owners = [_row(each) for page in api.pages(PATH, SCOPE, limit=500, archived=archived) for each in page]
    return sorted(owners, key=lambda each: str(each["id"]))
