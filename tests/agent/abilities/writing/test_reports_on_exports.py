"""Each figure of a report on a company's exports, against the same figure worked out from the files."""

import csv
import re
from datetime import date, datetime

import pytest

from agent.abilities.writing.reports import Reports
from agent.abilities.writing.requests import read_request
from agent.conversation.events import Asker
from agent.questions.periods import Calendar
from agent.text.display import money
from bot.home import Home
from bot.settings import Settings
from tests.command_line import CommandLine

TODAY = date(2026, 12, 29)
OLDER, NEWER = "opportunities_2026-12-21.csv", "opportunities_2026-12-28.csv"
AMERICAS = {"Maria Lopez", "Ann Archer", "Ben Okafor", "Chloe Park"}
OWNERS = {"Ann Archer": {"Ann Archer"}, "李雷": {"李雷"}, "Maria Lopez": AMERICAS, "Vera Stone": None}


@pytest.fixture(scope="module")
def team(public_data):
    return public_data / "cases" / "team"


@pytest.fixture(scope="module")
def report(team, tmp_path_factory):
    salescoach = CommandLine(tmp_path_factory.mktemp("team"))
    salescoach.environment["SALESCOACH_FISCAL_YEAR_STARTS"] = "2"
    files = ("users.csv", "accounts.csv", OLDER, NEWER)
    salescoach("import", *(team / each for each in files), "--currency", "USD", "--rate", "EUR=1.08")
    salescoach("import", team / "activities.csv", team / "tasks.csv", "--as-of", "2026-12-28")
    home = Home(Settings.of({"SALESCOACH_HOME": salescoach.environment["SALESCOACH_HOME"]}))
    directory, reports = home.directory(), Reports(home.crm, 2)

    def sections(name, words):
        person = next(each for each in directory if each.name == name)
        asker = Asker(person, directory.scope_of(person), directory, TODAY, "en", True)
        text = reports.write(read_request(words, asker, Calendar(TODAY, 2)), asker).content
        return dict(re.findall(r"## (.*)\n\n([^#]*)", text))

    yield sections
    home.close()


def rows(path, column, owners):
    with path.open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if owners is None or row[column] in owners]


def worth(deals):
    amounts = (float(each["Amount"]) * (1.08 if each["Amount Currency"] == "EUR" else 1) for each in deals)
    return money(sum(amounts), "USD")


def closing(deal):
    return datetime.strptime(deal["Close Date"], "%m/%d/%Y").date()  # noqa: DTZ007


@pytest.mark.parametrize("name", OWNERS)
@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("weekly report for last week", date(2026, 12, 21), date(2026, 12, 27)),
        ("send me the weekly report for last week", date(2026, 12, 21), date(2026, 12, 27)),
        ("monthly report", date(2026, 12, 1), TODAY),
        ("monthly report for October", date(2026, 10, 1), date(2026, 10, 31)),
        ("quarterly report", date(2026, 11, 1), TODAY),
    ],
)
def test_what_was_won_lost_and_called_is_what_the_files_say(report, team, name, words, first, last):
    sections, deals = report(name, words), rows(team / NEWER, "Opportunity Owner", OWNERS[name])
    for outcome in ("Won", "Lost"):
        closed = [
            each for each in deals if each["Stage"] == f"Closed {outcome}" and first <= closing(each) <= last
        ]
        lead = sections[outcome].partition("\n")[0]
        assert (
            (worth(closed) in lead and f"{len(closed)} deal" in lead) if closed else lead == "None recorded."
        )
        assert not closed or f"{worth(closed)} {outcome.lower()}" in sections["Pipeline"]
    logged = rows(team / "activities.csv", "Assigned", OWNERS[name])
    calls = [
        each
        for each in logged
        if each["Activity Type"] != "Email" and str(first) <= each["Date"] <= str(last)
    ]
    assert sections["Calls"].startswith(f"{len(calls)} call" if calls else "None recorded.")
    assert "from $0" not in sections["Pipeline"]


@pytest.mark.parametrize("name", OWNERS)
def test_the_pipeline_and_what_is_next_are_what_the_newer_export_says(report, team, name):
    sections, deals = report(name, "weekly report"), rows(team / NEWER, "Opportunity Owner", OWNERS[name])
    still_open = [each for each in deals if not each["Stage"].startswith("Closed")]
    assert f"**{worth(still_open)}**" in sections["Pipeline"]
    due = [each for each in still_open if TODAY <= closing(each) <= date(2027, 1, 5)]
    assert (worth(due) if due else "None recorded.") in sections["Next: expected to close by 2027-01-05"]
    assert ("Contract review" in sections.get("Next: meetings by 2027-01-05", "")) == (name != "李雷")


def test_a_period_before_the_first_export_says_that_history_does_not_reach(report):
    sections = report("Maria Lopez", "monthly report for October")
    assert "from about $" in sections["Pipeline"] and "reaches back only to" in sections["Pipeline"]
    assert not re.search("Changes of amount|Pushed|Resized", sections["Pipeline"])
    assert sections["Changed stage"].startswith("History reaches back only to")


def test_what_changed_between_two_mondays_exports_belongs_to_the_week_between_them(report, team):
    older, newer = (rows(team / each, "Opportunity Owner", AMERICAS) for each in (OLDER, NEWER))
    before = {each["Opportunity ID"]: closing(each) for each in older}
    still_open = [each for each in newer if not each["Stage"].startswith("Closed")]
    pushed = [each for each in still_open if closing(each) > before[each["Opportunity ID"]]]
    pipeline = report("Maria Lopez", "weekly report for last week")["Pipeline"]
    assert f"to **{worth(still_open)}**" in pipeline and f"later date: {worth(pushed)}." in pipeline
    this_week = report("Maria Lopez", "weekly report")
    assert "later date" not in this_week["Pipeline"] and this_week["Changed stage"].startswith("Not known")
