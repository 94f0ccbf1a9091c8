"""Squares an import's people with those that an admin has added or changed by hand."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from agent.crm.importing.report import ImportReport, some
from agent.crm.importing.staff import Member, Staff
from agent.text.terms import fold

Amended = Mapping[str, Mapping[str, Any]]  # an admin's changes, by person's id


def restrictions(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that take access away."""
    return {
        field: value for field, value in (("active", False), ("role", "rep")) if changes.get(field) == value
    }


class ByHand:
    """Reports which ids have given way to which. Whoever keeps records under them has to follow."""

    def __init__(self, staff: Staff, amended: Amended, report: ImportReport) -> None:
        self._staff, self._amended, self._report = staff, amended, report
        self._known = {*staff.before, *amended}

    def reconcile(self) -> None:
        staff, report = self._staff, self._report
        self._find_added()
        report.merged = {old: kept.id for old, kept in staff.merged.items() if old in self._known}
        report.adopted = staff.adopted
        for old, namesakes in staff.split.items():
            if old in staff.before:
                report.split[old] = [member.id for member in namesakes]
            if restrictions(self._amended.get(old, {})):
                report.note("restricted_namesakes", name=namesakes[0].name)
        for old, new in (report.merged | {person: person for person in report.adopted}).items():
            if self._amended.get(old, {}).get("role") == "admin" and not self._amended[old].get("email"):
                report.note("admin_without_email", name=staff.members[new].name)

    def _find_added(self) -> None:
        added = {
            person: changes
            for person, changes in self._amended.items()
            if "name" in changes and person not in self._staff.members and person not in self._staff.before
        }
        names = Counter(fold(changes["name"]) for changes in added.values())
        found = []
        for person, changes in added.items():
            name, email = changes["name"], changes.get("email")
            if member := self._member(name, email, by_name=names[fold(name)] == 1):
                if not self._staff.adopt(member, person):
                    self._staff.merged[person] = member
                if member.name in (member.email, member.source_id):
                    member.name = name
                found.append(name)
        if found:
            self._report.note("found_added", names=some(found))

    def _member(self, name: str, email: str | None, *, by_name: bool) -> Member | None:
        """As between files: by address, then by full name unless the addresses differ."""
        current = [member for member in self._staff if not member.retired_on]
        if email and (holders := [member for member in current if fold(email) in self._addresses(member)]):
            return holders[0] if len(holders) == 1 else None
        namesakes = [member for member in current if fold(member.name) == fold(name)]
        if by_name and len(namesakes) == 1 and not (email and self._addresses(namesakes[0])):
            return namesakes[0]
        if any(member.id not in self._staff.before for member in namesakes):
            self._report.note("stays_apart", name=name)
        return None

    def _addresses(self, member: Member) -> set[str]:
        return {
            fold(email) for email in (member.email, self._amended.get(member.id, {}).get("email")) if email
        }
