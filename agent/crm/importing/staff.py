"""Which person a cell means. This decides who sees what, so nothing here goes by likeness."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from itertools import count
from typing import NamedTuple

from agent.core.digests import digest
from agent.crm import schema
from agent.crm.importing.cells import id_in
from agent.crm.importing.layout import Layout
from agent.crm.importing.messages import refused
from agent.crm.importing.report import ImportReport, some
from agent.crm.importing.store import AUTO, OURS, Store, id_from_name
from agent.crm.importing.twins import shortest, twin
from agent.crm.importing.vocabulary import Unreadable, meaning
from agent.text.terms import fold

OWNED = tuple(table.name for table in schema.metadata.sorted_tables if "owner_id" in table.columns)

_EMAIL = re.compile(r"[^\s@<>(),;]+@[^\s@<>(),;]+")
_LEAVER = re.compile(r"\s*[(（](deactivated( user)?|inactive|已?离职|已?停用)[)）]$", re.IGNORECASE)
_DROPPED = "dropped people"  # a kind of alias
_COLUMNS = "id, name, email, role, team, manager_id, region, retired_on"


class Mention(NamedTuple):
    id: str | None
    email: str | None
    name: str | None

    @classmethod
    def of(cls, source_id: str | None, email: str | None, name: str | None) -> "Mention":
        """A name's cell may hold an address instead, or both: Ann Lee <ann@example.com>."""
        addresses = {address.lower() for address in _EMAIL.findall(email or "") or _EMAIL.findall(name or "")}
        if len(addresses) > 1 or (email and not addresses):
            raise Unreadable(email or name or "", "not_one_email")
        name = " ".join(_EMAIL.sub("", name or "").replace("<>", "").replace("()", "").split()).lstrip("@")
        name = _LEAVER.sub("", name)
        if meaning("nobody", name):
            name = ""
        return cls(id_in(source_id) if source_id else None, next(iter(addresses), None), name or None)


@dataclass(eq=False)
class Member:
    id: str
    name: str
    email: str | None = None
    role: str = "rep"
    team: str | None = None
    manager_id: str | None = None
    region: str | None = None
    retired_on: str | None = None
    source_id: str | None = None  # the exporting CRM's id for them

    @property
    def only_a_name(self) -> bool:
        return not (self.source_id or self.email)

    @property
    def keys(self) -> list[tuple[str, str]]:
        """By which a cell may name them."""
        keys = {
            "id": shortest(self.source_id or ""),
            "email": fold(self.email or ""),
            "name": fold(self.name),
        }
        return [(key, value) for key, value in keys.items() if value]


