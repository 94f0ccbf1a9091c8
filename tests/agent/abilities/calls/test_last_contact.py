"""A deal's last activity ends a silence and is no call. Nor is a meeting or a visit."""

from datetime import date, datetime

import pytest

from agent.abilities.market.competitors import Competitors
from agent.crm import schema
from agent.crm.importing import import_files
from agent.risk.assessment import assess
from agent.risk.settings import RiskSettings
from agent.risk.words import Wording
from tests import company


def export(floor, active, header="Last Activity"):
    """Of a made-up customer, last called on 1 March, whose deal is overdue."""
    (deals := floor.folder / "deals.csv").write_text(
        "Opportunity ID,Opportunity Name,Account Name,Opportunity Owner,Stage,Amount,Close Date,"
        f"Created Date,{header}\n"
        f"z1,Zephyr pilot,Zephyr Mills,Ann Archer,Proposal,9000,2025-05-01,2025-02-25,{active}\n",
        "utf-8",
    )
    (calls := floor.folder / "activities.csv").write_text(
        "Activity ID,Subject,Activity Type,Date,Assigned,Account Name,Call Duration\n"
        "a1,Intro,Call,2025-03-01,Ann Archer,Zephyr Mills,30\n",
        "utf-8",
    )
    return import_files(floor.home.built_in, "default", [deals, calls], now=floor.home.clock())


def risk(floor, day=company.TODAY):
    customers = assess(floor.home.crm, floor.asker().scope, day, RiskSettings()).customers
    return next(each for each in customers if each.name == "Zephyr Mills")


def silence(floor, day=company.TODAY):
    return [Wording("en").reason(each) for each in risk(floor, day).reasons if each.signal == "gone_quiet"]


@pytest.mark.parametrize("header", ["Last Activity", "Last Activity Date", "最近跟进时间"])
async def test_a_later_activity_is_the_last_contact_and_no_call(floor, header):
    export(floor, "2025-06-17", header)
    for question in ("When did I last contact Zephyr Mills?", "Zephyr Mills上次联系是什么时候"):
        text = (await floor.ask(question)).text
        assert text.index("2025-06-17") < text.index("2025-03-01")
        assert "2025-06-17" not in (await floor.ask(question, "bob")).text
    brief = await floor.ask("Prepare me for my meeting with Zephyr Mills")
    assert dict(brief.summary.facts)["Last contact"] == "2025-06-17"
    assert "**1 call**" in (await floor.ask("How many calls with Zephyr Mills?")).text


@pytest.mark.parametrize("active", ["2025-02-01", "2025-03-01", "2025-07-01", "Never", ""])
async def test_an_earlier_future_or_unreadable_activity_changes_nothing(floor, active):
    export(floor, active)
    assert "activity" not in (await floor.ask("When did I last contact Zephyr Mills?")).text
    assert risk(floor).last_contact == date(2025, 3, 1)
    assert silence(floor) == ["Zephyr pilot: no call for 109 days, since 2025-03-01."]


def test_silence_counts_from_the_last_activity_known_on_the_day(floor):
    export(floor, "2025-06-17")
    assert not silence(floor)
    assert "since 2025-03-01" in silence(floor, date(2025, 6, 16))[0]
    export(floor, "2025-04-01")
    assert silence(floor) == ["Zephyr pilot: no activity for 78 days, since 2025-04-01."]


async def test_a_customer_with_activity_in_the_period_is_not_listed_as_not_followed_up(floor):
    async def is_listed():
        answer = await floor.ask("Which at-risk customers have I not followed up this year?")
        return "Zephyr" in repr(answer.listings[0].result.rows)

    for active, listed in (("2024-12-01", True), ("2025-04-01", False), ("2025-07-01", True)):
        export(floor, active)
        with floor.home.built_in.begin() as connection:
            connection.execute(schema.conversations.update().values(started_at=datetime(2024, 11, 1)))  # noqa: DTZ001
        assert risk(floor).level != "low"
        assert await is_listed() == listed


@pytest.mark.parametrize(("channel", "noun"), [("meeting", "会面"), ("visit", "拜访")])
async def test_a_meeting_or_a_visit_is_never_called_a_call(floor, channel, noun):
    floor.add()
    with floor.home.built_in.begin() as connection:
        connection.execute(schema.conversations.update().values(channel=channel))
    held = {"id": "m", "owner_id": "ann", "customer_id": "c1", "channel": channel, "summary": "Budget again."}
    floor.insert(schema.conversations, held | {"started_at": datetime.fromisoformat("2025-06-18 09:00")})
    for question, right, wrong in (
        ("How did my last call go?", channel, "call"),
        ("Prepare me for my meeting with Acme Freight", f"last {channel}", "call"),
        ("Which calls mention budget?", f"2 {channel}s", "call"),
        ("我上次通话怎么样？", noun, "通话"),
    ):
        answer = await floor.ask(question)
        said = " ".join((answer.text, *answer.notes, *(each.source for each in answer.citations)))
        said = said.lower().replace("salescoach calls", "")
        assert right in said
        assert wrong not in said


async def test_a_contact_is_not_taken_for_the_company(floor):
    floor.insert(schema.contacts, {"id": "sam", "customer_id": "c1", "name": "Sam Hill"})
    answer = await floor.ask("Prepare me for my meeting with Sam")
    assert "I took “Sam” to mean Sam Hill, a contact at Acme Freight." in answer.notes


def test_a_competitor_column_is_said_to_be_lost_only_until_an_import_brings_it(floor):
    assert not Competitors(floor.home.crm, floor.asker()).not_kept()
    with floor.home.built_in.begin() as connection:
        dropped = {"org": floor.home.org, "kind": "opportunities", "header": "竞争对手"}
        connection.execute(schema.left_out_columns.insert(), dropped)
    assert "“竞争对手” column was not kept" in Competitors(floor.home.crm, floor.asker()).not_kept()
    export(floor, "Aerovane; Closely", "竞争对手")
    competitors = Competitors(floor.home.crm, floor.asker())
    assert (competitors.not_kept(), competitors.find("closely")) == ("", "Closely")
