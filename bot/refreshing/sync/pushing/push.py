"""One approved change to one record, on its way into the connected CRM."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from adapters.crms.connector import CrmObject, Field, Row
from adapters.crms.wire import Rejected, Unreachable
from adapters.crms.writes import Conflict, Write, frozen
from agent.abilities.updates.destination import Unwritable
from agent.abilities.updates.records import VisibleRecords
from agent.abilities.updates.rights import all_among, not_theirs
from agent.conversation.proposal import LINKS, Change, Key, Result, links_in
from agent.crm.importing.store import MADE_IN_CHAT, Store
from agent.crm.people import Directory
from bot.refreshing.sync.pushing.columns import CLOSE_DATE, CURRENCY, Columns
from bot.refreshing.sync.pushing.discretion import fit_to_show
from bot.refreshing.sync.pushing.exchange import NoRate
from bot.refreshing.sync.pushing.places import Places

_RACES = 3
_TABLES = {**LINKS, "owner_id": "people"}


class Refused(Exception):
    """By us. Its argument names the sentence."""


@dataclass
class Push:
    change: Change
    write: Write
    places: Places
    records: VisibleRecords  # as its asker sees them now
    directory: Directory
    store: Callable[[], AbstractContextManager[Store]]
    new_ids: Mapping[Key, str]  # of the records that its proposal has added, or deleted, so far
    read_back: Callable[[CrmObject, str, Row | None], None]  # for the copy
    columns: Columns | None = None  # once it is known where the record is

    def run(self, step: Callable[[], Result]) -> Result:
        """Raises what is worth another try."""
        try:
            return step()
        except Rejected as refusal:
            return self._rejected(refusal)
        except Unwritable as refusal:
            result = Result("refused", refusal.why, blames=(refusal.column,))
        except (Refused, NoRate) as refusal:
            result = Result("refused", str(refusal) or "no_rate")
        return Result("refused", "unconfirmed") if self.write.attempt and result.why != "gone" else result

    def create(self, key: str, names: Mapping[str, str], taken: Callable[[datetime], set[str]]) -> Result:
        change, columns = self.change, self.places.for_new(self.change)
        links = {link for link in links_in(change.new) if link not in self.new_ids}
        if unseen := links - all_among(self.records, links).keys():
            raise Refused(
                "no_parent" if any(it.startswith(MADE_IN_CHAT) for _, it in unseen) else "not_owner"
            )
        self._check_own_record()
        values: Row = {}
        if (currency := columns.field_for(CURRENCY)) and currency.writable and "amount" in change.new:
            values[currency.key] = self.places.exchange.ours
        columns = self.columns = replace(columns, current=dict(values))
        record = columns.spread(change.new)
        for column, its in columns.plan(change).items():
            cell = (
                self._link(column, columns.mapped.means[its.key], names)
                if column in _TABLES
                else record[column]
            )
            values[its.key] = columns.written(column, its, cell)
        made = self.write.create(
            columns.of, {k: it for k, it in values.items() if it is not None}, key, taken
        )
        if made.current:
            self.read_back(columns.of, made.id, made.current.values)
        return Result("done", crm_id=made.id, undo={"fingerprint": made.fingerprint})

    def update(self, waiting: Sequence[Change]) -> Result:
        """`waiting` are the asker's own earlier changes to it, which the copy did not show yet."""
        return self._update(partial(self._rows, waiting))

    def restore(self, old: Row, new: Row) -> Result:
        """Undoes an update, in the CRM's own values."""
        return self._update(lambda _: ([new], old))

    def delete(self, fingerprint: str | None) -> Result:
        record_id = self.change.id
        if found := self.write.find(self.places.objects(self.change.kind), record_id):
            of, current = found
            self._check_own_record()
            self.read_back(of, record_id, current.values)
            of = replace(of, kind=self.change.kind)
            outcome = self.write.delete(of, record_id, current, fingerprint, set(self.new_ids.values()))
            if outcome != "deleted":
                return Result("refused", outcome)
        for of in [found[0]] if found else self.places.objects(self.change.kind):
            self.read_back(of, record_id, None)
        return Result("done", crm_id=record_id)

    def _update(self, rows: Callable[[Columns], tuple[list[Row], Row]]) -> Result:
        if not (record_id := self._crm_id(*self.change.key)):
            raise Refused("only_here")
        for _ in range(_RACES):
            if not (found := self.write.find(self.places.objects(self.change.kind), record_id)):
                raise Refused("gone")
            of, current = found
            self.read_back(of, record_id, current.values)
            columns = self.columns = replace(self.places.columns(of), current=current.values)
            plan, (seen, new) = columns.plan(self.change), rows(columns)
            if not (self.write.attempt and self.write.earlier(current, new)):
                self._check_owner(columns)
                if conflict := self._moved_under_it(columns, plan):
                    return conflict
            outcome = self.write.update(of, record_id, current, seen, new)
            if isinstance(outcome, Conflict):
                return _conflict(columns, plan, outcome, new)
            if outcome:
                self.read_back(of, record_id, self.write.read_again(of, record_id) or current.values | new)
                written = {key: value for key, value in new.items() if key in outcome.before}
                undo = {"old": frozen(outcome.before), "new": frozen(written)} if written else None
                return Result("done", crm_id=record_id, undo=undo)
        raise Unreachable("A record keeps changing in the CRM, so a write to it waits.")

    def _rows(self, waiting: Sequence[Change], columns: Columns) -> tuple[list[Row], Row]:
        """What the asker took the CRM to have, and what it is to have."""
        change, plan = self.change, columns.plan(self.change)
        before, after = change.before or {}, columns.spread(change.after)
        new = {its.key: columns.written(column, its, after[column]) for column, its in plan.items()}
        records = before, *(before | each.new for each in waiting)
        seen = [{its.key: columns.seen(name, its, each) for name, its in plan.items()} for each in records]
        if change.foreign and (its := plan.get("amount")):  # to the cent, whatever the rate is by now
            new[its.key] = columns.unscaled(its, change.foreign.new)
            exact = change.foreign.old, *(each.foreign.new for each in waiting if each.foreign)
            seen = [row | {its.key: columns.unscaled(its, amount)} for row in seen for amount in exact]
        return seen, new

    def _check_own_record(self) -> None:
        owner, scope = self.change.new.get("owner_id"), self.records.scope
        if scope.owners == frozenset() or (owner and not scope.includes(str(owner))):
            raise Refused("not_owner")

    def _check_owner(self, columns: Columns) -> None:
        """By whose the record is in the CRM, which may be newer than the copy."""
        if (record := self.records.get(self.change.key)) is None:
            raise Refused("not_owner")
        for column in _TABLES.keys() & columns.mapped.means.values():
            table, theirs = _TABLES[column], columns.has(column)
            if theirs != self._crm_id(table, record.get(column)) and (theirs or column == "owner_id"):
                with self.store() as store:
                    aliased = "SELECT record_id FROM import_aliases WHERE org = :org AND kind = :kind"
                    ours = store.text(f"{aliased} AND source_id = :id", kind=table, id=theirs)
                record = record | {column: ours or (str(theirs) if theirs else None)}
        if not_theirs(self.records, [replace(self.change, before=record)], "connected"):
            raise Refused("not_owner")

    def _moved_under_it(self, columns: Columns, plan: Mapping[str, Field]) -> Result | None:
        """An amount means something else in another currency, and a close date once the deal has closed."""
        if self.change.kind != "opportunities":
            return None
        change, exchange, before = self.change, self.places.exchange, self.change.before or {}
        if "amount" in plan and before.get("amount") and exchange.ours:
            was = change.foreign.currency if change.foreign else exchange.ours
            if (currency := columns.currency_of(plan["amount"]) or exchange.usual or was) != was:
                return Result("conflict", ours={"currency": was}, theirs={"currency": currency})
        stage, was_closed = str(columns.has("stage") or ""), before.get("status", "open") != "open"
        has_moved = "stage" not in plan and stage not in ("", before.get("stage"))
        if CLOSE_DATE in plan and has_moved and self.places.is_closed(stage) != was_closed:
            return Result("conflict", ours={"stage": before.get("stage")}, theirs={"stage": stage})
        return None

    def _rejected(self, refusal: Rejected) -> Result:
        """The card may be in front of a room, which sees no less than the record's owner does."""
        scope, columns = self.records.scope, self.columns
        if owner := self.change.after.get("owner_id"):
            scope &= replace(scope, owners=frozenset({str(owner)}))
        with self.store() as store:
            records, current = replace(self.records, scope=scope), columns.current if columns else {}
            words = fit_to_show(refusal, store, self.places.connection, records, current)
        if words is None:
            return Result("refused", "withheld")
        ours = columns.mapped.means | columns.mapped.custom if columns else {}
        return Result("refused", "rejected", words, blames=tuple(filter(None, map(ours.get, refusal.fields))))

    def _crm_id(self, table: str, record_id: object) -> str | None:
        if not record_id:
            return None
        made = next((crm_id for key, crm_id in self.new_ids.items() if key == (table, record_id)), None)
        with self.store() as store:
            return made or store.source_id(table, str(record_id))

    def _link(self, column: str, means: str, names: Mapping[str, str]) -> str:
        """Some tables only name a record's owner or customer."""
        ours = str(self.change.new[column])
        if means.endswith("_id"):
            theirs = self._crm_id(_TABLES[column], ours)
        elif person := self.directory.get(ours) if column == "owner_id" else None:
            theirs = person.email if means == "owner_email" else person.name
        else:
            theirs = names.get(column)
        if not theirs:
            raise Refused("no_user" if column == "owner_id" else "no_parent")
        return theirs


def _conflict(columns: Columns, plan: Mapping[str, Field], conflict: Conflict, new: Row) -> Result:
    disputed = {column: its for column, its in plan.items() if its.key in conflict.keys}
    ours, theirs = (
        {column: columns.ours(column, its, row.get(its.key)) for column, its in disputed.items()}
        for row in (new, columns.current)
    )
    return Result("conflict", "may_be_reverted" if conflict.may_be_reverted else "", ours=ours, theirs=theirs)
