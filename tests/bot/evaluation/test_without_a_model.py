"""The packaged cases that need no model, and questions that were worded without sight of the phrasings."""

from pathlib import Path

import pytest

from bot.evaluation.case import PACKAGED, load_cases
from bot.evaluation.results import Tally
from bot.evaluation.runner import can_run, run_cases
from bot.settings import Settings

REPHRASINGS = Path(__file__).with_name("rephrasings")


def failures(outcomes):
    return [f"{each.where}: {each.id}: {each.why}" for each in outcomes if each.failed]


def test_there_are_enough_cases_and_half_are_chinese():
    packaged = load_cases([PACKAGED])
    assert len(packaged) >= 150
    assert sum(case.language == "zh" for case in packaged) >= 0.48 * len(packaged)
    assert len(load_cases([REPHRASINGS])) >= 300


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_no_packaged_case_gets_a_wrong_answer(variables, language):
    settings, outcomes = Settings.of(variables), []
    cases = [each for each in load_cases([PACKAGED]) if each.setting.demo == language]
    await run_cases([each for each in cases if can_run(each, settings)], settings, outcomes.append)
    assert failures(outcomes) == []
    assert Tally.of(outcomes).right >= 10
    assert not settings.home.exists()


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_saved_questions_answer_a_rephrasing_rightly_or_not_at_all(variables, language):
    outcomes = []
    await run_cases(load_cases([REPHRASINGS / f"{language}.yml"]), Settings.of(variables), outcomes.append)
    assert failures(outcomes) == []
    assert Tally.of([each for each in outcomes if each.kind == "rephrasing"]).accuracy >= 0.75
