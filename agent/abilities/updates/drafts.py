"""A proposal in the making, whether its changes come from a phrase, a form or the model."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo

from agent.abilities.updates.editing.fields import Editable, Editables
from agent.abilities.updates.editing.refusals import Unfit, sentences
from agent.abilities.updates.editing.values import Reader
from agent.abilities.updates.operations import MAX_DEALS, MAX_TEXT, visible
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.conversation.events import Asker
from agent.conversation.proposal import OUTCOME, Change, Doubt, Key, Kind, Proposal, Reminder, Values
from agent.crm.importing.store import MADE_IN_CHAT
from agent.crm.people import Person

_MOST_DOUBTS = 12


@dataclass
class Draft:
    """Its methods raise Unfit."""

    asker: Asker
    reader: Reader
    now: datetime
    zone_of: Callable[[Person], tzinfo | None]
    not_theirs: Callable[[Iterable[Change]], set[Key]]
    changes: dict[Key, Change] = field(default_factory=dict)
    reminders: list[Reminder] = field(default_factory=list)
    dismissed: list[Reminder] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)

    @property
    def fields(self) -> Editables:
        return self.reader.fields

    @property
    def records(self) -> VisibleRecords:
        return self.fields.records

    def proposal(self, proposal_id: str) -> Proposal:
        if not (self.changes or self.reminders or self.dismissed):
            raise Unfit("unchanged")
        if (count := sum(kind == "opportunities" for kind, _ in self.changes)) > MAX_DEALS:
            raise Unfit("too_many", count=count, limit=MAX_DEALS)
        written = {(each.kind, column) for each in self.changes.values() for column in each.new}
        written |= {(kind, each.column) for kind, _ in self.changes for each in self.doubts}
        theirs = (each for kind in {kind for kind, _ in written} for each in self.fields.of(kind))
        own = {f"{e.kind}.{e.name}": e for e in theirs if e.custom and (e.kind, e.name) in written}
        doubts = sorted(dict.fromkeys(self.doubts), key=lambda each: each.kind == "already")
        return Proposal(
            proposal_id,
            tuple(self.changes.values()),
            tuple(self.reminders),
            tuple(self.dismissed),
            {f"people:{self.asker.person.id}": self.asker.person.name} | self.names,
            tuple(doubts[:_MOST_DOUBTS]),
            labels={name: each.label for name, each in own.items()},
            types={name: each.type for name, each in own.items()},
        )

    def fill(self, keys: Sequence[Key], typed: Mapping[Editable, str]) -> None:
        """Sets what was typed, on records of one kind."""
        for record in self.changeable(keys):
            key = keys[0][0], str(record["id"])
            planned = self.changes[key].new if key in self.changes else {}
            try:
                self.change(key[0], record, self.reader.values(record | planned, typed))
            except Unfit as fault:
                raise fault.about(self.names[":".join(key)]) if keys[1:] else fault from None

    def changeable(self, keys: Sequence[Key]) -> list[Values]:
        """The records, if all are the asker's to change. One that this draft adds is as it would be."""
        kind, ids = keys[0][0], [record_id for key, record_id in keys if not self.adds((key, record_id))]
        found = self.records.among(kind, ids)
        if not found.keys() >= set(ids):
            raise Unfit("not_found")
        self.names |= {f"{kind}:{key}": str(each.get(NAMED_BY[kind]) or key) for key, each in found.items()}
        for key in sorted(self.not_theirs(Change(kind, key, {}, each) for key, each in found.items())):
            raise Unfit("not_owner", name=self.names[":".join(key)])
        return [found.get(key[1]) or self.changes[key].new | {"id": key[1]} for key in keys]

    def change(self, kind: Kind, record: Values, new: Values) -> None:
        key, stages = (kind, str(record["id"])), self.reader.stages
        if (stage := new.get("stage")) and stages.statuses and stage not in stages.statuses:
            self.doubts.append(Doubt("new_stage", str(stage)))
        if self.adds(key):
            self.changes[key] = replace(self.changes[key], new=given(self.changes[key].new | new))
            self.names[":".join(key)] = str(self.changes[key].new[NAMED_BY[kind]])
            return
        if lacking := sorted(new.keys() - record.keys()):
            raise Unfit("lacking", columns=lacking)
        change = self.changes.get(key) or Change(*key, {}, record)
        new = change.new | new
        differing = {column for column in new if new[column] != record[column]}
        if kind == "opportunities" and differing.intersection(OUTCOME):
            differing.update(record.keys() & OUTCOME)
        same = (column for column in new if column not in differing and column not in ("name", "status"))
        self.doubts += [Doubt("already", self.names[":".join(key)], column) for column in same]
        values = {column: value for column, value in (record | new).items() if column in differing}
        self.changes[key] = replace(change, new=values)
        if not values:
            del self.changes[key]

    def note(self, keys: Sequence[Key], text: str) -> None:
        if len(text := visible(text)) > MAX_TEXT or not text:
            label = sentences(self.asker.language).entry("fields.conversations.summary")[0]
            raise Unfit("too_long" if text else "needed", field=label, limit=f"{MAX_TEXT:,}")
        note: Values = {"summary": text, "started_at": f"{self.local_time():%Y-%m-%d %H:%M}:00"}
        note |= {"channel": "note", "owner_id": self.asker.person.id}
        for key in keys:
            self.add("conversations", self.links(key) | note)

    def add(self, kind: Kind, values: Values, reason: str = "") -> Key:
        change = Change(kind, MADE_IN_CHAT + secrets.token_hex(8), given(values), reason=reason)
        self.changes[change.key] = change
        self.names[f"{kind}:{change.id}"] = str(values[NAMED_BY[kind]])
        return change.key

    def adds(self, key: Key) -> bool:
        return key in self.changes and self.changes[key].before is None

    def record(self, key: Key) -> Values:
        if self.adds(key):
            return self.changes[key].new | {"id": key[1]}
        if (record := self.records.get(key)) is None:
            raise Unfit("not_found")
        self.names[":".join(key)] = str(record.get(NAMED_BY[key[0]]) or key[1])
        return record

    def links(self, key: Key) -> Values:
        """What files something under a customer, or under a deal and its customer."""
        record = self.record(key)
        if key[0] == "customers":
            return {"customer_id": record["id"]}
        above: Key = ("customers", str(record.get("customer_id")))
        is_seen = self.adds(above) or (record.get("customer_id") and self.records.get(above))
        return (self.links(above) if is_seen else {}) | {"opportunity_id": record["id"]}

    def local_time(self) -> datetime:
        return datetime.combine(self.asker.today, self.now.astimezone(self.zone_of(self.asker.person)).time())


def given(values: Values) -> Values:
    return {column: value for column, value in values.items() if value not in (None, "")}


def reminder_id() -> str:
    return f"reminder_{secrets.token_hex(6)}"
