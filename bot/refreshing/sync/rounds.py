"""One sync: fetch what has changed, then write it."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from datetime import timedelta

from adapters.crms.connector import Connector
from adapters.crms.wire import SchemaChanged
from agent.core.errors import CrmUnavailable
from agent.crm.importing.past_values import PastValues
from agent.crm.importing.report import OnProgress
from agent.crm.importing.store import Store, open_store
from bot.home import Home
from bot.refreshing.options import Options
from bot.refreshing.sync import schema_changes
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.definitions import define
from bot.refreshing.sync.feeding import Reading
from bot.refreshing.sync.intake import load, mark_fresh, writing
from bot.refreshing.sync.losses import Losses
from bot.refreshing.sync.mapping import map_again
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.progress import Bookmark, Progress
from bot.refreshing.sync.pulls import Pull
from bot.refreshing.sync.recent_writes import keep_writes, recent_writes
from bot.refreshing.sync.report import SyncReport, Tally

_SCHEMA_TRIES = 3
_SCHEMA_KEPT = timedelta(hours=1)


@dataclass(frozen=True)
class Plan:
    is_whole: bool = False
    by_hand: bool = False
    options: Options = field(default_factory=Options)
    chosen: Connection | None = None  # by `connect`, whose admin is there to be asked
    notes: Sequence[str] = ()  # on that choice
    progress: OnProgress = lambda progress: None


class Round:
    def __init__(self, home: Home, connector: Connector, plan: Plan) -> None:
        self._home, self._connector, self._plan = home, connector, plan
        self._began = began = home.clock().astimezone(home.settings.time_zone)
        with open_store(home.built_in, home.real_org) as store:
            self._progress = Progress.kept_in(store) or Progress(began, began.date(), began, began, began)
            self._before, self._writes = Connection.kept_in(store), recent_writes(store)
        connection = plan.chosen or self._before
        assert connection is not None
        self._connection = connection
        self._is_first = not self._before or self._before.account != connection.account
        self._notes, self._is_schema_fresh = list(plan.notes), bool(plan.chosen)

    def run(self) -> SyncReport:
        if self._plan.is_whole and not self._is_schema_fresh:
            self._ask_for_schema()
        for tries_left in reversed(range(_SCHEMA_TRIES)):
            with ExitStack() as spools:
                reading = self._reading(spools)
                past = spools.enter_context(closing(PastValues(reading.zone)))
                try:
                    pulls = self._fetch(reading, past)
                except SchemaChanged:
                    if not tries_left:
                        raise
                    self._ask_for_schema()
                    continue
                if not (self._is_schema_due(pulls) and self._ask_for_schema()):
                    with writing(self._home) as store:
                        return self._write(store, reading, pulls, past)
        raise AssertionError("A schema that has been asked for is not due again.")

    def _reading(self, spools: ExitStack) -> Reading:
        zone, options = self._home.settings.time_zone, self._plan.options
        reading = Reading(self._connection, zone, spools, self._plan.progress)
        if self._plan.chosen:
            return replace(reading, asks=True, stages=options.stages, renamed=options.renamed)
        return reading

    def _ask_for_schema(self) -> bool:
        """Whether it has changed."""
        before, self._notes = self._connection, list(self._plan.notes)
        self._connection = map_again(before, self._connector.fields(), self._notes)
        self._is_schema_fresh = True
        return self._connection.as_json() != before.as_json()

    def _is_schema_due(self, pulls: Sequence[Pull]) -> bool:
        """It costs requests, so any two of these make it worth asking for."""
        is_old = not timedelta() <= self._began - self._progress.schema_at < _SCHEMA_KEPT
        reasons = (is_old, self._plan.by_hand, not all(pull.is_quiet for pull in pulls))
        return sum(reasons) > 1 and not self._is_schema_fresh

    def _fetch(self, reading: Reading, past: PastValues) -> list[Pull]:
        connection, pulls = self._connection, []
        bookmarks = {} if self._plan.is_whole else dict(self._progress.bookmarks)
        for key in schema_changes.to_read_whole(self._before, connection) if self._before else ():
            bookmarks.pop(key, None)
        for of, mapped in connection.objects():
            pulls.append(Pull(reading, of, mapped, self._writes.get(of.key, {})))
            pulls[-1].fetch(self._connector, connection.schema, bookmarks.get(of.key, Bookmark()), past)
        return pulls

    def _write(self, store: Store, reading: Reading, pulls: list[Pull], past: PastValues) -> SyncReport:
        home, progress, connection = self._home, self._progress, self._connection
        if (kept := Progress.kept_in(store)) and kept.syncs != progress.syncs:
            raise CrmUnavailable(say("overtaken"))
        now = home.clock().astimezone(reading.zone)
        report = SyncReport(connection.crm, connection.title, self._began, self._plan.is_whole)
        if self._is_schema_fresh:
            if self._before and not self._is_first:
                report.notes += schema_changes.described(self._before, connection)
            report.warnings += (*connection.schema.notes, *self._notes)
            define(store, connection).keep_in(store)
            progress.schema_at = self._began
        writes = recent_writes(store)
        keep_writes(store, {it.of.key: it.yield_to(writes.get(it.of.key, {}), now) for it in pulls})
        busy = [pull for pull in pulls if not pull.is_quiet]
        losses = Losses(store, busy, now, force=self._plan.options.force, is_first_load=self._is_first)
        if busy or self._is_schema_fresh:
            load(home, reading, busy, progress, losses, report, self._plan.options)
        if self._plan.chosen and self._before:
            losses.drop_unread(self._before, connection)
        if deals := [pull for pull in busy if pull.mapped.kind == "opportunities"]:
            past.write(store, set().union(*(pull.ids for pull in deals)))
            progress.since = min(progress.since, past.first_day() or progress.since)
        self._advance(pulls, losses, report)
        progress.keep_in(store)
        mark_fresh(store, connection, progress)
        return report

    def _advance(self, pulls: list[Pull], losses: Losses, report: SyncReport) -> None:
        """An object whose reply lacked too much stays where it was. If it is deals, the copy ages."""
        progress, is_fresh = self._progress, True
        before, progress.bookmarks = progress.bookmarks, {}
        for pull in pulls:
            if pull.is_quiet:
                report.objects.append(Tally(pull.of.label, pull.mapped.kind))
            key, has_deals = pull.of.key, pull.mapped.kind == "opportunities"
            earlier = before.get(key, Bookmark())
            if key in losses.held:
                bookmark = Bookmark(earlier.cursor, lacking=losses.held[key])
            elif (
                has_deals and pull.is_whole and not pull.ids
            ):  # a cursor would hide them if they come into sight
                bookmark = Bookmark()
            else:
                lacking = None if pull.is_whole else earlier.lacking
                bookmark = Bookmark(pull.cursor or earlier.cursor, pull.digests or {}, lacking)
            progress.bookmarks[key] = bookmark
            if bookmark.lacking:
                count, total = bookmark.lacking
                report.held.append(
                    say("held", crm=report.title, name=pull.of.label, count=count, before=total)
                )
                is_fresh &= not has_deals
        progress.syncs += 1
        report.synced_at = progress.synced_at = self._began if is_fresh else progress.synced_at
        progress.whole_at = self._began if self._plan.is_whole else progress.whole_at
