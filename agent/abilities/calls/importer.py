"""Files a transcript under its owner, customer and deal, inferring only what has one answer."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import RowMapping

from agent.abilities.calls.formats import Transcript, read_transcript
from agent.abilities.calls.start_time import has_time, start_of
from agent.abilities.calls.store import OWN_ID, CallStore, Row
from agent.abilities.calls.transcript import Line
from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.customers import Names, customer_names, spelling
from agent.crm.people import Directory, Person
from agent.crm.reader import Crm
from agent.crm.schema import contacts, conversations, customers, opportunities

SAME_CALL = timedelta(minutes=30)  # between the CRM's time for a call and its recording's
WRITTEN = ("email", "text", "note")  # the channels of what is not a call

_T = TypeVar("_T")
_UNNAMED = re.compile(r"(?i)(speaker|unknown|说话人|发言人|未知)")


@dataclass(frozen=True)
class Given:
    """What the person who imports has said of the files."""

    owner: str | None = None
    customer: str | None = None
    deal: str | None = None
    at: datetime | None = None  # local
    call: str | None = None  # the id of the call that the file is of
    speakers: Mapping[str, str] = field(default_factory=dict)  # a name, by the file's label


@dataclass(frozen=True)
class Imported:
    id: str
    replaced: bool
    lines: int
    owner: str
    started_at: datetime
    customer: str | None
    deal: str | None


class CallImporter:
    """`now` is in the organisation's time zone. Options that name nothing are refused before any file."""

    def __init__(self, store: CallStore, crm: Crm, directory: Directory, given: Given, now: datetime) -> None:
        self._store, self._directory, self._given, self._now = store, directory, given, now
        self._names = cache(lambda scope: customer_names(crm, scope))
        self._owner = directory.find(given.owner) if given.owner else None
        self._call = store.call(given.call) if given.call else None
        self._customer_id = self._named_customer(given.customer) if given.customer else None
        self._deal = self._named_deal(given.deal) if given.deal else None
        self._colleagues = {_key(person.name): person for person in directory}
        self._contacts = store.rows(contacts)
        self._filed: dict[str, str] = {}  # a file's name, by its call

    def add(self, path: Path) -> Imported:
        transcript = read_transcript(path)
        digest = hashlib.sha256("\n".join(map(str, transcript.lines)).encode()).hexdigest()
        names = self._given.speakers
        lines = [
            replace(line, speaker=names.get(line.speaker or "", line.speaker)) for line in transcript.lines
        ]
        earlier = self._call or _only(self._store.rows(conversations, conversations.c.file_digest == digest))
        values = self._describe(path, replace(transcript, lines=lines), dict(earlier or {}))
        if not earlier and (earlier := self._same_call(values)):
            values = self._describe(path, replace(transcript, lines=lines), dict(earlier))
        call_id = earlier["id"] if earlier else OWN_ID + secrets.token_hex(5)
        if call_id in self._filed:
            raise InputRefused(
                f"It is the same call as {self._filed[call_id]}. If not, give it its own --at."
            )

        values["file_digest"] = digest
        stands = ("file_digest", "opportunity_id", "started_at")
        lines = self._with_sides(lines, values["customer_id"])
        is_same = earlier is not None and all(earlier[each] == values[each] for each in stands)
        self._store.save_call(
            call_id, values, lines, keep_analysis=is_same and lines == self._store.lines(call_id)
        )
        self._filed[call_id] = path.name
        customer = _only(self._store.rows(customers, customers.c.id == values["customer_id"]))
        deal = _only(self._store.rows(opportunities, opportunities.c.id == values["opportunity_id"]))
        return Imported(
            call_id,
            bool(earlier and earlier["file_digest"]),
            len(lines),
            self._owner_of(lines, values).name,
            values["started_at"],
            customer["name"] if customer else None,
            deal["name"] if deal else None,
        )

    def _describe(self, path: Path, transcript: Transcript, earlier: Row) -> Row:
        """What was given, else what the call already has, else what the file shows."""
        owner = self._owner_of(transcript.lines, earlier)
        start = self._given.at or earlier.get("started_at") or start_of(transcript, path, self._now.tzinfo)
        if start is None:
            raise InputRefused('It does not say when the call was. Pass --at "2025-03-31 14:00".')
        if start.date() > self._now.date():
            raise InputRefused(f"{start:%Y-%m-%d} is in the future. Pass --at with the day of the call.")
        speakers = {_key(line.speaker) for line in transcript.lines if line.speaker} - self._colleagues.keys()
        present = [contact for contact in self._contacts if _key(contact["name"] or "") in speakers]
        customer_id = (
            self._deal["customer_id"]
            if self._deal
            else self._customer_id or earlier.get("customer_id") or self._customer_in(path, present, owner)
        )
        kept = earlier if earlier.get("customer_id") in (None, customer_id) else {}
        present = [contact for contact in present if contact["customer_id"] == customer_id]
        deal_id = self._deal["id"] if self._deal else kept.get("opportunity_id")
        contact = max(present, key=lambda each: bool(each["is_decision_maker"]), default=None)
        minutes = None if transcript.seconds is None else transcript.seconds // 60 + 1
        return {
            "owner_id": owner.id,
            "started_at": start,
            "customer_id": customer_id,
            "opportunity_id": deal_id or self._open_deal(customer_id, owner, start),
            "contact_id": kept.get("contact_id") or (contact["id"] if contact else None),
            "duration_minutes": minutes or earlier.get("duration_minutes"),
            "file_name": path.name.encode(errors="replace").decode(),
        }

    def _owner_of(self, lines: Sequence[Line], earlier: Row) -> Person:
        """Anyone can join a meeting under any name, so a speaker is only ever a hint."""
        if owner := self._owner or self._directory.get(earlier.get("owner_id")):
            return owner
        spoke = (self._colleagues.get(_key(line.speaker or "")) for line in lines)
        names = ", ".join(dict.fromkeys(person.name for person in spoke if person))
        hint = f" Colleagues among the speakers: {names}." if names else ""
        raise InputRefused(f"Pass --owner, who decides who may see the call.{hint}")

    def _same_call(self, values: Row) -> RowMapping | None:
        """Its file once edited, another export of it, or the CRM's own record of it."""
        start, column = values["started_at"], conversations.c
        near = self._store.rows(
            conversations,
            column.owner_id == values["owner_id"],
            column.customer_id == values["customer_id"],
            column.started_at.between(start - SAME_CALL, start + SAME_CALL)
            | (column.started_at == datetime.combine(start, time.min)),  # an export may give only the day
            column.channel.is_(None) | column.channel.not_in(WRITTEN),
        )

        def is_it(call: RowMapping) -> bool:
            if call["file_digest"]:
                telling = "started_at" if has_time(call["started_at"]) else "file_name"
                return bool(call[telling] == values[telling])
            return bool(call["customer_id"]) and has_time(start) and not self._store.lines(call["id"])

        return _only(filter(is_it, near))

    def _customer_in(self, path: Path, present: Sequence[RowMapping], owner: Person) -> str | None:
        """The one customer of the owner's whose contact spoke, or whose name is in the file's."""
        names: Names = self._names(self._directory.scope_of(owner))
        at_the_call = self._store.rows(
            customers, customers.c.id.in_([each["customer_id"] for each in present])
        )
        found = {
            row["id"]
            for row in at_the_call
            if any(match.id == row["id"] for match in names.exactly(row["name"]))
        }
        words = re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+", path.stem)[:60]
        runs = {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
        return _only(found | {match.id for run in runs for match in names.exactly(run)})

    def _open_deal(self, customer_id: str | None, owner: Person, start: datetime) -> str | None:
        column, day = opportunities.c, start.date()
        deals = self._store.rows(
            opportunities,
            column.customer_id == customer_id,
            column.owner_id == owner.id,
            column.opened_on.is_(None) | (column.opened_on <= day),
            (column.status == "open") | (column.closed_on >= day),
        )
        return _only(deal["id"] for deal in deals) if customer_id else None

    def _with_sides(self, lines: Sequence[Line], customer_id: str | None) -> list[Line]:
        """Once a colleague is recognised, whoever else has a name is taken for the customer.

        A first name alone that a colleague has could be either side's.
        """
        theirs = {_key(each["name"] or "") for each in self._contacts if each["customer_id"] == customer_id}
        speakers = {line.speaker for line in lines if line.speaker}
        ours = {speaker for speaker in speakers if _key(speaker) in self._colleagues.keys() - theirs}
        unsure = {_key(person.name.split()[0]) for person in self._colleagues.values() if person.name.strip()}
        sides: dict[str | None, str] = {
            speaker: "rep" if speaker in ours else "customer"
            for speaker in speakers
            if _key(speaker) in theirs
            or speaker in ours
            or (ours and not _UNNAMED.match(speaker) and _key(speaker) not in unsure)
        }
        return [replace(line, side=sides.get(line.speaker)) for line in lines]

    def _named_customer(self, name: str) -> str:
        if self._store.rows(customers, customers.c.id == name):
            return name
        everyone = self._names(Scope.whole(self._store.org))
        own = self._names(self._directory.scope_of(self._owner)) if self._owner else everyone
        if match := _only(own.exactly(name) or everyone.exactly(name)):
            return str(match.id)
        near = [(each.name, each.id) for each in own.find(name) or everyone.find(name)]
        raise _not_one("--customer", name, near)

    def _named_deal(self, name: str) -> RowMapping:
        theirs = [opportunities.c.customer_id == self._customer_id] if self._customer_id else []
        deals = self._store.rows(opportunities, *theirs)
        found = [deal for deal in deals if deal["id"] == name] or [
            deal for deal in deals if spelling(deal["name"] or "") == spelling(name)
        ]
        if deal := _only(found):
            return deal
        raise _not_one(
            "--deal", name, [(each["name"], each["id"]) for each in found or (deals if theirs else ())]
        )


def _not_one(option: str, name: str, near: Sequence[tuple[Any, Any]]) -> InputRefused:
    options = "; ".join(f"{each} ({record_id})" for each, record_id in near[:8])
    hint = f"Give the name or id of one of: {options}." if near else "Give a full name or an id."
    return InputRefused(f"{option} {name!r} does not name exactly one. {hint}")


def _key(name: str) -> str:
    """The same for "Ann Archer", "Archer, Ann (Guest)" and "Ann Archer | Clearloft"."""
    return " ".join(sorted(map(spelling, re.split(r"[(（|@]| - ", name)[0].replace(",", " ").split())))


def _only(items: Iterable[_T]) -> _T | None:
    found = list(items)
    return found[0] if len(found) == 1 else None
