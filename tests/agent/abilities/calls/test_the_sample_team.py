"""The made-up company in `cases/team`, as its rep asks on 2026-12-29."""

import csv
from datetime import UTC, datetime
from itertools import count

import pytest

from agent.abilities.calls.importer import CallImporter, Given
from agent.abilities.calls.store import CallStore
from agent.conversation.events import Asker, Question
from agent.crm.importing import import_files
from agent.text.language import language_of
from bot.app.assistant import open_assistant
from bot.home import Home
from bot.settings import Settings

NOW = datetime(2026, 12, 29, 12, tzinfo=UTC)
EXPORTS = ("users", "accounts", "contacts", "opportunities_2026-12-28", "activities", "tasks")


@pytest.fixture(scope="module")
def home(tmp_path_factory, public_data):
    team, folder = public_data / "cases" / "team", tmp_path_factory.mktemp("team")
    home = Home(Settings.of({"SALESCOACH_HOME": str(folder)}), lambda: NOW)
    files = [team / f"{name}.csv" for name in EXPORTS]
    import_files(home.built_in, "default", files, now=NOW, currency="USD", rates={"EUR": 1.08})
    store = CallStore(home.built_in, "default")
    for path in team.glob("*.vtt"):
        CallImporter(store, home.crm, home.directory(), Given("Ann Archer"), NOW).add(path)
    yield home
    home.close()


@pytest.fixture
async def ask(home):
    directory, ids = home.directory(), count()
    async with open_assistant(home) as assistant:

        async def ask(text, name="Ann Archer"):
            who = directory.find(name)
            asker = Asker(who, directory.scope_of(who), directory, NOW.date(), language_of(text), True)
            return await assistant.ask(Question(f"{text}{next(ids)}", text, text), asker)

        yield ask


async def test_the_brief_has_tomorrows_meeting_the_transcript_and_the_large_deal(ask):
    answer = await ask("Prepare me for my meeting with Northwind")
    assert "2026-12-30 · Contract review with CFO" in answer.text
    assert "Rivalo quoted us 190 thousand" in answer.text
    assert dict(answer.summary.facts)["Next step"].startswith("Northwind - Platform rollout ($240,000)")


async def test_the_call_that_mentions_rivalo_is_found(ask):
    answer = await ask("How do we beat Rivalo?")
    assert "came up in 1 call" in answer.text
    assert answer.citations[0].where == "Sam Hill, 0:11"


async def test_novembers_calls_are_those_of_the_file_less_its_emails(ask, public_data):
    with (public_data / "cases" / "team" / "activities.csv").open(encoding="utf-8-sig") as file:
        november = [row for row in csv.DictReader(file) if row["Date"].startswith("2026-11")]
    calls, meetings = (sum(row["Activity Type"] == kind for row in november) for kind in ("Call", "Meeting"))
    answer = await ask("How many calls in November?", "Vera Stone")
    assert f"**{calls} calls** and **{meetings} meetings**" in answer.text


async def test_a_win_rate_against_a_competitor_goes_by_the_field_that_names_them(ask):
    answer = await ask("win rate vs Rivalo", "Maria Lopez")
    assert "Of the deals with **Rivalo** under “Competitor”, we won 21 and lost 36:" in answer.text


@pytest.mark.parametrize(
    ("question", "name", "words"),
    [
        ("云杉物流上次联系是什么时候", "李雷", "最近一次跟进在 **2026-12-23**"),
        ("哪些商机没填下一步", "李雷", "下一步计划"),
        ("跟上周比管道有啥变化", "李雷", "从 2026-12-27 结束时"),
        ("云杉那边现在啥情况", "李雷", "云杉物流"),
        ("明天的会帮我准备一下", "Ann Archer", "Contract review with CFO"),
    ],
)
async def test_everyday_chinese_is_answered(ask, question, name, words):
    answer = await ask(question, name)
    assert words in answer.text
