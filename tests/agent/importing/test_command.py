import pytest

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
