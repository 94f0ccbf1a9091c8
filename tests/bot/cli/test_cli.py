import asyncio
import re

import pytest

from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.command_line import CommandLine
from tests.standins.model import sql
from tests.standins.slack import SlackStandIn

SDKS = {
    "slack_bolt",
    "slack_sdk",
    "lark_oapi",
    "langchain",
    "langchain_core",
    "langgraph",
    "openai",
    "fastapi",
}


@pytest.fixture
def salescoach(tmp_path):
    home = Home(Settings(home=tmp_path / "home"))
    company.fill(home.built_in)
    home.close()
    return CommandLine(tmp_path)


def imported(done):
    return set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))


@pytest.mark.quick
def test_help_loads_no_sdk_and_no_database(salescoach):
    loaded = imported(salescoach("--help", PYTHONPROFILEIMPORTTIME="1"))
    assert "typer" in loaded
    assert not loaded & (SDKS | {"sqlalchemy", "sqlglot"})


@pytest.mark.parametrize("command", [("sql", "SELECT 1"), ("ask", "my win rate")])
@pytest.mark.quick
def test_commands_that_need_no_model_load_no_sdk(salescoach, command):
    loaded = imported(salescoach(*command, "--as", "Ann Archer", PYTHONPROFILEIMPORTTIME="1"))
    assert "sqlglot" in loaded
    assert not loaded & (SDKS | {"alembic"})


def test_sql_gives_the_rows_in_scope_on_the_given_day(salescoach):
    statement = "SELECT SUM(amount) AS won, CURRENT_DATE AS today FROM opportunities WHERE status = 'won'"
    assert salescoach.json("sql", statement, "--as", "MIA@example.com", "--date", "2025-01-31") == {
        "columns": ["won", "today"],
        "rows": [[3333, "2025-01-31"]],
        "truncated": False,
    }


def test_ask_continues_a_named_thread_and_its_sql_gives_its_rows(salescoach):
    common = ("--as", "Mia East", "--thread", "t", "--date", "2025-07-10")
    salescoach("ask", "how much did I win this quarter?", *common)
    answer = salescoach.json("ask", "and last quarter?", *common)
    assert (answer["answered_by"], answer["files"]) == ("saved question", [])
    assert "$3,333" in answer["text"]
    assert "opportunities" in answer["sources"][0]
    table = answer["tables"][0]
    assert salescoach.json("sql", table["sql"], "--as", "Mia East")["rows"] == table["rows"]


def test_without_a_model_a_near_miss_is_declined(salescoach):
    answer = salescoach.json("ask", "How much did I win in 2025 except Acme Freight?", "--as", "Ann Archer")
    assert (answer["answered_by"], answer["tables"]) == ("none", [])
    assert "can't answer that without a model" in answer["text"]
    assert answer["choices"]


