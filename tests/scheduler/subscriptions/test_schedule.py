import random
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.app.wiring import command_phrases
from scheduler.subscriptions.phrases import NotUnderstood, read_wish
from scheduler.subscriptions.schedule import EVERY_DAY, WEEKDAYS, Schedule

pytestmark = pytest.mark.quick


LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
BERLIN, SHANGHAI = "Europe/Berlin", "Asia/Shanghai"


@pytest.mark.parametrize("seed", range(12))
def test_each_day_falls_due_at_its_wall_clock_time_through_both_changes_of_the_clocks(seed):
    chance = random.Random(seed)
    zone = chance.choice([BERLIN, "America/New_York", "Australia/Lord_Howe", "America/Santiago"])
    schedule = Schedule(time(chance.choice([0, 1, 2, 8, 23]), 30), zone, EVERY_DAY)
    first_seen = {}
    for step in range(365 * 48):
        now = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * step)
        if day := schedule.day_due(now, LONG_AGO):
            first_seen.setdefault(day, now.astimezone(ZoneInfo(zone)))
    days = [date(2025, 1, 2) + timedelta(n) for n in range(360)]
    late = [day for day in days if first_seen[day].replace(tzinfo=None) != datetime.combine(day, schedule.at)]
    assert len(late) <= 1  # the one day on which that time may not exist


@pytest.mark.parametrize(("hour", "due"), [(8, False), (9, True), (11, True), (12, False)])
def test_a_missed_run_is_due_only_while_it_is_still_morning(hour, due):
    now = datetime(2025, 6, 18, hour, tzinfo=ZoneInfo(BERLIN))
    assert bool(Schedule(time(8, 30), BERLIN).day_due(now, LONG_AGO)) is due


def test_subscribing_after_the_time_waits_for_the_next_day():
    now = datetime(2025, 6, 18, 9, tzinfo=ZoneInfo(BERLIN))
    schedule = Schedule(time(8, 30), BERLIN)
    assert schedule.day_due(now, not_before=now) is None
    assert schedule.next_after(now) == datetime(2025, 6, 19, 8, 30, tzinfo=ZoneInfo(BERLIN))


def test_chinas_holidays_are_skipped_and_its_make_up_days_are_worked():
    schedule = read_wish("工作日").schedule("daily", SHANGHAI)
    worked = [day for day in range(12, 26) if schedule.runs_on(date(2026, 2, day))]
    assert worked == [12, 13, 14, 24, 25]  # the 14th is a Saturday
    assert not schedule.calendar_is_unknown(date(2026, 2, 1))
    assert schedule.calendar_is_unknown(date(2040, 2, 1))


@pytest.mark.parametrize(
    ("message", "command", "expected"),
    [
        ("brief this channel at 8:30 on weekdays", "daily", Schedule(time(8, 30), BERLIN, WEEKDAYS)),
        (
            "Brief me at 5 p.m. every day, New York time",
            "daily",
            Schedule(time(17), "America/New_York", EVERY_DAY),
        ),
        (
            "brief us for team East at 12am mon-wed and fri utc+8",
            "daily",
            Schedule(time(0), "Etc/GMT-8", {0, 1, 2, 4}),
        ),
        (
            "brief me every morning at 7.45 asia/shanghai",
            "daily",
            Schedule(time(7, 45), SHANGHAI, WEEKDAYS, "CN"),
        ),
        ("周末中午12点给我发简报", "daily", Schedule(time(12), BERLIN, {5, 6})),
        ("每天晚上12点给我发简报", "daily", Schedule(time(0), BERLIN, EVERY_DAY)),
        ("subscribe", "daily", Schedule(time(8, 30), BERLIN, WEEKDAYS)),
        ("subscribe to the weekly summary", "weekly", Schedule(time(8, 30), BERLIN, {0})),
        ("send me the weekly summary on Friday at 4pm", "weekly", Schedule(time(16), BERLIN, {4})),
        ("每个工作日早上八点半给本群发简报", "daily", Schedule(time(8, 30), BERLIN, WEEKDAYS)),
        ("给我每天9点发简报", "daily", Schedule(time(9), BERLIN, EVERY_DAY)),
        ("订阅简报，北京时间周一到周五８：１５", "daily", Schedule(time(8, 15), SHANGHAI, WEEKDAYS)),
        ("每周五下午五点二十给我发每周总结", "weekly", Schedule(time(17, 20), BERLIN, {4})),
    ],
)
def test_people_say_when_in_their_own_words(message, command, expected):
    found = command_phrases().match(message)
    assert found.name == f"subscribe_{command}"
    assert read_wish(found.slots.get("when", "")).schedule(command, BERLIN) == expected


@pytest.mark.parametrize("message", ["brief me on Acme Freight", "brief me", "给我发简报里第一个客户的情况"])
def test_a_question_is_not_taken_for_a_subscription(message):
    assert command_phrases().match(message) is None


@pytest.mark.parametrize(
    ("when", "what"),
    [
        ("at 25:00", "time"),
        ("at 8:75", "time"),
        ("at 13pm", "time"),
        ("at 8:30 Europe/Berlim", "zone"),
        ("at 8:30 utc+99", "zone"),
        ("at 8:30 except fridays", "words"),
        ("at 8:30 and 17:00", "words"),
        ("at 8:30 mars time", "words"),
    ],
)
def test_nothing_about_a_schedule_is_guessed(when, what):
    with pytest.raises(NotUnderstood) as refusal:
        read_wish(when)
    assert refusal.value.what == what


def test_what_is_not_said_stays_as_it_was():
    current = Schedule(time(7), "Asia/Tokyo", frozenset({1, 3}))
    assert read_wish("at 9").schedule("daily", BERLIN, current) == Schedule(time(9), "Asia/Tokyo", {1, 3})
