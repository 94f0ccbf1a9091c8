"""Where output is no terminal, choices are still listed and can still be taken."""

import re
import subprocess

from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.command_line import CommandLine

UNKNOWN = "which pipeline deals feel lucky?"


def test_what_can_be_answered_instead_is_listed_in_ask_and_in_chat(tmp_path):
    salescoach = CommandLine(tmp_path)
    home = Home(Settings.of({"SALESCOACH_HOME": str(tmp_path / "home")}))
    company.fill(home.built_in)
    home.close()
    assert re.search(r"right away:\s+1\. \w", salescoach("ask", UNKNOWN, "--as", "ann").stdout)
    said = subprocess.run(
        [salescoach.program, "chat", "--as", "ann"],
        input=f"{UNKNOWN}\n/1\n",
        cwd=tmp_path,
        env=salescoach.environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert re.search(r"right away:\s+/1 \w.*Source: CRM", said, re.DOTALL)
