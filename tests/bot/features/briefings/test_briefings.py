"""Briefings from the subscription to the chat, on both platforms."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import update

from adapters.chat.plain_text import plain_text
from agent.core.errors import CrmUnavailable
from agent.crm import schema
from agent.crm.reader import Crm
from bot.app.startup import open_scheduler
from bot.features.briefings.cards import present
from bot.inbox.outbox import SqlOutbox
from scheduler.delivery.runs import Runs
from scheduler.subscriptions.store import Subscriptions
from tests.command_line import CommandLine
from tests.serving import serving

BERLIN = ZoneInfo("Europe/Berlin")
SUBSCRIBE = "brief this channel at 8:30 on weekdays Europe/Berlin"
LATE, IN_TIME = date(2025, 1, 10), date(2030, 1, 1)


def morning(day, hour=8, minute=30, month=6):
    return datetime(2025, month, day, hour, minute, 5, tzinfo=BERLIN)


class Mornings:
    """Moves the bot's clock and ticks the scheduler. Ann's and Cat's deals are late; Bob's is not."""

    def __init__(self, office):
        self.office = office
        self.stack = AsyncExitStack()
        self.change(opened_on=None, expected_close_on=IN_TIME)
        for deal in ("d2", "d3", "d7"):
            self.change(deal, expected_close_on=LATE)

    def change(self, deal=None, **values):
        changing = update(schema.opportunities).values(values)
        with self.office.home.built_in.begin() as connection:
            connection.execute(changing.filter_by(id=deal) if deal else changing)

    async def start(self, **options):
        await self.stack.aclose()
        await self.office.start(**options)
        self.scheduler = await self.another_scheduler()

    async def another_scheduler(self):
        return await self.stack.enter_async_context(open_scheduler(self.office.services))

    def set_clock(self, moment):
        self.office.skew = moment - datetime.now(UTC)

    async def subscribe(self, words=SUBSCRIBE, person="mia", at=None):
        office = self.office
        self.set_clock(at or morning(17, hour=18))
        self.room = office.chat.add_room(office.mia, office.max, office.ann, office.bob, office.cat)
        [reply] = await office.ask(getattr(office, person), words, self.room)
        return reply

    async def tick(self, moment, chat=None):
        """Returns the new messages in the subscribed room, or in `chat`."""
        self.set_clock(moment)
        before = len(self.office.chat.messages(chat or self.room))
        await self.scheduler.tick()
        return self.office.chat.messages(chat or self.room)[before:]

    def briefings(self):
        return self.under(None)

    def under(self, root):
        public = (each for each in self.office.chat.messages(self.room) if not each.only_for)
        return [each for each in public if each.thread == (root and root.id)]


@pytest.fixture
async def mornings(office):
    mornings = Mornings(office)
    await mornings.start()
    yield mornings
    await mornings.stack.aclose()


@pytest.mark.quick
async def test_a_channel_gets_its_teams_briefing_at_its_time_and_once(mornings):
    confirmation = await mornings.subscribe()
    assert "08:30 (Europe/Berlin), Monday to Friday" in confirmation.text
    assert "anyone who joins later" in confirmation.text
    assert await mornings.tick(morning(18, minute=29)) == []

    [briefing] = await mornings.tick(morning(18))
    for expected in (
        "East · at risk · Wed 18 Jun",
        "$14,400",
        "1. Acme Foods",
        "Ann Archer",
        "2025-01-10",
        "Next:",
    ):
        assert expected in briefing.text
    assert "Data as of" in briefing.text
    assert "Cobalt" not in briefing.everything
    assert (briefing.buttons, briefing.pings) == (["Why", "Draft follow-up", "Snooze"] * 2, [])
    assert await mornings.tick(morning(18, minute=31)) == []
    assert await mornings.tick(morning(21)) == []  # a Saturday


async def test_later_briefings_say_what_changed_and_a_quiet_day_gets_one_line(mornings):
    await mornings.subscribe()
    await mornings.tick(morning(18))
    [quiet] = await mornings.tick(morning(19))
    assert "Nothing new since Wed 18 Jun" in quiet.text
    assert "\n" not in quiet.text

    mornings.change("d5", expected_close_on=LATE)
    mornings.change("d2", expected_close_on=IN_TIME)
    mornings.change("d3", status="lost", closed_on=date(2025, 6, 19))
    [news] = await mornings.tick(morning(20))
    for line in ("New: Bluefin Labs", "Recovered: Acme Freight", "Deal closed or dead: Acme Foods"):
        assert line in news.text

    mornings.change("d5", opened_on=date(2025, 3, 1))
    [news] = await mornings.tick(morning(23))
    assert "Worse: Bluefin Labs" in news.text


@pytest.mark.parametrize(("month", "day"), [(3, 29), (10, 25)], ids=["spring", "autumn"])
async def test_a_change_of_the_clocks_neither_loses_nor_repeats_a_briefing(mornings, month, day):
    start = morning(day, hour=0, month=month).astimezone(UTC)
    await mornings.subscribe("brief this channel at 2:30 every day Europe/Berlin", at=start)
    sent = []
    for step in range(3 * 48 - 4):
        now = start + timedelta(minutes=30 * step)
        sent += [f"{now.astimezone(BERLIN):%d %H:%M}"] * len(await mornings.tick(now))
    assert sent == [f"{day} 02:30", f"{day + 1} {'03:30' if month == 3 else '02:30'}", f"{day + 2} 02:30"]


@pytest.mark.parametrize("record", [(SqlOutbox, "record"), (Runs, "mark_sent")], ids=["outbox", "run"])
@pytest.mark.quick
async def test_a_death_between_posting_and_recording_does_not_repeat_it(mornings, monkeypatch, record):
    def die(*_, **__):
        raise asyncio.CancelledError

    await mornings.subscribe()
    with monkeypatch.context() as patch:
        patch.setattr(*record, die)
        assert len(await mornings.tick(morning(18))) == 1
    await mornings.start()
    assert await mornings.tick(morning(18, minute=40)) == []
    [next_day] = await mornings.tick(morning(19))
    assert "Nothing new since Wed 18 Jun" in next_day.text


@pytest.mark.parametrize("fault", ["rate", "server", "lost", "rich"])
async def test_a_platform_fault_still_ends_in_one_briefing(mornings, office, fault):
    await mornings.subscribe()
    office.chat.fail(fault)
    for minute in (30, 31, 32):
        await mornings.tick(morning(18, minute=minute))
    [briefing] = mornings.briefings()
    assert "Acme Foods" in briefing.text
    assert office.private(office.mia) == ""


async def test_two_schedulers_at_once_send_one(mornings, office):
    await mornings.subscribe()
    other = await mornings.another_scheduler()
    for day in (18, 19, 20):
        office.chat.fail("rate")
        mornings.set_clock(morning(day))
        await asyncio.gather(*(each.tick() for each in (mornings.scheduler, other) * 2))
    assert len(mornings.briefings()) == 3


async def test_a_run_missed_while_down_is_sent_only_that_morning(mornings):
    await mornings.subscribe()
    assert len(await mornings.tick(morning(19, hour=11))) == 1  # and not the 18th's as well
    assert await mornings.tick(morning(20, hour=14)) == []


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        ("removed", "may have been removed"),
        ("guest", "guests or another company"),
        ("demoted", "no longer has access"),
        ("unbound", "no longer bound"),
    ],
)
async def test_the_room_is_checked_at_each_delivery_and_the_subscriber_told_once(
    mornings, office, mishap, reason
):
    await mornings.subscribe()
    await office.ask(office.cat, "brief me at 8:30 Europe/Berlin")
    if mishap == "removed":
        office.chat.remove_bot(mornings.room)
    elif mishap == "guest":
        await office.chat.join(office.chat.add_user("Gus Guest", kind="guest"), mornings.room)
    elif mishap == "demoted":
        office.amend("mia", "set_role", "rep")
    else:
        await office.ask(office.mia, "unbind", mornings.room)

    for moment in (morning(18), morning(18, minute=45), morning(19)):
        assert await mornings.tick(moment) == []
    [notice] = office.direct_messages(office.mia)
    assert reason in notice.text
    assert len(office.direct_messages(office.cat)) == 3  # her confirmation, and both days' briefings
    office.chat.refusals.clear()  # those for the bot that was removed


async def test_a_platform_that_is_down_all_morning_is_reported_afterwards(mornings, office):
    await mornings.subscribe()
    office.chat.fail("server")
    for moment in (morning(18), morning(18, hour=13), morning(18, hour=14)):
        assert await mornings.tick(moment) == []
    [notice] = office.direct_messages(office.mia)
    assert "all morning" in notice.text
    assert len(await mornings.tick(morning(19))) == 1


async def test_a_renamed_team_is_reported_and_an_admin_in_the_team_is_no_obstacle(mornings, office):
    await mornings.subscribe()
    office.amend("ada", "set_team", "East")
    assert len(await mornings.tick(morning(18))) == 1
    for person in ("ada", "mia", "ann", "bob"):
        office.amend(person, "set_team", "Orient")
    assert await mornings.tick(morning(19)) == []
    assert "no longer a team of that name" in office.private(office.mia)
    await office.ask(office.mia, "brief this channel", mornings.room)
    [briefing] = await mornings.tick(morning(20))
    assert "Orient" in briefing.text


async def test_a_crm_that_is_down_never_reads_as_no_risk(mornings, office, monkeypatch):
    def down(*_, **__):
        raise CrmUnavailable("down")

    await mornings.subscribe()
    with monkeypatch.context() as patch:
        patch.setattr(Crm, "read", down)
        assert await mornings.tick(morning(18)) + await mornings.tick(morning(18, minute=31)) == []
    [notice] = office.direct_messages(office.mia)
    assert "CRM could not be read" in notice.text
    [briefing] = await mornings.tick(morning(18, hour=10))
    assert "Acme Foods" in briefing.text


async def test_with_no_data_for_any_signal_it_says_that_it_could_not_check(mornings):
    mornings.change(expected_close_on=None)
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    assert "couldn't check" in briefing.text


@pytest.mark.parametrize(
    ("person", "words", "refusal"),
    [
        ("ann", SUBSCRIBE, "Only that team's manager or an admin"),
        ("max", "brief this channel for East at 8:30", "Only that team's manager or an admin"),
        ("mia", "brief this channel at 8:30 Europe/Berlim", "Write it like Europe/Berlin"),
        ("mia", "brief this channel at 28:30", "28:30 is not a time"),
    ],
)
async def test_a_refused_subscription_says_why_and_changes_nothing(mornings, office, person, words, refusal):
    assert refusal in (await mornings.subscribe(words, person)).text
    assert await mornings.tick(morning(18, hour=11)) == []
    [unbind] = await office.ask(office.mia, "unbind", mornings.room)
    assert "not bound" in unbind.text


async def test_pause_resume_list_and_unsubscribe(mornings, office):
    await mornings.subscribe()
    [refused] = await office.ask(office.ann, "pause briefing", mornings.room)
    assert "Only that team's manager" in refused.text
    await office.ask(office.mia, "暂停简报", mornings.room)
    assert await mornings.tick(morning(18)) == []
    [listed] = await office.ask(office.mia, "list subscriptions")
    assert "East: morning briefing at 08:30" in listed.text
    assert "paused" in listed.text

    await office.ask(office.mia, "resume briefing", mornings.room)
    assert await mornings.tick(morning(18, hour=9)) == []
    assert len(await mornings.tick(morning(19))) == 1
    await office.ask(office.mia, "brief this channel at 10", mornings.room)
    assert await mornings.tick(morning(19, hour=10)) == []  # a new time brings no second one that day
    await office.ask(office.mia, "unsubscribe", mornings.room)
    assert await mornings.tick(morning(20, hour=10)) == []


async def test_a_reply_in_its_thread_knows_the_briefing_within_the_askers_scope(mornings, office):
    await mornings.start(model=True)
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))

    async def reply(person, text, mention=False):
        return await office.ask(person, text, mornings.room, thread=briefing.id, mention=mention)

    assert await reply(office.bob, "on it") == []
    [second], [first] = (
        await reply(office.ann, "why the second one?"),
        await reply(office.ann, "why the first one?"),
    )
    assert "Acme Freight depot" in second.everything
    assert "Acme Foods pilot" in first.everything

    office.model.otherwise = "I can see only what was posted."
    [to_bob] = await reply(office.bob, "why the second one?", mention=True)
    assert "depot" not in to_bob.everything
    await reply(office.mia, "what would you do about it?", mention=True)
    assert "1. Acme Foods" in office.model.saw(-1)


async def test_why_and_snooze_are_for_the_owner_and_their_manager(mornings, office):
    mornings.change("d3", expected_close_on=IN_TIME)
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    for label in ("Why", "Snooze"):
        await office.press(office.bob, briefing, label)
    assert office.private(office.bob, mornings.room).count("for the people who own") >= 2
    assert mornings.under(briefing) == []

    await office.press(office.mia, briefing, "Why")
    await office.press(office.ann, briefing, "Snooze")
    why, snoozed = mornings.under(briefing)
    assert "Acme Freight depot" in why.everything
    assert "snoozed Acme Freight until Wed 25 Jun" in snoozed.text

    mornings.change("d5", expected_close_on=LATE)
    [next_day] = await mornings.tick(morning(19))
    assert "Acme" not in next_day.text
    assert "1 customer at risk is snoozed" in next_day.text
    [after_a_week] = await mornings.tick(morning(25))
    assert "Acme Freight" in after_a_week.text


async def test_a_personal_briefing_comes_by_dm_in_its_language_and_takes_follow_ups(mornings, office):
    now = datetime.now(UTC)
    mornings.set_clock(now - timedelta(minutes=5))
    await office.ask(office.ann, f"每天{now - timedelta(minutes=2):%H:%M} UTC给我发简报")
    [briefing] = await mornings.tick(now, office.chat.dm(office.ann))
    assert "风险简报" in briefing.text
    [answer] = await office.ask(office.ann, "第二个为什么？")
    assert "Acme Freight depot" in answer.everything


async def test_the_weekly_summary_takes_each_rep_from_last_weeks_total_to_this_weeks(mornings):
    mornings.change(opened_on=date(2025, 5, 1))
    mornings.change("d3", opened_on=date(2025, 6, 19))
    mornings.change("d4", closed_on=date(2025, 6, 20))
    await mornings.subscribe("subscribe this channel to the weekly summary on Monday at 8:30 Europe/Berlin")
    assert await mornings.tick(morning(20)) == []
    [summary] = await mornings.tick(morning(23))
    assert summary.tables[0] == [
        ["Rep", "Last week", "New", "Won", "Lost", "Resized", "Now", "Slipped"],
        ["Ann Archer", "$7,100", "$7,300", "$0", "$0", "not known", "$14,400", "not known"],
        ["Bob Baker", "$10,422", "$0", "$2,222", "$0", "not known", "$8,200", "not known"],
    ]


async def test_old_data_is_said_in_the_briefing_and_the_admin_is_told_once(mornings, office):
    with office.home.built_in.begin() as connection:
        connection.execute(update(schema.organisations).values(refreshed_at=morning(1)))
    await office.ask(office.ada, "hello")
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    await mornings.tick(morning(19))
    assert "The data is old" in briefing.text
    _, notice = office.direct_messages(office.ada)
    assert "17" in notice.text


async def test_a_real_kill_between_posting_and_recording_does_not_repeat_it(mornings, office, tmp_path):
    due = datetime.now(UTC) - timedelta(minutes=1)
    await mornings.subscribe(
        f"brief this channel at {due:%H:%M} every day UTC", at=due - timedelta(minutes=5)
    )
    await office.stop()
    runs, [subscription] = Runs(office.home.state), Subscriptions(office.home.state).all("default")

    office.chat.fail("lost")  # it is posted, and the answer that says so never comes
    async with serving(CommandLine(tmp_path), office.chat) as process:
        await office.chat.until(mornings.briefings)
        process.kill()
    assert runs.last_sent(subscription) is None
    async with serving(CommandLine(tmp_path), office.chat):
        await office.chat.until(lambda: runs.last_sent(subscription))
    assert len(mornings.briefings()) == 1


async def test_every_reason_is_spelt_out(mornings, office):
    await mornings.subscribe()
    await mornings.tick(morning(18))
    [subscription] = Subscriptions(office.home.state).all(office.home.org)
    edition = Runs(office.home.state).last_sent(subscription).edition
    reasons = tuple(f"Reason {letter}." for letter in "ABCDE")
    entry = replace(edition.body.entries[0], reasons=reasons, brief_reasons=reasons)
    text = plain_text(present(replace(edition, body=replace(edition.body, entries=(entry,))), "East", None))
    assert all(reason in text for reason in reasons)


async def test_a_snooze_shows_on_a_quiet_day_and_can_be_undone_at_once_or_later(mornings, office):
    mornings.change("d3", expected_close_on=IN_TIME)
    mornings.change("d5", expected_close_on=LATE)
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    await office.press(office.mia, briefing, "Snooze")
    await office.press(office.mia, mornings.under(briefing)[0], "Undo")
    [undone] = mornings.under(briefing)
    assert ("brought" in undone.text, undone.buttons) == (True, [])
    [quiet] = await mornings.tick(morning(19))
    assert "2 customers are at risk" in quiet.text and "snoozed" not in quiet.text

    await office.press(office.mia, briefing, "Snooze")
    [quiet] = await mornings.tick(morning(20))
    assert "Nothing new" in quiet.text and "1 customer at risk is snoozed" in quiet.text
    [bring_back] = (label for label in quiet.buttons if label.startswith("Bring back "))
    await office.press(office.max, quiet, bring_back)
    assert mornings.under(quiet) == []
    await office.press(office.mia, quiet, bring_back)
    [monday] = await mornings.tick(morning(23))
    assert f"Back from snooze: {bring_back.removeprefix('Bring back ')}" in monday.text


async def test_a_fixed_day_is_the_one_that_briefings_are_about(mornings, office):
    await mornings.subscribe()
    fixed = open_scheduler(office.services, date(2025, 6, 2))
    mornings.scheduler = await mornings.stack.enter_async_context(fixed)
    [briefing] = await mornings.tick(morning(18))
    assert "Mon 2 Jun" in briefing.text


async def test_a_morning_on_which_nothing_ran_is_reported_once(mornings, office):
    await mornings.subscribe()
    await mornings.tick(morning(18))
    for moment, told in ((morning(18, hour=15), 0), (morning(19, hour=15), 1), (morning(19, hour=16), 1)):
        assert await mornings.tick(moment) == []
        assert sum("all morning" in each.text for each in office.direct_messages(office.mia)) == told
