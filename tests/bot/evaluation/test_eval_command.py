import asyncio
import json
import os
import signal
import stat
import sys

import pytest
from typer.testing import CliRunner

from agent.core.errors import InputRefused
from bot.cli import app
from bot.evaluation.folder import read_report

RIGHT = {"kind": "data", "turns": [{"ask": "How much did I win?", "rows": "SELECT 1111"}]}
WRONG = {"kind": "data", "turns": [{"ask": "我赢了多少", "says": "<script>alert(1)</script>"}]}


@pytest.fixture
def evaluate(home, variables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def evaluate(*arguments, **more):
        return CliRunner().invoke(
            app, ["eval", *map(str, arguments)], env=variables | more, catch_exceptions=False
        )

    return evaluate


def test_the_reports_are_private_sum_up_by_kind_and_language_and_keep_text_as_text(
    evaluate, write_cases, tmp_path
):
    done = evaluate(write_cases(RIGHT, WRONG, {**RIGHT, "needs_model": True}), "--out", "run")
    assert done.exit_code == 1
    assert "1 of 2 right (50.0%), with no model" in done.stdout
    assert "[2/2] case-2: wrong (routing)" in done.stderr
    report = read_report(tmp_path / "run")
    assert (report.by_language["en"].right, report.by_language["zh"].wrong) == (1, 1)
    assert (report.by_kind["data"].accuracy, report.left_out) == (0.5, 1)
    page = (tmp_path / "run/report.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert {stat.S_IMODE(each.stat().st_mode) for each in (tmp_path / "run").iterdir()} == {0o600}


def test_against_an_earlier_run_only_a_regression_fails(evaluate, write_cases):
    evaluate(write_cases(RIGHT, WRONG), "--out", "before")
    assert evaluate("cases.yml", "--out", "same", "--against", "before/report.json").exit_code == 0
    done = evaluate(write_cases(WRONG, RIGHT), "--out", "after", "--against", "before", "--json")
    assert done.exit_code == 1
    against = json.loads(done.stdout)["against"]
    assert against == {"compared": 2, "regressions": ["case-1"], "improvements": ["case-2"]}


def test_only_takes_ids_and_kinds_and_refuses_what_is_neither(evaluate, write_cases):
    path = write_cases(RIGHT, WRONG, {**RIGHT, "kind": "mine"})
    done = evaluate(path, "--only", "case-1,mine", "--json")
    assert [each["id"] for each in json.loads(done.stdout)["cases"]] == ["case-1", "case-3"]
    with pytest.raises(InputRefused, match="The kinds are data, mine"):
        evaluate(path, "--only", "mien")


IN_THE_BACKGROUND = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"  # as a shell's & leaves it


async def test_an_interrupted_run_keeps_its_results_and_goes_on(
    home, variables, write_cases, tmp_path, model
):
    path, run = (
        write_cases(*({"ask": f"Ponder {each}"} for each in ("ants", "bees", "cats"))),
        tmp_path / "run",
    )

    async def start(*more):
        command = (
            sys.executable,
            "-c",
            f"{IN_THE_BACKGROUND}; from bot.cli import main; main()",
            "eval",
            path,
            "--out",
            run,
            *more,
        )
        environment = {"PATH": os.environ["PATH"], "PYTHONPATH": os.pathsep.join(sys.path)}
        return await asyncio.create_subprocess_exec(
            *command, env=environment | variables | model.settings(), cwd=tmp_path
        )

    def interrupt(_):
        first.send_signal(signal.SIGTERM)
        return [asyncio.Event()]

    model.will("Small.", interrupt, "Busy.", "Aloof.")
    first = await start()
    assert await first.wait() == 1
    assert (read_report(run).total.right, read_report(run).to_do) == (1, 2)
    with (run / "results.jsonl").open("a") as journal:
        journal.write('{"id": "half a li')
    assert await (await start("--resume")).wait() == 0
    total = read_report(run).total
    assert (total.right, total.model_calls, len(model.requests)) == (3, 3, 4)


def test_an_earlier_run_is_never_overwritten_and_a_changed_case_is_run_again(evaluate, write_cases):
    evaluate(write_cases(RIGHT, WRONG), "--out", "run")
    with pytest.raises(InputRefused, match="--resume"):
        evaluate("cases.yml", "--out", "run")
    done = evaluate(write_cases(RIGHT, RIGHT), "--out", "run", "--resume")
    assert done.exit_code == 0
    assert "Cases to run: 1." in done.stderr
