"""A connection's lag, last error and waiting writes, for `doctor` and the console."""

from contextlib import suppress
from datetime import timedelta
from typing import Literal

from sqlalchemy import select

from adapters.crms.connector import Connector
from adapters.crms.wire import CrmError, SchemaChanged
from agent.core.errors import InputRefused
from agent.core.rows import fetch
from agent.crm.importing.messages import in_language
from agent.crm.schema import synced_ids
from agent.text.language import Language
from bot.home import DEMO_ORG, Home
from bot.refreshing.sync.connection import Connection, confirm_account, reach
from bot.refreshing.sync.crms import CRMS
from bot.refreshing.sync.health import WHOLE_EVERY
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.pushing import last_write_error, waiting_writes
from bot.refreshing.sync.run import standing
from bot.refreshing.sync.settings import SyncSettings
from bot.settings.findings import Finding

Verdict = Literal["ok", "warn", "FAIL"]

_GRACE = timedelta(minutes=10)


def findings(home: Home, language: Language = "en", *, tries: bool = False) -> list[Finding]:
    """The first says how things stand. They cost no request unless it `tries` the credentials."""
    if home.real_org == DEMO_ORG or home.is_live(home.real_org):
        return []
    given = home.settings.section(SyncSettings)
    connection, progress, health = standing(home)
    if not (connection and progress):
        ready = [name for name, crm in CRMS.items() if getattr(given, crm.needs[0])]
        said = say("not_connected", names="|".join(ready or CRMS))
        return [Finding("warn" if ready else "off", "sync", in_language(said, language))]
    lag = max(home.clock() - progress.synced_at, timedelta())
    facts = {"crm": connection.title, "lag": _in_words(lag), "waiting": waiting_writes(home)}
    found: list[tuple[Verdict, object]] = [("ok", say("status.summary", **facts))]
    try:
        with reach(home, connection) as connector:
            if tries:
                confirm_account(connection, connector)
                _read_a_deal(home, connection, connector)
    except (InputRefused, CrmError) as error:
        if not (health.failure and health.failure.reason_in(language) == in_language(error, language)):
            found.append(("FAIL", error))
    if health.failure and health.failing_since:
        since = f"{health.failing_since.astimezone(home.settings.time_zone):%Y-%m-%d %H:%M}"
        found.append(("FAIL", say("status.failing", since=since, reason=health.failure.reason_in(language))))
    elif lag > health.pause(given.sync_minutes or CRMS[connection.crm].minutes, given.sync_share) + _GRACE:
        found.append(("warn", say("status.idle")))
    if lag < WHOLE_EVERY < home.clock() - progress.whole_at - WHOLE_EVERY:
        found.append(("warn", say("status.no_whole", day=progress.whole_at.date())))
    if error_text := last_write_error(home):
        found.append(("warn", say("status.write_error", reason=error_text)))
    if allowance := health.allowance:
        figures = {"spent": health.spent, "share": given.sync_share, **vars(allowance)}
        found.append(
            ("warn", say("status.short", **figures))
            if health.is_short
            else ("ok", say("status.allowance", **figures))
        )
    found += (("warn", each) for each in health.warnings)
    return [Finding(verdict, "sync", in_language(said, language)) for verdict, said in found]


def _read_a_deal(home: Home, connection: Connection, connector: Connector) -> None:
    of, _ = connection.objects("opportunities")[0]
    any_deal = select(synced_ids.c.id).filter_by(org=home.real_org, object=of.key).limit(1)
    for (deal,) in fetch(home.built_in, any_deal):
        with suppress(SchemaChanged):  # which the next sync follows
            connector.read(connection.schema, of, deal)


def _in_words(lag: timedelta) -> str:
    minutes = lag // timedelta(minutes=1)
    return say("status.minutes", count=minutes) if minutes < 120 else say("status.hours", count=minutes // 60)