class Staff:
    def __init__(self, store: Store, chat_emails: Mapping[str, str | None]) -> None:
        """`chat_emails` has each person whom an admin has changed, by id, with any address given them."""
        self._store = store
        self._chat_ids = {fold(email): person for person, email in chat_emails.items() if email}
        self.members: dict[str, Member] = {}
        self._by: dict[tuple[str, str], list[Member]] = defaultdict(list)
        aliases = "SELECT record_id, source_id FROM import_aliases WHERE org = :org AND kind = 'people'"
        sources = dict(store.run(aliases).fetchall())
        for row in store.run(f"SELECT {_COLUMNS} FROM people WHERE org = :org").fetchall():
            member = self.members[row[0]] = Member(*row)
            member.source_id = sources.get(member.id) if member.id.startswith(OURS) else member.id
            self._index(member)
        self.before = {member.id: astuple(member) for member in self}
        self.merged: dict[str, Member] = {}  # by the id that was dropped
        self.adopted: list[str] = []  # ids that were in use, and that the export's person has taken
        self._reachable = {*chat_emails, *(member.id for member in self if member.email)}
        self.split: dict[str, list[Member]] = {}
        dropped = "SELECT source_id FROM import_aliases WHERE org = :org AND kind = :kind"
        self._dropped = store.column(dropped, kind=_DROPPED)
        self._merge_twins()

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members.values())

    def identify(
        self, mentions: Mapping[Mention, tuple[int, str]], layout: Layout, own_rows: Iterable[Mention] = ()
    ) -> dict[Mention, Member]:
        """Finds or adds each. Only their own row in a list of people changes a name or address."""
        claims: dict[str, set[str | None]] = defaultdict(set)
        for mention in mentions:
            if mention.id or mention.email:
                for key in filter(None, (mention.name, mention.email)):
                    claims[fold(key)].add(shortest(mention.id) if mention.id else mention.email)
        contested = {key for key, claimants in claims.items() if len(claimants) > 1}
        own, found = set(own_rows), {}
        for mention in sorted(
            filter(any, mentions), key=lambda each: (each not in own, not each.id, not each.email)
        ):
            try:
                member = found[mention] = self._find(mention, contested) or self._add(mention)
            except Unreadable as problem:  # if it is excused, the record is nobody's
                layout.sheet.excuse(layout.refusal(*mentions[mention], problem))
            else:
                self._learn(member, mention, overwrite=mention in own)
        replaced = self._merge_namesakes()
        return {mention: replaced.get(member, member) for mention, member in found.items()}

    def drop_ambiguous(self) -> None:
        """A bare name stands for nobody once several people have it."""
        for member in [member for member in self if len(self._identified_namesakes(member)) > 1]:
            if self.holds_records(member):
                raise refused("name_now_shared", name=member.name)
            self.split[member.id] = self._identified_namesakes(member)
            self._remove(member)

    def save(self, report: ImportReport) -> None:
        changed = [member for member in self if astuple(member) != self.before.get(member.id)]
        self._store.connection.executemany(
            f"INSERT INTO people (org, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
            f"ON CONFLICT DO UPDATE SET ({_COLUMNS}) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            ((self._store.org, *astuple(member)[:-1]) for member in changed),
        )
        for member in changed:
            if member.source_id and member.source_id != member.id:
                self._store.alias("people", member.source_id, member.id)
        self._add_notes([member for member in changed if member.id not in self.before], report)

    def take_address(self, member: Member) -> None:
        self._unindex(member)
        member.email = None
        self._index(member)

    def holds_records(self, member: Member) -> bool:
        owned = "SELECT 1 FROM {} WHERE org = :org AND owner_id = :id AND retired_on IS NULL"
        return any(self._store.value(owned.format(table), id=member.id) for table in OWNED) or any(
            other.manager_id == member.id and not other.retired_on for other in self
        )

    def _find(self, mention: Mention, contested: set[str]) -> Member | None:
        if known := self._with("id", mention.id or (None if mention.email else mention.name)):
            return known[0]
        if not mention.id and (found := self._with("email", mention.email)):
            named = [member for member in found if fold(member.name) == fold(mention.name or "")]
            return self._only(named or found, mention.email, "shared_email")
        in_chat = self.members.get(self._chat_ids.get(fold(mention.email or ""), ""))
        unclaimed = not self._with("email", mention.email) and fold(mention.email or "") not in contested
        if in_chat and unclaimed and not (mention.id and in_chat.source_id):
            return in_chat
        if not (mention.id or mention.email):
            found = self._with("name", mention.name)
            return self._only(
                [each for each in found if not each.only_a_name] or found, mention.name, "namesakes"
            )
        for key, value in (("email", mention.email), ("name", mention.name)):
            found = self._with(key, value)
            if len(found) == 1 and fold(value or "") not in contested:
                other_id = mention.id and found[0].source_id
                other_email = key == "name" and mention.email and found[0].email
                if not (other_id or other_email):
                    return found[0]
        return None

    def _only(self, found: list[Member], cell: str | None, problem: str) -> Member | None:
        found = [member for member in found if not member.retired_on] or found
        if len(found) > 1:
            who = some(f"{member.name} ({member.email or member.source_id})" for member in found)
            raise Unreadable(cell or "", problem, count=len(found), who=who)
        return found[0] if found else None

    def _add(self, mention: Mention) -> Member:
        if not (mention.id or mention.email) and _names_several(mention.name or ""):
            raise Unreadable(mention.name or "", "several_people")
        # An id outlasts `people erase`, so it holds no address.
        stem = mention.id or (
            AUTO + digest(mention.email) if mention.email else id_from_name(mention.name or "")
        )
        ids = (stem if number == 1 else f"{stem}#{number}" for number in count(1))
        # A dropped id is never given out again, or a namesake would inherit what was recorded under it.
        member = Member(next(each for each in ids if not (each in self.members or each in self._dropped)), "")
        self.members[member.id] = member
        return member

    def _learn(self, member: Member, mention: Mention, *, overwrite: bool) -> None:
        self._unindex(member)
        nameless = member.name in ("", member.source_id, member.email)
        if nameless or (overwrite and (mention.id or mention.email)):
            member.name = mention.name or member.name or mention.email or mention.id or ""
        if overwrite or not member.email:
            member.email = mention.email or member.email
        member.source_id = member.source_id or mention.id
        self._index(member)

    def _merge_namesakes(self) -> dict[Member, Member]:
        """One file knew someone by id and another by name, and a third has now given both."""
        replaced = {}
        for member in list(self):
            if len(namesakes := self._identified_namesakes(member)) == 1:
                replaced[member] = namesakes[0]
                self._merge(member, namesakes[0])
        return replaced

    def _merge_twins(self) -> None:
        """Someone who is stored under both of Salesforce's ids keeps the one that has their details."""
        for member in [member for member in self if twin(member.source_id)]:
            if len(both := self._with("id", member.source_id)) > 1:
                dropped, kept = sorted(
                    both, key=lambda each: (bool(each.email), each.name != each.source_id)
                )[-2:]
                self._merge(dropped, kept)

    def adopt(self, member: Member, person: str) -> bool:
        """Gives the export's person the id that they already had here, unless their own is in use too."""
        if (old := member.id) in self._reachable:
            return False
        self._hand_over(old, person)
        ids = {"old": old, "new": person, "kind": _DROPPED}
        self._store.run("UPDATE people SET id = :new WHERE org = :org AND id = :old", **ids)
        self._store.run(
            "DELETE FROM import_aliases WHERE org = :org AND kind = :kind AND source_id = :new", **ids
        )
        self._remove(member)
        member.id = person
        self.members[person] = member
        self._index(member)
        self._reachable.add(person)
        self.adopted.append(person)
        if self.merged.pop(person, None) or old in self.before:
            self.merged[old] = member
        return True

    def _hand_over(self, old: str, new: str) -> None:
        for table in OWNED:
            moved = f"UPDATE {table} SET owner_id = :new WHERE org = :org AND owner_id = :old"
            self._store.run(moved, new=new, old=old)
        for other in self:
            other.manager_id = new if other.manager_id == old else other.manager_id

    def _merge(self, member: Member, kept: Member) -> None:
        self._hand_over(member.id, kept.id)
        if not (kept.team or kept.manager_id):
            kept.team, kept.manager_id = member.team, member.manager_id
            kept.role = "manager" if (kept.role, member.role) == ("rep", "manager") else kept.role
        self.merged[member.id] = kept
        self._remove(member)
        if member.id in self.before and member.id.startswith(OURS):
            self.adopt(kept, member.id)

    def _identified_namesakes(self, member: Member) -> list[Member]:
        namesakes = self._with("name", member.name) if member.only_a_name else []
        return [other for other in namesakes if not other.only_a_name]

    def _remove(self, member: Member) -> None:
        self._unindex(member)
        del self.members[member.id]
        if member.id in self.before:
            self._dropped.add(member.id)
            self._store.alias(_DROPPED, member.id, "")
        self._store.run("DELETE FROM people WHERE org = :org AND id = :id", id=member.id)

    def _add_notes(self, added: list[Member], report: ImportReport) -> None:
        if merged := [member.name for member in self.merged.values()]:
            report.note("merged", names=some(merged))
        names = {fold(member.name): member.name for member in self if member.team or member.email}
        strangers = [member for member in added if member.only_a_name and not member.team]
        for member in strangers[:20]:
            for close in get_close_matches(fold(member.name), names, n=1, cutoff=0.85):
                report.note("look_alike", name=member.name, other=names[close])
        if nameless := [member.name for member in added if member.name == member.source_id]:
            report.note("only_ids", names=some(nameless))

    def _with(self, key: str, value: str | None) -> list[Member]:
        return self._by.get((key, shortest(value) if key == "id" else fold(value)), []) if value else []

    def _index(self, member: Member) -> None:
        for key in member.keys:
            self._by[key].append(member)

    def _unindex(self, member: Member) -> None:
        for key in member.keys:
            self._by[key] = [other for other in self._by[key] if other is not member]


def _names_several(name: str) -> bool:
    """As 张三,李四 and "Ann Lee; Bo Chen" do, and "Lee, Ann" does not."""
    parts = [part.strip() for part in re.split(r"[,，]", name)]
    full_names = [part for part in parts if " " in part or re.fullmatch(r"[\u4e00-\u9fff]{2,}", part)]
    return bool(re.search(r"[;；、]", name)) or len(full_names) > 1
