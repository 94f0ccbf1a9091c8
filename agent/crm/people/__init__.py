"""Who works here, who reports to whom, and so who may see what."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, get_args

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.guard import GuardedQuery, guard
from agent.crm.reader import MAX_VALUES, Crm
from agent.text.terms import fold

Role = Literal["rep", "manager", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
ADDED = "added:"  # begins the id of someone whom an admin added

_FIELDS = ("id", "name", "email", "role", "team", "manager_id")


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    email: str | None = None
    role: Role = "rep"
    team: str | None = None
    manager_id: str | None = None
    phone: str | None = None
    active: bool = True  # a leaver gets nothing, and their records stay with their manager


class Directory:
    """One organisation's people at one moment."""

    def __init__(self, org: str, people: Iterable[Person]) -> None:
        self.org = org
        self._people = {person.id: person for person in people}
        self._reports: dict[str | None, list[Person]] = defaultdict(list)
        for person in self:
            self._reports[person.manager_id].append(person)

    @classmethod
    def load(cls, crm: Crm, org: str) -> "Directory":
        """Never cached: a demotion holds from the next question on."""
        people = {}
        for record in crm.database.run(_everyone(crm, org)).records():
            text = {field: str(value) for field, value in record.items() if value not in (None, "")}
            role: Role = next((role for role in ROLES if role == text.get("role", "").lower()), "rep")
            name = text.get("name", text["id"])
            people[text["id"]] = Person(
                text["id"], name, text.get("email"), role, text.get("team"), text.get("manager_id")
            )
        for person_id, changes in crm.amendments.of(org).items():
            if person_id in people or "name" in changes:
                people[person_id] = replace(people.get(person_id) or Person(person_id, ""), **changes)
        return cls(org, people.values())

    def __iter__(self) -> Iterator[Person]:
        return iter(self._people.values())

    def __len__(self) -> int:
        return len(self._people)

    def get(self, person_id: str | None) -> Person | None:
        return self._people.get(person_id or "")

    def matching(self, reference: str) -> list[Person]:
        """By email address, full name or id."""
        wanted = fold(reference)
        found = [person for person in self if wanted in (fold(person.email or ""), fold(person.name))]
        return found if found and wanted else [person for person in self if person.id == reference]

    def find(self, reference: str) -> Person:
        found = self.matching(reference)
        if len(found) == 1:
            return found[0]
        if found:
            others = ", ".join(person.email or person.id for person in found)
            raise InputRefused(f"{len(found)} people match {reference!r}. Name one of: {others}.")
        if not self._people:
            raise InputRefused(
                "The CRM has no people yet. Run `salescoach import` or `salescoach demo` first."
            )
        close = get_close_matches(reference, [person.name for person in self], n=3)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Give an email address or a full name."
        raise InputRefused(f"Nobody is called {reference!r}. {hint}")

    def recognise(self, emails: Iterable[str], phone: str | None) -> Person | None:
        """The one person whom these addresses point to. Two people is as good as none."""
        addresses = {email.strip().lower() for email in emails if email}
        found = [
            person
            for person in self
            if (person.email or "").strip().lower() in addresses or _same_phone(person.phone, phone)
        ]
        return found[0] if len(found) == 1 else None

    def scope_of(self, person: Person) -> Scope:
        if not person.active:
            return Scope.of(self.org)
        if person.role == "admin":
            return Scope.whole(self.org)
        return Scope(self.org, self.under(person) if person.role == "manager" else frozenset({person.id}))

    def under(self, *leaders: Person) -> frozenset[str]:
        """Their ids and those of everyone below them. A circle in the CRM's data is survived."""
        found: set[str] = set()
        waiting = list(leaders)
        while waiting:
            person = waiting.pop()
            if person.id not in found:
                found.add(person.id)
                waiting += self._reports.get(person.id, [])
        return frozenset(found)

    def team_of(self, person: Person) -> str | None:
        """Where the CRM names no team, it is named after its manager."""
        leader = person if person.role == "manager" else self.get(person.manager_id)
        return person.team or ((leader.team or leader.name) if leader else None)

    def teams(self) -> list[str]:
        return sorted({team for person in self if (team := self.team_of(person))})

    def find_team(self, reference: str) -> str:
        """By its name, or its manager's."""
        wanted = fold(reference)
        found = {team for team in self.teams() if fold(team) == wanted} or {
            team
            for person in self
            if person.role == "manager" and fold(person.name) == wanted and (team := self.team_of(person))
        }
        if len(found) != 1:
            raise InputRefused(f"There is no team {reference!r}. Choose from: {', '.join(self.teams())}.")
        return found.pop()

    def team_scope(self, team: str) -> Scope:
        """The team's members, and everyone below its managers."""
        members = [person for person in self if self.team_of(person) == team]
        below = self.under(*(member for member in members if member.role == "manager"))
        return Scope(self.org, below | {member.id for member in members})


@lru_cache(maxsize=256)  # one for each organisation
def _everyone(crm: Crm, org: str) -> GuardedQuery:
    """As the CRM has them, without the amendments that `Crm.read` would write into the SQL."""
    if not crm.catalog.has("people", "id"):
        raise InputRefused(
            "Nobody can be recognised: crm.yml has no open `people` table with an `id`. "
            "Map your table of users to it, as docs/operate/own-database.md shows."
        )
    fields = ", ".join(field for field in _FIELDS if crm.catalog.has("people", field))
    sql, dialect = f"SELECT {fields} FROM people", crm.database.dialect
    return guard(sql, crm.catalog, Scope.whole(org), today=date.min, dialect=dialect, max_rows=MAX_VALUES)


def _same_phone(ours: str | None, theirs: str | None) -> bool:
    """Rosters in China leave out the +86 that Feishu gives."""
    first, second = (
        re.sub(r"^(00)?86(?=1\d{10}$)", "", re.sub(r"\D", "", each or "")) for each in (ours, theirs)
    )
    return len(first) >= 7 and first == second
