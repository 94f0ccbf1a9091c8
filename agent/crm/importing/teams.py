"""A list of people: who manages whom, and in which team. No file makes anybody an admin."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple

from agent.crm.importing.cells import Record
from agent.crm.importing.layout import Layout
from agent.crm.importing.messages import say
from agent.crm.importing.report import SheetReport, some
from agent.crm.importing.row_shapes import full_name
from agent.crm.importing.staff import Member, Mention, Staff
from agent.crm.importing.timeline import Newer
from agent.crm.importing.vocabulary import meaning

_MANAGER = ("manager_id", "manager_email", "manager")


class Teams:
    def __init__(self, staff: Staff, newer: Newer, settled: set[str]) -> None:
        """For the lists of one day. `settled` are the people whom a newer one has had."""
        self._staff, self._newer, self._settled = staff, newer, settled
        self._rows: dict[Member, tuple[str, Record]] = {}  # where each was listed, and as what
        self.listed: set[str] = set()

    def load(self, layout: Layout, records: Iterable[Record], report: SheetReport) -> None:
        before = {member.id: astuple(member) for member in self._staff}
        entries = [(record, *self._mentions(layout, record)) for record in records]
        manager_field = next((field for field in reversed(_MANAGER) if field in layout.positions), None)
        places = {manager: (record["row"], manager_field or "") for record, _, manager in reversed(entries)}
        places |= {person: (record["row"], "name") for record, person, _ in reversed(entries)}
        own_rows = () if self._settled else (person for _, person, _ in entries)
        members = self._staff.identify(places, layout, own_rows)
        entries = [entry for entry in entries if entry[1] in members]
        automatic = {member for member in self._staff if self._has_automatic_team(member)}
        former_managers = {member.manager_id for member in self._staff}
        for record, person, manager in entries:
            if manager_field:
                boss = members.get(manager)
                record["manager_id"] = boss.id if boss and boss is not members[person] else None
            if members[person].id in self._settled:
                record = {name: record[name] for name in record if name == "row" or not self._newer.has(name)}
            self._apply(layout, members[person], record)
        mentioned = set(members.values())
        current = {member for member in mentioned if member.id not in self._settled}
        is_synced = bool(layout.sheet.names)  # a sync repeats itself, and would undo what a roster took away
        for member in current:
            stays_out = is_synced and member.retired_on and not self._staff.holds_records(member)
            if not (stays_out or (member.id in before and self._newer.full_on)):
                member.retired_on = self._newer.full_on
            self.listed.add(member.id)
        self._check_no_circle(layout, {members[person]: record["row"] for record, person, _ in entries})
        promotable = current if self._newer.has("role") else mentioned
        if is_synced:
            promotable = {each for each in promotable if each.id not in former_managers}
        self._assign_roles(promotable, former_managers)
        if manager_field or "team" in layout.positions:
            self._name_teams(automatic)
        report.rows = len(mentioned)
        report.added = sum(member.id not in before for member in mentioned)
        report.updated = sum(before.get(each.id, astuple(each)) != astuple(each) for each in mentioned)
        if outdated := len(mentioned - current):
            report.note("older", count=outdated)
        self._add_notes([(members[person].name, record) for record, person, _ in entries], report)

    @staticmethod
    def _mentions(layout: Layout, record: Record) -> tuple[Mention, Mention]:
        with layout.blaming(record["row"], "email"):
            person = Mention.of(record.get("id"), record.get("email"), full_name(record))
        with layout.blaming(record["row"], "manager_email"):
            manager = Mention.of(*map(record.get, _MANAGER))
        if not any(person):
            raise layout.refusal(record["row"], "name", say("nameless_person"))
        return person, manager

    def _apply(self, layout: Layout, member: Member, record: Record) -> None:
        facts = {
            field: record[field] for field in ("team", "manager_id", "region", "role") if field in record
        }
        where, earlier = self._rows.get(member, ("", {}))
        if any(earlier.get(field, value) != value for field, value in facts.items()):
            problem = say("listed_twice", name=member.name, where=where)
            layout.sheet.excuse(layout.refusal(record["row"], "name", problem))
        if layout.sheet.names and not record.get("email", True):  # a file's empty cell only says nothing
            self._staff.take_address(member)
        self._rows[member] = say("at_row", sheet=layout.sheet.name, row=record["row"]), earlier | facts
        member.team = facts.get("team", member.team)
        member.manager_id = facts.get("manager_id", member.manager_id)
        member.region = facts.get("region", member.region)

    def _check_no_circle(self, layout: Layout, rows: dict[Member, int]) -> None:
        """In a circle, everyone would see everyone's records."""
        for member, row in rows.items():
            chain = [member]
            while (boss := self._manager_of(chain[-1])) and boss not in chain:
                chain.append(boss)
            if boss is member:
                circle = " → ".join(each.name for each in (*chain, member))
                layout.sheet.excuse(layout.refusal(row, "manager", say("circle", circle=circle)))
                member.manager_id = None

    def _assign_roles(self, mentioned: set[Member], former_managers: set[str | None]) -> None:
        managers = {member.manager_id for member in self._staff if not member.retired_on}
        for member in self._staff:
            stated = meaning("role", self._facts(member).get("role") or "")
            if member.role == "admin":
                continue
            if stated in ("manager", "rep"):
                member.role = stated
            elif member.id in managers and member in mentioned:
                member.role = "manager"
            elif member.id in former_managers and member.id not in managers:
                member.role = "rep"

    def _name_teams(self, automatic: set[Member]) -> None:
        """Where no file names the team, it is named after its manager, who is in it too."""
        unnamed = [
            member
            for member in self._staff
            if not self._facts(member).get("team") and (member in automatic or not member.team)
        ]
        stated: dict[str | None, set[str]] = defaultdict(set)
        for member in set(self._staff).difference(unnamed):
            if member.role != "manager":
                stated[member.manager_id].add(member.team or "")
        leaders = [member for member in unnamed if member.role == "manager"]
        for member in leaders:
            namesakes = sum(other.name == member.name for other in leaders) > 1
            own = f"{member.name} ({member.email or member.source_id})" if namesakes else member.name
            member.team = min(stated[member.id]) if len(stated[member.id]) == 1 else own
        for member in unnamed:
            if member.role != "manager":
                boss = self._manager_of(member)
                member.team = (boss.team or boss.name) if boss else None

    def _has_automatic_team(self, member: Member) -> bool:
        leader = member if member.role == "manager" else self._manager_of(member)
        return bool(
            leader and member.team and member.team.partition(" (")[0] == leader.name.partition(" (")[0]
        )

    def _manager_of(self, member: Member) -> Member | None:
        return self._staff.members.get(member.manager_id or "")

    def _facts(self, member: Member) -> Record:
        return self._rows.get(member, ("", {}))[1]

    @staticmethod
    def _add_notes(rows: list[tuple[str, Record]], report: SheetReport) -> None:
        if admins := [name for name, record in rows if meaning("role", record.get("role") or "") == "admin"]:
            report.note("no_admins", names=some(admins))
        if leavers := [name for name, record in rows if not record.get("is_active", True)]:
            report.note("inactive", names=some(leavers))
