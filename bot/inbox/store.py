"""Events are stored here before they are acknowledged, and stay until they have been dealt with.

waiting → running → done
   ↑         ├────→ failed, until an operator retries it
   └─────────┘      when its worker dies or drains
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Connection, Row, select, update
from sqlalchemy.exc import IntegrityError

from adapters.chat.delivery import Address
from adapters.chat.messages import Click, Event, Incoming
from agent.core.rows import commit, find
from agent.core.upserts import add_each_once
from bot.inbox.outbox import reopen
from bot.people.audience import reply_place
from bot.people.conversations import lane
from bot.people.words import core_commands
from bot.state.records import Records
from bot.state.tables import OPEN, inbox, outbox

DOUBLE_TAP = timedelta(seconds=10)
STRANDED_AFTER = timedelta(hours=1)

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


@dataclass(frozen=True)
class Job:
    id: int
    org: str
    event: Event
    lane: str
    received_at: datetime
    state: str
    worker: str
    attempts: int
    failure: str | None

    @classmethod
    def of(cls, row: Row[Any]) -> "Job":
        stored: dict[str, Any] = {each.name: getattr(row, each.name) for each in fields(cls)}
        stored["event"] = _EVENT.validate_python(row.event)
        return cls(**stored)

    @property
    def apology(self) -> Address:
        return Address(self.org, self.event.key, reply_place(self.event), self.event.sender, "sorry")


@dataclass(frozen=True)
class Inbox:
    records: Records
    own_lanes: str = ""  # starts the name of each lane, for a process whose events no other should take

    def add(self, events: Sequence[Event]) -> None:
        """In one transaction, however many. One that has come before is left out."""
        new = {
            "org": self.records.org,
            "received_at": self.records.clock(),
            "state": "waiting",
            "worker": "",
            "attempts": 0,
        }
        rows = [
            new
            | {"key": event.key, "platform": event.place.platform, "lane": self.own_lanes + _lane(event)}
            | {"event": _EVENT.dump_python(event, mode="json")}
            for event in events
        ]
        with self.records.engine.begin() as connection:
            add_each_once(connection, inbox, rows)
            for event in events:
                if isinstance(event, Incoming) and event.revision:
                    self._stop_what_it_replaces(connection, event)

    def _stop_what_it_replaces(self, connection: Connection, edit: Incoming) -> None:
        replaced = [job.id for job in self._replaced_by(connection, edit) if job.state in OPEN]
        connection.execute(update(inbox).where(inbox.c.id.in_(replaced)).values(stopped=True))

    def asked_since(self, edit: Incoming) -> set[str]:
        """The ids of this message, and of those in its lane that first came after it."""
        with self.records.engine.connect() as connection:
            return {edit.id, *(job.event.id for job in self._replaced_by(connection, edit))}

    def _replaced_by(self, connection: Connection, edit: Incoming) -> list[Job]:
        ours = inbox.c.org == self.records.org
        own = select(inbox.c.id).where(ours, inbox.c.key == edit.key).scalar_subquery()
        earlier = select(inbox).where(ours, inbox.c.lane == self.own_lanes + lane(edit), inbox.c.id < own)
        jobs = list(map(Job.of, connection.execute(earlier.order_by(inbox.c.id))))
        before = {job.event.id for job in takewhile(lambda job: job.event.id != edit.id, jobs)}
        return [job for job in jobs if job.event.id not in before]

    def listed(self, *states: str) -> list[Job]:
        # Given the organisation too, SQLite would go through all the events that it has ever had.
        found = select(inbox).where(inbox.c.state.in_(states)).order_by(inbox.c.id)
        return [Job.of(row) for row in self.records.read(found) if row.org == self.records.org]

    def questions_under_way(self, before: Event) -> list[Incoming]:
        """The first question in each lane, whether or not a worker has got to it yet."""
        firsts: dict[str, Event] = {}
        for job in self.listed(*OPEN):
            if job.event.key == before.key:
                break
            firsts.setdefault(job.lane, job.event)
        return [event for event in firsts.values() if isinstance(event, Incoming) and not _is_stop(event)]

    def stop(self, keys: Sequence[str]) -> None:
        theirs = update(inbox).filter_by(org=self.records.org).where(inbox.c.key.in_(keys))
        commit(self.records.engine, theirs.values(stopped=True))

    def take_conversation(self, event: Event, conversation: str) -> bool:
        """False while another turn has it. It is let go when this event stops running."""
        try:
            self.records.change(inbox, {"conversation": conversation}, key=event.key, state="running")
        except IntegrityError:
            return False
        return True

    def first_tap(self, job: Job) -> str:
        """The id of the press that this one merely repeats, or else its own."""
        recent = select(inbox).filter_by(org=self.records.org, lane=job.lane).where(inbox.c.id <= job.id)
        recent = recent.where(inbox.c.received_at > job.received_at - DOUBLE_TAP).order_by(inbox.c.id)
        taps = [Job.of(row).event for row in self.records.read(recent)]
        return next((tap.id for tap in taps if tap.sender == job.event.sender), job.event.id)

    def set_aside_stranded(self, platform: str) -> None:
        """What a killed `chat` left. No other process takes its events, and nobody waits for them."""
        stranded = update(inbox).filter_by(org=self.records.org, state="waiting", platform=platform)
        stranded = stranded.where(inbox.c.received_at < self.records.clock() - STRANDED_AFTER)
        commit(self.records.engine, stranded.values(state="failed", failure="Its terminal was closed"))

    def retry(self, job: Job) -> None:
        afresh = {"state": "waiting", "attempts": 0, "stopped": False, "failure": None, "conversation": None}
        with self.records.engine.begin() as connection:
            if connection.execute(update(inbox).filter_by(id=job.id, state="failed").values(afresh)).rowcount:
                self._reopen_replies(connection, job)

    def note_failure(self, job: Job, failure: str) -> None:
        """Before the apology, which a worker that takes over could otherwise mistake for the answer."""
        self.records.change(inbox, {"failure": failure}, id=job.id, worker=job.worker, state="running")

    def take_back_apology(self, job: Job) -> None:
        with self.records.engine.begin() as connection:
            self._reopen_replies(connection, job)

    def _reopen_replies(self, connection: Connection, job: Job) -> None:
        """A reply that was ended with the apology is opened again, so the answer takes its place."""
        replies = {row.id for row in find(connection, outbox, org=self.records.org, cause=job.event.key)}
        reopen(connection, replies - {job.apology.delivery_id(0)})


def _lane(event: Event) -> str:
    """Stop and clicks wait for no turn. Presses of one button do wait for each other."""
    if isinstance(event, Click):
        is_generic = event.action == "ask" or not event.value  # only its place tells it from others
        return f"{event.action}:{event.value}:{event.place.key if is_generic else ''}"
    if isinstance(event, Incoming) and not _is_stop(event):
        return lane(event)
    return f"{event.kind}:{event.place.key}"


def _is_stop(message: Incoming) -> bool:
    command = core_commands.match(message.text)
    return command is not None and command.name == "stop"
