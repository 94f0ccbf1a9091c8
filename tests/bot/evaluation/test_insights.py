"""From what people asked in chat to a list of failures, a saved question and a case."""

from datetime import timedelta

import pytest
from typer.testing import CliRunner

from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.questions import SavedQuestions
from bot.cli import app
from bot.evaluation.case import load_cases
from bot.evaluation.case_drafts import draft_case
from bot.evaluation.history import History
from bot.evaluation.insights import gather
from bot.evaluation.runner import can_run, run_cases
from bot.evaluation.saved_question import save_answer
from bot.features.feedback.ratings import DOWN, UP, Ratings
from bot.home import Home
from tests.company import TODAY
from tests.standins.model import Fault, sql

TROPHIES = "SELECT o.name, o.amount FROM opportunities AS o WHERE o.status = 'won'"


@pytest.fixture
def platform_name():
    return "slack"


@pytest.fixture
async def ask(office):
    await office.start(model=True)

    async def ask(text, *steps, thumb=None, follows=False, user=office.ann):
        if not follows:
            await office.ask(user, "new topic")
        office.model.will(*steps)
        await office.ask(user, text)
        [turn, *_] = History(office.home.records).since(long_ago(office.home))
        if thumb is not None:
            Ratings(office.home.records).record(turn, thumb)
        return turn.id

    return ask


def long_ago(home):
    return home.clock() - timedelta(1)


def rows_for(office, person, question, today=TODAY):
    home = Home(office.home.settings)
    directory = home.directory()
    asker = Asker(directory.get(person), directory.scope_of(directory.get(person)), directory, today, "en")
    answer = SavedQuestions(home.crm).answer(question, asker)
    home.close()
    return answer and sorted(answer.listings[0].result.rows)


async def test_failures_are_listed_with_their_signs_and_like_questions_together(office, ask):
    await ask("How much did I win?")
    down = await ask("How much did I win in June?", thumb=DOWN)
    failed = await ask("What is my commission?", Fault())
    invented = await ask("my commission, please", "It is $98,765.", "It is $98,765.")
    refused = await ask("Margins by region", sql("SELECT margin FROM opportunities"), "There are none.")
    liked = await ask("My trophies", sql(TROPHIES), "Here.", thumb=UP)
    await ask("My open deals")
    declined = await ask("open the ninth one", follows=True)

    found = gather(office.home.records, long_ago(office.home))
    groups = [{each.turn: each.signs for each in group} for group in found.failing]
    assert groups[0] == {failed: ("model failed",), invented: ("unverified figures",)}
    assert {refused: ("refused SQL",)} in groups
    assert {down: ("thumbs-down",)} in groups
    assert {declined: ("declined",)} in groups
    assert [each.turn for group in found.liked for each in group] == [liked]
    printed = CliRunner().invoke(app, ["insights"], env=office.variables).stdout
    assert "Failed: 5." in printed
    assert all(each[:8] in printed for each in (down, failed, liked))


async def test_a_saved_answer_follows_the_asker_and_the_calendar_and_keeps_the_files_comments(office, ask):
    office.home.questions_file.write_text("# Ours, by hand.")
    query = f"{TROPHIES} AND o.owner_id = 'ann' AND o.closed_on BETWEEN '2025-06-01' AND '2025-06-30'"
    turn = await ask("My trophies this month", sql(query), "Here.")
    printed = CliRunner().invoke(app, ["insights", "save", turn[:8]], env=office.variables).stdout
    assert "Ann Archer's id became whoever asks" in printed
    assert "'this month' became whichever period" in printed

    july = TODAY + timedelta(30)
    assert rows_for(office, "bob", "my trophies this month") == [("Bluefin lab", 2222)]
    assert rows_for(office, "bob", "my trophies this month", july) == []
    assert rows_for(office, "mia", "Bob's trophies last month", july) == [("Bluefin lab", 2222)]
    assert office.home.questions_file.read_text().startswith("# Ours, by hand.\n")
    assert office.home.audit.latest(1)[0].action == "save question"
    with pytest.raises(InputRefused, match="saved already"):
        save_answer(Home(office.home.settings), turn)


async def test_dates_that_are_worked_out_and_counts_are_generalised_too(office, ask):
    month = "o.closed_on >= DATE('now', 'start of month')"
    query = f"{TROPHIES} AND {month} ORDER BY o.amount DESC LIMIT 2"
    saved = save_answer(office.home, await ask("本月前2名奖杯", sql(query), "如下。", user=office.hana))
    assert "2025" not in saved.entry["sql"]
    assert rows_for(office, "hana", "本月前1名奖杯") == [("Cobalt shaft", 4444)]

    query = "SELECT name FROM opportunities WHERE status = 'won' AND closed_on < DATE('now', '-20 days')"
    save_answer(office.home, await ask("Dusty laurels", sql(query), "None."))
    assert rows_for(office, "ann", "dusty laurels") == []
    assert rows_for(office, "ann", "dusty laurels", TODAY + timedelta(10)) == [("Acme Freight fleet",)]


async def test_what_would_mislead_someone_else_is_refused_with_the_reason(office, ask):
    for question, condition, reason in [
        ("Freight trophies", "o.customer_id = 'c1'", "'c1', which would give everyone that same"),
        ("Freight trophies", "LOWER(o.name) LIKE '%freight%'", "would give everyone that same"),
        ("My trophies", "o.owner_id IN ('ann', 'bob')", "would give everyone that same"),
        ("My trophies", "o.owner_id IN (SELECT id FROM people WHERE team = 'East')", "'East'"),
        ("Trophies this month", "STRFTIME('%Y-%m', o.closed_on) = '2025-06'", "no one range of dates"),
        ("Trophies this month", "o.closed_on >= '2025-01-01'", "no one range of dates"),
        ("Fresh trophies", "o.closed_on >= '2025-06-01'", "that date for ever"),
        ("Modest trophies", "o.amount < 5170", "not in the question"),
    ]:
        turn = await ask(question, sql(f"{TROPHIES} AND {condition}"), "Here.")
        with pytest.raises(InputRefused, match=reason):
            save_answer(office.home, turn)
    for turn, reason in [
        (await ask("My trophies", sql(TROPHIES), "Here.", thumb=DOWN), "thumbs-down"),
        (await ask("and shinier", sql(TROPHIES), "Here.", follows=True), "--question"),
        (await ask("How much did I win?"), "not the model's"),
        ("feedface", "No turn has"),
    ]:
        with pytest.raises(InputRefused, match=reason):
            save_answer(office.home, turn)
    assert not office.home.questions_file.exists()


async def test_a_thumbs_down_becomes_a_case_that_runs_once_it_is_completed(office, ask):
    await ask("How much did I win this month?")
    turn = await ask("and last month?", thumb=DOWN, follows=True)
    path, settings, outcomes = draft_case(office.home, turn), office.home.settings, []
    [case] = load_cases([path])
    assert [each.ask for each in case.script.turns] == ["How much did I win this month?", "and last month?"]
    assert (case.setting.day, can_run(case, settings)) == (TODAY, False)
    assert office.home.audit.latest(1)[0].action == "draft case"
    with pytest.raises(InputRefused, match="there already"):
        draft_case(office.home, turn)

    path.write_text(path.read_text().replace("  draft: true\n", "").replace("# says: [a fact]", "says: May"))
    await run_cases(load_cases([path]), settings, outcomes.append)
    assert [(each.verdict, len(each.turns)) for each in outcomes] == [("right", 2)]
