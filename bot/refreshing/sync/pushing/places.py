"""Where in the connected CRM each change would go, as far as the copy can tell with no request."""

from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from typing import Self

from adapters.crms.connector import CrmObject, Schema
from agent.abilities.updates.destination import Obstacle, Unwritable
from agent.abilities.updates.records import NAMED_BY
from agent.conversation.proposal import Change, Foreign, Kind
from agent.crm.fields import CustomField
from agent.crm.importing.currencies import Rates
from agent.crm.importing.store import Store
from agent.crm.importing.vocabulary import stage_meaning
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.pushing.columns import Columns
from bot.refreshing.sync.pushing.exchange import Exchange


@dataclass(frozen=True)
class Places:
    connection: Connection
    custom: list[CustomField]
    exchange: Exchange
    zone: tzinfo | None

    @classmethod
    def kept_in(cls, store: Store, day: str, zone: tzinfo | None) -> Self | None:
        if not (connection := Connection.kept_in(store)):
            return None
        ours = store.text("SELECT currency FROM organisations WHERE org = :org")
        exchange = Exchange(ours, connection.schema.currency, Rates(store, {}), day)
        return cls(connection, store.fields(), exchange, zone)

    @cached_property
    def schema(self) -> Schema:
        """With the kinds that only labels told, by which a connector tells a parent from a child."""
        schema, mapped = self.connection.schema, self.connection.mapped
        known = (replace(of, kind=mapped[of.key].kind) if of.key in mapped else of for of in schema.objects)
        return replace(schema, objects=tuple(known))

    def objects(self, kind: Kind) -> list[CrmObject]:
        return [of for of, _ in self.connection.objects(kind)]

    def columns(self, of: CrmObject) -> Columns:
        mapped = self.connection.mapped[of.key]
        custom = [each for each in self.custom if each.table == mapped.kind]
        return Columns(of, mapped, custom, self.zone, self.exchange)

    def for_new(self, change: Change) -> Columns:
        if not (objects := self.objects(change.kind)):
            raise Unwritable(change.kind, "no_table")
        channel = change.new.get("channel")
        return self.columns(next((of for of in objects if channel in of.channels), objects[0]))

    def obstacle(self, kind: Kind, column: str) -> Obstacle | None:
        """None if any object of the kind takes it. Only the CRM knows which of them has a stored record."""
        found = [self.columns(of).obstacle(column) for of in self.objects(kind)]
        return None if None in found else next(iter(found), "no_table")

    def fit(self, change: Change, store: Store) -> Change:
        if change.before is None:
            return self._fit_new(change)
        refusal = Unwritable(change.kind, "no_table")
        for columns in map(self.columns, reversed(self.objects(change.kind))):
            try:
                columns.check(change)
            except Unwritable as its:
                refusal = its
            else:
                return replace(change, foreign=_in_its_own_currency(change, store))
        raise refusal

    def is_closed(self, stage: str) -> bool:
        stated = {each.name: each.outcome for each in self.connection.schema.stages}
        outcome = self.connection.stages.get(stage) or stated.get(stage) or stage_meaning(stage)
        return outcome in ("won", "lost")

    def _fit_new(self, change: Change) -> Change:
        """It is made without what the CRM has no place for, and the card says so."""
        columns = self.for_new(change)
        while True:
            try:
                columns.check(change)
            except Unwritable as refusal:
                if refusal.column in (NAMED_BY[change.kind], "stage"):
                    raise
                kept = {column: value for column, value in change.new.items() if column != refusal.column}
                change = replace(change, new=kept, dropped=(*change.dropped, refusal.column))
            else:
                return change


def _in_its_own_currency(change: Change, store: Store) -> Foreign | None:
    """At the rate that the asker saw it at."""
    stored = store.record(*change.key) if "amount" in change.new else {}
    if not (stored.get("original_amount") and stored["amount"]):
        return None
    rate, amount = stored["amount"] / stored["original_amount"], change.new["amount"]
    old = stored["original_amount"]
    if isinstance(seen := change.old["amount"], int | float) and seen != stored["amount"]:
        old = round(seen / rate, 2)
    return Foreign(
        stored["original_currency"], old, None if amount is None else round(float(amount) / rate, 2)
    )
