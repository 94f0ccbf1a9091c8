"""Brings what was pulled into the copy, by the importer's path and in one transaction with the cursors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime

from filelock import Timeout

from adapters.crms.connector import Row
from agent.abilities.updates.crm_writes import supersede
from agent.abilities.updates.local_changes import kept_through_import
from agent.conversation.proposal import Change
from agent.crm.amendments import Amendments
from agent.crm.importing import ImportReport, load_exports
from agent.crm.importing.currencies import Rates
from agent.crm.importing.feeds import Feed
from agent.crm.importing.store import Store, open_store
from agent.crm.importing.timeline import Export, mark_synced
from bot.home import Home
from bot.refreshing.importing import Request, keep_audit_entry, sole_importer
from bot.refreshing.options import Options
from bot.refreshing.succession import carry_over
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.feeding import Reading
from bot.refreshing.sync.losses import Losses
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.people import admins_addresses, deactivate_leavers, feeds_of, keep_addresses
from bot.refreshing.sync.progress import Progress
from bot.refreshing.sync.pulls import Pull
from bot.refreshing.sync.recent_writes import note_writes
from bot.refreshing.sync.report import SyncReport, Tally

_NO_OPTIONS = Options()


@contextmanager
def writing(home: Home, seconds: float = -1) -> Iterator[Store]:
    with (
        sole_importer(home, seconds),
        open_store(home.built_in, home.real_org) as store,
        store.transaction(keep=True),
    ):
        yield store


def take_in(
    home: Home,
    connection: Connection,
    found: Mapping[str, Mapping[str, Row | None]],
    seconds: float,
    changes: Sequence[Change] = (),
) -> bool:
    """Records that were just written and read, by object and id. None is one that was deleted.

    False if the copy was busy for longer than `seconds`. The next pull then brings them.
    """
    now = home.clock().astimezone(home.settings.time_zone)
    try:
        with writing(home, seconds) as store, ExitStack() as spools:
            reading = Reading(Connection.kept_in(store) or connection, home.settings.time_zone, spools)
            if reading.connection.account != connection.account:  # another was connected meanwhile
                return True
            pulls = [
                Pull(reading, *each, {}) for each in reading.connection.objects() if each[0].key in found
            ]
            for pull in pulls:
                rows = found[pull.of.key]
                pull.take([row for row in rows.values() if row], {it: None for it in rows if not rows[it]})
            progress = Progress.kept_in(store) or Progress(now, now.date(), now, now, now)
            report = SyncReport(connection.crm, connection.title, now)
            supersede(store, changes, now.date())
            load(home, reading, pulls, progress, Losses(store, pulls, now), report)
            note_writes(store, found, now)
            mark_fresh(store, reading.connection, progress)
    except Timeout:
        return False
    return True


def load(
    home: Home,
    reading: Reading,
    pulls: Sequence[Pull],
    progress: Progress,
    losses: Losses,
    report: SyncReport,
    options: Options = _NO_OPTIONS,
) -> None:
    store, now, connection = losses.store, losses.now, reading.connection
    feeds: list[tuple[Pull, Feed]] = [(pull, pull.feeder.feed) for pull in pulls if pull.feeder.feed.rows]
    feeds += ((pull, feed) for pull in pulls if pull.people for feed in feeds_of(reading, pull, progress))
    exports = [Export(feed, pull.of.key, now, None, losses.is_first_load) for pull, feed in feeds]
    imported = ImportReport()

    @contextmanager
    def around(store: Store, imported: ImportReport) -> Iterator[None]:
        with kept_through_import(store, imported):
            yield
            losses.apply()

    stored = store.text("SELECT currency FROM organisations WHERE org = :org")
    currency = options.currency or stored or connection.schema.currency
    theirs = _new_rates(store, connection, currency and currency.upper(), now)
    Rates(store, theirs).save(now.date().isoformat(), ImportReport())
    amended = Amendments(home.state).of(store.org)
    addresses = admins_addresses(store, amended)
    load_exports(
        store,
        exports,
        imported,
        now=now,
        currency=currency,
        rates=options.rates,
        amended=amended,
        around=around,
    )
    report.warnings += keep_addresses(store, addresses)
    carry_over(home.state, store.org, imported, now)
    for pull in (each for each in pulls if each.mapped.kind == "people"):
        report.notes += deactivate_leavers(home, store, pull, losses.leavers(pull), progress)
    # An entry for every sync would drown the log. Restoring a backup needs those that join two people.
    if reading.asks or losses.force or imported.merged:
        imported.retired = losses.by_kind()
        keep_audit_entry(store, now, Request(store.org, (), options, f"sync {connection.crm}"), imported)
    for pull in pulls:
        sheets = [
            each for each in imported.sheets if (each.name, each.kind) == (pull.of.label, pull.mapped.kind)
        ]
        added, updated = sum(each.added for each in sheets), sum(each.updated for each in sheets)
        report.objects.append(
            Tally(pull.of.label, pull.mapped.kind, len(pull.ids), added, updated, losses.removed[pull.of.key])
        )
    every_feed = {feed for _, feed in feeds} | {pull.feeder.feed for pull in pulls}
    odd = sorted(each for feed in every_feed for each in feed.layout.sheet.excused or ())
    report.warnings += (*odd, *[say("options_go_with", crm=connection.crm)] * any(" --" in it for it in odd))
    report.notes += (*imported.notes, *losses.notes)
    report.sheets = imported.sheets


def mark_fresh(store: Store, connection: Connection, progress: Progress) -> None:
    kinds = {mapped.kind for _, mapped in connection.objects()}
    mark_synced(store, kinds, progress.since, progress.connected_at, progress.synced_at)


def _new_rates(store: Store, connection: Connection, ours: str | None, now: datetime) -> dict[str, float]:
    """The CRM's, in the copy's currency, where they are not those in force."""
    schema, known = connection.schema, Rates(store, {})
    theirs = {**schema.rates, **({schema.currency: 1.0} if schema.currency else {})}
    if not (unit := theirs.get(ours or "")):
        return {}
    rates = {code: rate / unit for code, rate in theirs.items() if code != ours and rate > 0}
    return {code: rate for code, rate in rates.items() if known.on(code, now.date().isoformat()) != rate}
