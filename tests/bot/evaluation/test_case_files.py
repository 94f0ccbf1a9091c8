import pytest

from agent.core.errors import InputRefused
from bot.evaluation.case import load_cases
from bot.evaluation.runner import run_cases
from bot.settings import Settings

GOOD = """\
date: 2025-06-18
cases:
  - id: first
    person: Ann Archer
    turns:
      - ask: How much did I win?
  - id: second
    person: Bob Baker
    turns:
      - ask: And me?
        says: [no, 1.50]
        rows:
          - SELECT 1
          - SELECT amount FROM opportunities
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("2025-06-18", "soon", 1, "`date`"),
        ("ask: And", "aks: And", 10, "there is no key `aks`"),
        ("    person: Bob Baker\n", "", 7, "`person` is missing"),
        ("id: second", "id: first", 7, "is taken"),
        ("says:", "rows:", 12, "given twice"),
        ("says: [no, 1.50]", "makes: tea", 11, "`makes`"),
        ("And me?", "And: me: too", 10, "Correct the YAML"),
        ("Bob Baker", "Zed Nobody", 8, "Zed Nobody"),
        ("amount FROM", "margin FROM", 14, "gold query"),
        (GOOD, "", 1, "is empty"),
        (GOOD, "- a list", 1, "must have keys"),
    ],
)
async def test_a_malformed_case_names_its_file_and_line_before_any_is_run(
    tmp_path, home, variables, old, new, line, cause
):
    (path := tmp_path / "mine.yml").write_text(GOOD.replace(old, new))
    outcomes = []
    with pytest.raises(InputRefused) as refusal:
        await run_cases(load_cases([path]), Settings.of(variables), outcomes.append)
    assert str(refusal.value).startswith(f"{path}, line {line}: ")
    assert cause in str(refusal.value)
    assert outcomes == []


def test_a_fact_stays_as_it_is_written(tmp_path):
    (tmp_path / "mine.yml").write_text(GOOD)
    assert load_cases([tmp_path])[1].script.turns[0].says == ("no", "1.50")
