"""An admin's changes to people: checked as a whole, then recorded as amendments to the CRM."""

import re
import secrets
from collections import Counter
from dataclasses import replace
from typing import Any

from agent.core.errors import InputRefused
from agent.crm.amendments import Amendments
from agent.crm.people import ADDED, ROLES, Directory, Person
from bot.state.audit import COMMAND_LINE
from bot.state.records import Records

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_PHONE = re.compile(r"\+?[\d\s().-]{7,25}")


class StaffChanges:
    """Make any number of changes, then `save`. An empty value clears a field."""

    def __init__(self, records: Records, directory: Directory) -> None:
        self._records = records
        self.directory = directory
        self.by_person: dict[str, dict[str, Any]] = {}

    def add(self, name: str) -> Person:
        """Someone who is not in the CRM, such as an admin from IT."""
        if not name.strip():
            raise InputRefused("Give the person's full name.")
        person = Person(f"{ADDED}{secrets.token_hex(4)}", " ".join(name.split()))
        self.by_person[person.id] = {"name": person.name}
        self.directory = Directory(self.directory.org, [*self.directory, person])
        return person

    def set_email(self, person: Person, email: str) -> None:
        if email and not _EMAIL.fullmatch(email):
            raise InputRefused(f"{email!r} is not an email address. Write it as name@example.com.")
        self._set(person, email=email.lower() or None)

    def set_phone(self, person: Person, phone: str) -> None:
        if phone and not _PHONE.fullmatch(phone):
            raise InputRefused(f"{phone!r} is not a phone number. Write it in full, as +86 138 0000 0000.")
        self._set(person, phone=phone or None)

    def set_role(self, person: Person, role: str) -> None:
        if role.lower() not in ROLES:
            raise InputRefused(f"There is no role {role!r}. Choose from: {', '.join(ROLES)}.")
        self._set(person, role=role.lower())

    def set_team(self, person: Person, team: str) -> None:
        self._set(person, team=team or None)

    def set_manager(self, person: Person, reference: str) -> None:
        """A rep moves to the new manager's team too, or the old team's channel would still show them."""
        manager = self.directory.find(reference) if reference else None
        if manager and manager.id in self.directory.under(person):
            raise InputRefused(f"{manager.name} cannot manage {person.name}: that would make a circle.")
        if manager and manager.role == "rep":
            raise InputRefused(
                f"{manager.name} is a rep. First run `salescoach people set PERSON --role manager`."
            )
        current = self.directory.get(person.id) or person
        if current.manager_id != (manager and manager.id) and current.role != "manager":
            self._set(person, team=manager and self.directory.team_of(manager))
        self._set(person, manager_id=manager and manager.id)

    def set_active(self, person: Person, *, active: bool) -> None:
        self._set(person, active=active)

    def save(self) -> None:
        holders = Counter(person.email.lower() for person in self.directory if person.email)
        for email in (change["email"] for change in self.by_person.values() if change.get("email")):
            if holders[email] > 1:
                names = " and ".join(
                    each.name for each in self.directory if (each.email or "").lower() == email
                )
                raise InputRefused(f"{names} would share {email}. Give each their own address.")
        Amendments(self._records.engine).record(self.directory.org, self.by_person)
        self._records.audit.record(None, "amend people", COMMAND_LINE, changes=self.by_person)

    def describe(self, person: Person) -> str:
        now = self.directory.get(person.id) or person
        if not now.active:
            return f"{now.name} is deactivated, and sees nothing."
        owners = self.directory.scope_of(now).owners
        sees = "every record" if owners is None else f"the records of {len(owners)} people"
        sees = "their own records" if owners == frozenset([now.id]) else sees
        team = self.directory.team_of(now)
        facts = filter(None, (now.role, team and f"team {team}", now.email, now.phone))
        return f"{now.name} ({', '.join(facts)}) sees {sees}."

    def _set(self, person: Person, **fields: Any) -> None:
        self.by_person.setdefault(person.id, {}).update(fields)
        people = (replace(each, **fields) if each.id == person.id else each for each in self.directory)
        self.directory = Directory(self.directory.org, people)