@pytest.mark.parametrize(
    ("arguments", "variables", "reason"),
    [
        (("sql", "DROP TABLE people", "--as", "Ann Archer"), {}, "Only a SELECT"),
        (("sql", "SELECT 1", "--as", "Anne Archer"), {}, "Did you mean Ann Archer"),
        (("ask", "hello", "--as", "Ann Archer", "--date", "31/01/25"), {}, "Write it as 2025-03-31"),
        (("ask", " ", "--as", "Ann Archer"), {}, "Give a question"),
        (("people", "set", "Ann Archer", "--role", "boss"), {}, "rep, manager, admin"),
        (("people", "set", "Ann Archer", "--email", "bob@example.com"), {}, "would share"),
        (("people", "set", "Hana Head", "--manager", "Mia East"), {}, "circle"),
        (("people", "list"), {"SALESCOACH_TIME_ZONE": "Mars/Olympus"}, "SALESCOACH_TIME_ZONE"),
        (("people", "list"), {"SALESCOACH_HOME": "/dev/null/home"}, "Set SALESCOACH_HOME"),
        (("serve", "--port", "0"), {"SLACK_BOT_TOKEN": "xoxb-1"}, "SLACK_SIGNING_SECRET"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_the_next_step(salescoach, arguments, variables, reason):
    assert reason in salescoach.refusal(*arguments, **variables)


def test_an_admins_changes_show_in_scope_and_in_the_people_table(salescoach):
    salescoach("people", "set", "Cat Carter", "--manager", "Mia East")
    salescoach("people", "add", "Ivy It", "--email", "ivy@example.com", "--role", "admin")
    team = salescoach.json("sql", "SELECT name, team FROM people WHERE role = 'rep'", "--as", "Mia East")
    assert sorted(team["rows"]) == [["Ann Archer", "East"], ["Bob Baker", "East"], ["Cat Carter", "East"]]
    assert salescoach.json("sql", "SELECT COUNT(*) FROM opportunities", "--as", "Ivy It")["rows"] == [[7]]
    salescoach("people", "deactivate", "Ivy It")
    assert "deactivated" in salescoach.refusal("sql", "SELECT 1", "--as", "Ivy It")


def test_a_roster_links_everyone_or_nobody(salescoach, tmp_path):
    def unlinked():
        return [person["name"] for person in salescoach.json("people", "list", "--unlinked")["people"]]

    for name in ("Ann Archer", "Bob Baker"):
        salescoach("people", "set", name, "--email", "")
    roster = tmp_path / "roster.csv"
    rows = "姓名;邮箱;手机号\nann archer;a@example.com;\nZed Finance;;\nBob Baker;{};138 0000 0000\n"

    roster.write_bytes(rows.format("nope").encode("gbk"))
    assert 'roster.csv row 4, "邮箱"' in salescoach.refusal("people", "roster", roster)
    assert unlinked() == ["Ann Archer", "Bob Baker"]

    roster.write_bytes(rows.format("").encode("gbk"))
    assert "left out: Zed Finance" in salescoach("people", "roster", roster).stdout
    assert unlinked() == []
    assert Home(Settings(home=tmp_path / "home")).directory().recognise([], "+8613800000000").id == "bob"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_demo_answers_its_whole_tour_and_leaves_real_data_alone(salescoach, tmp_path, language):
    (tmp_path / "bot.py").write_text("raise SystemExit('a stray file was imported')")
    tour = salescoach("demo", "--language", language).stdout
    answers = tour.split("\n› ")[1:]
    assert len(answers) > 5
    assert all(re.search(r"Made-up\s+demo\s+data|虚构的演示数据", answer) for answer in answers)
    assert re.search(r"\[1\] (price-list|价格表)\.md", tour)
    assert re.search("Next:|下一步：", answers[-1])
    assert salescoach.json("sql", "SELECT COUNT(*) FROM opportunities", "--as", "Ada Admin")["rows"] == [[7]]


def test_imported_quotas_and_questions_agree_on_the_fiscal_year(salescoach, tmp_path):
    (tmp_path / "quotas.csv").write_text("Owner,Period,Quota\nAnn Archer,Q1 2026,2222\n")
    salescoach.environment["SALESCOACH_FISCAL_YEAR_STARTS"] = "4"
    salescoach("import", "quotas.csv")
    common = ("--as", "Ann Archer", "--date", "2025-06-18")
    assert "$1,111" in salescoach.json("ask", "How much did I win in Q1 FY26?", *common)["text"]
    assert "50%" in salescoach.json("ask", "my quota attainment", *common)["text"]


def test_settings_come_from_a_dotenv_file_unless_the_environment_has_them(salescoach, tmp_path):
    (tmp_path / ".env").write_text("SALESCOACH_ORG=elsewhere\r\n", encoding="utf-8-sig")
    assert "no people yet" in salescoach.refusal("sql", "SELECT 1", "--as", "Ann Archer")
    assert salescoach.json("sql", "SELECT 1", "--as", "Ann Archer", SALESCOACH_ORG="default")["rows"] == [[1]]


async def test_doctor_tries_the_model_and_the_platform_for_real(salescoach, model):
    model.will(sql("SELECT 1"), "It gave 1.")
    async with SlackStandIn("socket") as slack:
        variables = model.settings() | slack.settings()
        healthy = await asyncio.to_thread(salescoach, "doctor", **variables)
        variables["SLACK_BOT_TOKEN"] = "xoxb-wrong"
        broken = await asyncio.to_thread(salescoach, "doctor", status=1, **variables)
    assert re.search(r"ok +model.*\nok +slack", healthy.stdout)
    assert re.search(r"FAIL +model.*\nFAIL +slack.*SLACK_BOT_TOKEN", broken.stdout)
