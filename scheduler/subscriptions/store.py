"""Who gets which briefing, where and when."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import Engine, delete, select, update

from adapters.chat.messages import Account, Place
from agent.core.rows import commit, fetch
from agent.core.upserts import put
from agent.text.language import Language
from scheduler.subscriptions.schedule import Schedule
from scheduler.subscriptions.tables import snoozes, subscriptions

Kind = Literal["daily", "weekly"]
Trouble = Literal[
    "crm_down", "not_allowed", "no_team", "missed", "unbound", "not_internal", "cannot_post", "failed"
]


@dataclass(frozen=True)
class Subscription:
    org: str
    kind: Kind
    place: Place
    team: str | None  # None in a DM, where it covers the subscriber's own Scope
    subscriber: Account
    person_id: str
    schedule: Schedule
    language: Language
    since: datetime  # nothing that was due before this is sent
    paused: bool = False
    trouble: Trouble | None = None

    @property
    def id(self) -> str:
        """A chat has one of each kind, so changing the time cannot bring a second briefing that day."""
        return hashlib.sha256(f"{self.org}\n{self.kind}\n{self.place.key}".encode()).hexdigest()[:12]


_SUBSCRIPTION = TypeAdapter(Subscription)


class Subscriptions:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def all(self, org: str) -> list[Subscription]:
        rows = fetch(self._engine, select(subscriptions).filter_by(org=org).order_by(subscriptions.c.id))
        return [replace(_SUBSCRIPTION.validate_python(row.subscription), trouble=row.trouble) for row in rows]

    def in_chat(self, org: str, place: Place) -> list[Subscription]:
        return [each for each in self.all(org) if each.place.key == place.under(None).key]

    def save(self, subscription: Subscription) -> None:
        stored = _SUBSCRIPTION.dump_python(subscription, mode="json", exclude={"trouble"})
        row = {"id": subscription.id, "org": subscription.org, "subscription": stored, "trouble": None}
        with self._engine.begin() as connection:
            put(connection, subscriptions, **row)

    def pause(self, subscription: Subscription) -> None:
        self.save(replace(subscription, paused=True))

    def resume(self, subscription: Subscription, now: datetime) -> None:
        if subscription.paused:
            self.save(replace(subscription, paused=False, since=now))

    def remove(self, subscription: Subscription) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(subscriptions).filter_by(id=subscription.id))
            connection.execute(delete(snoozes).filter_by(subscription_id=subscription.id))

    def note(self, subscription: Subscription, trouble: Trouble | None) -> None:
        commit(self._engine, update(subscriptions).filter_by(id=subscription.id).values(trouble=trouble))
