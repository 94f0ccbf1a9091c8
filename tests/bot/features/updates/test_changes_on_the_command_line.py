"""`updates propose`, and Edit where no form can be filled in."""

import subprocess

import pytest

from bot.home import Home
from bot.settings import Settings
from tests import company, own_fields
from tests.command_line import CommandLine


@pytest.fixture
def salescoach(tmp_path):
    home = Home(Settings.of({"SALESCOACH_HOME": str(tmp_path / "home")}))
    company.fill(home.built_in)
    own_fields.add(home)
    home.close()
    return CommandLine(tmp_path)


def test_a_proposal_from_the_command_line_is_approved_there_by_its_asker(salescoach):
    settings = ("--set", "ARR=120k", "--set", "close_date=2031-03-15", "--set", "Competitor=")
    [proposal] = salescoach.json("updates", "propose", "Acme Freight", *settings, "--as", "mia")["proposals"]
    [change] = proposal["changes"]
    assert change["new"] == {"arr": 120_000, "expected_close_on": "2031-03-15", "competitor": None}
    assert "hunter2" not in str(proposal)
    assert "no change with the id" in salescoach.refusal("updates", "approve", proposal["id"], "--as", "ann")
    salescoach("updates", "approve", proposal["id"], "--as", "mia")
    rows = salescoach.json("sql", "SELECT arr, competitor FROM opportunities WHERE id = 'd2'", "--as", "ann")
    assert rows["rows"] == [[120_000, None]]


@pytest.mark.parametrize(
    ("deal", "setting", "told"),
    [
        ("Acme", "amount=1", "Acme Freight depot (d2)"),
        ("d7", "amount=1", "can see no deal 'd7'"),
        ("d2", "amount", "is not FIELD=VALUE"),
        ("d2", "portal_password=x", "There is no field"),
    ],
)
def test_what_cannot_be_proposed_says_why(salescoach, deal, setting, told):
    assert told in salescoach.refusal("updates", "propose", deal, "--set", setting, "--as", "ann")


def test_in_the_terminal_edit_says_what_to_type_and_that_works(salescoach):
    typed = "tell me about Acme Freight depot\n/2\nset Stage on Acme Freight depot to Discovery\n"
    said = subprocess.run(
        [salescoach.program, "chat", "--as", "ann"],
        input=typed,
        cwd=salescoach.folder,
        env=salescoach.environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert "set Stage on Acme Freight depot to …" in said and "Proposal → Discovery" in said
