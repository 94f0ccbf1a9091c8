"""`connect` and `sync` as real processes."""

import shlex
import signal
import subprocess
import sys
from datetime import date, timedelta

import pytest

from tests.command_line import CommandLine
from tests.syncing import CRMS, seed

TOTAL = ("sql", "SELECT sum(amount) FROM opportunities", "--as", "ann@example.com")
SECRETS = {
    "salesforce": "SALESFORCE_CLIENT_SECRET",
    "hubspot": "HUBSPOT_TOKEN",
    "feishu-base": "FEISHU_APP_SECRET",
}
# It dies with the rows written and their cursor not yet.
DYING = """
import os, signal
from bot.cli import main
from bot.refreshing.sync.progress import Progress
Progress.keep_in = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


@pytest.fixture
def crm(crm_name):
    with CRMS[crm_name]() as crm:
        crm.ids = seed(crm, date.today() + timedelta(30))  # noqa: DTZ011
        yield crm


@pytest.fixture
def salescoach(tmp_path, crm):
    salescoach = CommandLine(tmp_path)
    salescoach.environment |= crm.env
    return salescoach


def killed(salescoach, *arguments):
    command = [sys.executable, "-c", DYING, *arguments]
    done = subprocess.run(command, cwd=salescoach.folder, env=salescoach.environment, check=False)
    assert done.returncode == -signal.SIGKILL


def test_from_credentials_to_a_first_answer_and_through_kills(salescoach, crm, crm_name):
    killed(salescoach, "connect", crm_name)
    assert "salescoach connect" in salescoach.refusal("sync")
    printed = salescoach("connect", crm_name).stdout.splitlines()
    assert any(line.endswith("→ opportunities: 3 records") for line in printed)
    assert any(line.startswith("  ") and line.endswith("→ stage") for line in printed)
    answer = salescoach(*shlex.split(printed[-1].removeprefix("Try: salescoach"))).stdout
    assert "Qualification" in answer and "Data as of" in answer

    crm.edit("opportunities", crm.ids["acme_deal"], amount=1234)
    killed(salescoach, "sync")
    assert salescoach.json(*TOTAL)["rows"] == [[1000]]
    report = salescoach.json("sync")
    assert [it["updated"] for it in report["objects"] if it["kind"] == "opportunities"] == [1]
    assert (report["crm"], report["waiting"]) == (crm_name, 0)
    assert salescoach.json(*TOTAL)["rows"] == [[1234]]


def test_a_missing_setting_is_named_and_a_wrong_key_is_not_shown(salescoach, crm_name):
    name = SECRETS[crm_name]
    assert f"Not set: {name}." in salescoach.refusal("connect", crm_name, **{name: ""})
    refusal = salescoach.refusal("connect", crm_name, **{name: "pat-not-the-key"})
    assert name in refusal and "not-the-key" not in refusal


@pytest.mark.parametrize("crm_name", ["salesforce"])
def test_a_spent_allowance_fails_the_command_and_doctor(salescoach, crm):
    assert "Choose from salesforce, hubspot, feishu-base" in salescoach.refusal("connect", "pipedrive")
    assert "已连接 Salesforce" in salescoach("connect", "salesforce", "--language", "zh").stdout
    crm.fail("spent", times=9)
    reason = salescoach("sync", status=1).stderr.strip()
    assert reason and reason in salescoach("doctor", status=1).stdout
