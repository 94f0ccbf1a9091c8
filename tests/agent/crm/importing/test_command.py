import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from agent.crm import importing
from agent.text.language import read_yaml
from bot import refreshing
from tests.command_line import CommandLine

DEALS = "Ref,Owner,Stage,Amount,Close date\nA,Ann Lee,Inked,$10,03/04/2026\nB,Ann Lee,Inked,€10,03/04/2026\n"
OPTIONS = [
    "--map",
    "Ref=id",
    "--stage",
    "Inked=won",
    "--dates",
    "dmy",
    "--currency",
    "USD",
    "--rate",
    "EUR=1.5",
]


@pytest.fixture
def salescoach(tmp_path):
    (tmp_path / "deals.csv").write_text(DEALS, encoding="utf-8")
    return CommandLine(tmp_path)


def test_the_command_prints_its_mapping_and_needs_its_options_once(salescoach):
    printed = salescoach("import", "deals.csv", *OPTIONS).stdout
    assert {"  Ref → id", "  Inked (won): 2 for 25"} <= set(printed.splitlines())
    [sheet] = salescoach.json("import", "deals.csv")["sheets"]
    assert (sheet["rows"], sheet["added"], sheet["updated"]) == (2, 0, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [([], 'deals.csv row 2, "Close date"'), (["--rate", "EUR"], "Write it like --rate")],
)
def test_refused_input_exits_with_2_and_the_reason(salescoach, options, message):
    assert message in salescoach.refusal("import", "deals.csv", *options)


def test_it_speaks_chinese_when_told_to_or_under_a_chinese_locale(salescoach):
    assert "第 2 行“Close date”列：03/04/2026 可能是" in salescoach.refusal(
        "import", "deals.csv", LC_ALL="zh_CN.UTF-8"
    )
    assert "已导入 2 条记录。" in salescoach("import", "deals.csv", *OPTIONS, "--language", "zh").stdout


def test_it_prints_where_the_output_is_not_utf_8(salescoach):
    assert (
        "Imported 2 records." in salescoach("import", "deals.csv", *OPTIONS, PYTHONIOENCODING="ascii").stdout
    )


def test_at_a_terminal_it_asks(salescoach):
    ours, theirs = os.openpty()
    os.write(ours, b"2\n1\n")  # month first, won
    done = subprocess.run(
        [salescoach.program, "import", "deals.csv", *OPTIONS[-4:]],
        cwd=salescoach.folder,
        env=salescoach.environment,
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=120,
    )
    os.close(ours)
    os.close(theirs)
    assert {"  Inked (won): 2 for 25", "  Dates are read month first."} <= set(done.stdout.splitlines())


def test_an_import_that_is_killed_just_after_its_commit_is_in_the_audit_log(salescoach):
    killed = """if True:
        import os, bot.cli, bot.refreshing.importing as importing
        commit = importing.import_files
        importing.import_files = lambda *given, **named: (commit(*given, **named), os._exit(9))
        bot.cli.main()"""
    CommandLine(salescoach.folder, sys.executable)("-c", killed, "import", "deals.csv", *OPTIONS, status=9)
    for _ in range(2):
        assert salescoach("audit").stdout.count("deals.csv") == 1


@pytest.mark.parametrize("package", [importing, refreshing])
def test_every_message_has_its_chinese_with_the_same_values(package):
    def values(language):
        entries = read_yaml(Path(package.__file__).with_name(f"{language}.yml"))
        return {key: set(re.findall(r"\{(\w+)[}:!.]", str(entry))) for key, entry in entries.items()}

    assert values("zh") == values("en")
