"""The job in `serve`, its pace, and what it tells."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from types import SimpleNamespace

import pytest

from adapters.crms.wire import Allowance, AllowanceSpent, Unreachable
from agent.core.errors import InputRefused
from bot.evaluation.companies import _scratch_settings
from bot.refreshing.child_process import Failure
from bot.refreshing.options import Options
from bot.refreshing.sync import job, run
from bot.refreshing.sync.health import Health
from bot.refreshing.sync.settings import SyncSettings
from bot.refreshing.sync.status import findings
from bot.settings import Settings
from bot.turn.chats import Chats
from tests.standins.hubspot import HubSpotStandIn
from tests.syncing import START, seed

MINUTE = timedelta(minutes=1)
only_salesforce = pytest.mark.parametrize("crm_name", ["salesforce"])


def syncer_of(home):
    return job.Syncer(home, Chats(home.records, [], home.directory, None))


async def test_the_job_waits_for_a_connection_and_then_syncs_every_few_minutes(site):
    syncer = syncer_of(site.home)
    await syncer.tick()
    assert not site.crm.requests
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, amount=3)
    requests = len(site.crm.requests)
    await syncer.tick()
    assert len(site.crm.requests) == requests
    site.wait(minutes=4)
    with run.only_sync(site.home):  # as another process would
        await syncer.tick()
    assert len(site.crm.requests) == requests
    await asyncio.gather(syncer.tick(), syncer.tick())
    assert (site.amounts()["Acme rollout"], site.refreshed_at) == (3, site.now)


@only_salesforce
async def test_once_a_day_another_process_reads_everything(site):
    site.connect()
    site.crm.rename_field("opportunities", "Lead Source", "Origin")
    site.wait(days=1)
    await syncer_of(site.home).tick()
    assert run.standing(site.home)[1].whole_at == site.now
    assert "origin" in [each.name for each in site.home.crm.fields("opportunities")]


@pytest.mark.parametrize(("limit", "cost"), [(15_000, 12), (15_000, 40), (250_000, 9)])
def test_a_days_syncs_keep_within_their_share(limit, cost):
    midnight, health, times = START.replace(hour=0), Health(usual=12), []
    for now in (midnight + MINUTE * step / 2 for step in range(2880)):
        if health.is_due(now, 2, 20):
            health = health.having_spent(now, cost, Allowance(limit, 0)).after(now, None)
            times.append(now)
    assert limit / 5 + cost >= health.spent >= min(limit / 5 * 0.9, 720 * cost)
    if cost <= 12:
        assert max(later - earlier for earlier, later in pairwise(times)) <= 7 * MINUTE


def test_it_backs_off_while_it_fails_and_while_the_allowance_is_short():
    health, pauses = Health(), []
    for _ in range(6):
        health = health.after(START, Failure("unreachable", "Down."))
        pauses.append(health.pause(2, 20) // MINUTE)
    assert pauses == [2, 4, 8, 16, 30, 30]
    health = health.after(START, None)
    assert health.pause(2, 20) == 2 * MINUTE
    assert replace(health, allowance=Allowance(100_000, 95_000)).pause(2, 20) == 30 * MINUTE


@only_salesforce
def test_a_whole_read_that_fails_leaves_the_small_syncs_to_go_on(site):
    site.connect()
    site.crm.fail("error", times=5)
    with pytest.raises(Unreachable):
        site.sync(minutes=24 * 60)
    assert [site.sync(minutes=25).is_whole for _ in range(4)] == [False, False, True, False]


async def test_an_admin_hears_once_when_it_keeps_failing(office):
    with HubSpotStandIn(clock=lambda: office.home.clock()) as crm:
        await office.start(**crm.env)
        for person in office.ada, office.mia:
            await office.ask(person, "help")
        seed(crm)
        await asyncio.to_thread(run.connect, office.home, "hubspot", Options(force=True))
        syncer = job.Syncer(office.home, office.services.chats)

        async def news(ticks):
            before = len(office.direct_messages(office.ada))
            for _ in range(ticks):
                office.skew += 31 * MINUTE
                await syncer.tick()
            return [each.text for each in office.direct_messages(office.ada)[before:]]

        for _ in range(2):
            crm.fail("denied", times=1000)
            assert await news(2) == []
            [notice] = await news(4)
            assert "HubSpot" in notice and "salescoach sync" in notice
            crm.recover()
            assert await news(1) == []
        assert len(office.direct_messages(office.mia)) == 1


@only_salesforce
def test_health_shows_the_lag_the_last_error_and_the_waiting_writes(site):
    assert [each.verdict for each in findings(site.home)] == ["warn"]
    site.connect()
    site.wait(minutes=45)
    summary, idle, *_ = findings(site.home)
    assert summary.detail == "Salesforce was last read 45 min ago. Writes waiting: 0."
    assert (idle.verdict, "salescoach serve" in idle.detail) == ("warn", True)
    site.crm.fail("spent", times=9)
    with pytest.raises(AllowanceSpent) as failure:
        site.sync()
    failing = findings(site.home)[1]
    assert (failing.verdict, failing.detail) == ("FAIL", f"Failing since 2026-03-16 06:48: {failure.value}")


def test_doctor_tries_the_credentials(site):
    site.connect()
    assert "FAIL" not in [each.verdict for each in findings(site.home, tries=True)]
    site.crm.fail("expired", times=9)
    assert "FAIL" not in [each.verdict for each in findings(site.home)]
    assert "FAIL" in [each.verdict for each in findings(site.home, tries=True)]


@only_salesforce
def test_settings_that_lead_to_another_org_are_refused(site):
    site.connect()
    requests = len(site.crm.requests)
    with pytest.raises(InputRefused, match="another Salesforce"):
        run.sync(site.home_with(SALESFORCE_URL=site.crm.url.replace("127.0.0.1", "localhost")))
    assert len(site.crm.requests) == requests


def test_neither_another_organisation_nor_an_evaluation_nor_the_demo_reaches_the_crm(site, tmp_path):
    leading = ("salesforce_url", "salesforce_client_secret", "hubspot_token", "feishu_base_url")
    inheriting = Settings.of({}, site.crm.env)
    evaluating = _scratch_settings(site.home.settings, SimpleNamespace(demo=None), tmp_path)
    for settings in inheriting, evaluating:
        assert not any(getattr(settings.section(SyncSettings), each) for each in leading)
    with pytest.raises(InputRefused, match="made-up"):
        run.connect(site.home_with(SALESCOACH_ORG="demo"), site.name)


@pytest.mark.parametrize("name", ["SALESFORCE_URL", "HUBSPOT_API_URL", "FEISHU_BASE_URL"])
@pytest.mark.parametrize(
    "url", ["http://crm.example", "http://127.0.0.1.example", "crm.example", "https://", "http://["]
)
def test_an_address_is_https_or_on_loopback(name, url):
    with pytest.raises(InputRefused, match=f"{name}.*https://"):
        Settings.of({name: url}).section(SyncSettings)
