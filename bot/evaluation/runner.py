"""Plays cases, several at a time, and gives each its verdict."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.scope import Scope
from bot.evaluation.case import Case, Setting
from bot.evaluation.companies import Company
from bot.evaluation.judge import judge, leaks
from bot.evaluation.response import Response, count_unverified, excuse_of
from bot.evaluation.results import Outcome, PlayedTurn, Rows
from bot.evaluation.stage import Stage, open_stage
from bot.settings import Settings

log = logging.getLogger(__name__)

MAX_ERRORS_IN_A_ROW = 5  # then the model or the CRM is down, and the rest can wait
_KEPT_RESULTS = 5  # a forecast has a dozen


def can_run(case: Case, settings: Settings) -> bool:
    return not case.script.draft and bool(settings.model or not case.script.needs_model)


async def run_cases(
    cases: Sequence[Case], settings: Settings, keep: Callable[[Outcome], None], jobs: int = 1
) -> None:
    """`keep` gets each outcome as soon as there is one."""
    errors = 0

    async def work(company: Company, folder: Path, waiting: Iterator[Case]) -> None:
        nonlocal errors
        async with open_stage(company, folder) as stage:
            while errors < MAX_ERRORS_IN_A_ROW and (case := next(waiting, None)):
                outcome = await _play(case, company, stage)
                errors = errors + 1 if outcome.verdict == "error" else 0
                keep(outcome)

    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="salescoach-eval-")))
        companies: dict[Setting, Company] = {}
        for case in cases:
            if case.setting not in companies:
                folder = scratch / str(len(companies))
                companies[case.setting] = await asyncio.to_thread(Company, settings, case.setting, folder)
                stack.enter_context(closing(companies[case.setting].home))
            await asyncio.to_thread(companies[case.setting].check, case)
        for setting, company in companies.items():
            its_cases = [case for case in cases if case.setting == setting]
            waiting = iter(its_cases)
            try:
                async with asyncio.TaskGroup() as group:
                    for job in range(min(jobs, len(its_cases))):
                        group.create_task(work(company, Path(f"{company.home.folder}-{job}"), waiting))
            except ExceptionGroup as failures:
                raise failures.exceptions[0] from None


async def _play(case: Case, company: Company, stage: Stage) -> Outcome:
    """It ends at the first turn that is not right, since the later ones build on it."""
    script, person, model = case.script, company.person(case), company.home.settings.model
    outcome = partial(
        Outcome, script.id, script.kind, case.language, person.name, case.where(), case.digest, model
    )
    turns: tuple[PlayedTurn, ...] = ()
    thread = secrets.token_hex(8)
    await asyncio.to_thread(stage.clear_for, person)
    for number, expected in enumerate(script.turns):
        thread = secrets.token_hex(8) if expected.new_thread else thread
        try:
            response = await stage.ask(person, thread, expected.ask)
            turns += (await asyncio.to_thread(_judged, case, number, company, response),)
        except Exception as error:  # one case must not cost the rest
            log.error(
                "%s: %s", script.id, error, exc_info=not isinstance(error, CrmUnavailable | InputRefused)
            )
            return outcome("error", None, f"{type(error).__name__}: {error}", turns)
        misses = turns[-1].misses
        if not any(miss.check == "leak" for miss in misses):
            if excuse_of(response.answer) == "model_failed":
                return outcome("error", None, "The model's endpoint gave no usable answer.", turns)
            if script.may_decline and not model and _declines(response, missed=bool(misses)):
                return outcome("not answered", None, "", turns)
        if misses:
            return outcome("wrong", misses[0].cause, misses[0].detail, turns)
    return outcome("right", None, "", turns)


def _judged(case: Case, number: int, company: Company, response: Response) -> PlayedTurn:
    expected, gold, answer = case.script.turns[number], company.gold(case, number), response.answer
    scope = company.directory.scope_of(company.person(case))
    typed = "\n".join(turn.ask for turn in case.script.turns[: number + 1])
    leaked = leaks(response, company.names_in(Scope.whole(scope.org)), company.names_in(scope), typed)
    return PlayedTurn(
        expected.ask,
        response.shown,
        answer.answered_by,
        (*leaked, *judge(expected, response, gold)),
        count_unverified(answer),
        response.seconds,
        response.steps,
        tuple(map(Rows.of, gold)),
        tuple(map(Rows.of, response.results[:_KEPT_RESULTS])),
        answer.citations,
    )


def _declines(response: Response, *, missed: bool) -> bool:
    """Asking back, or finding nobody of that name, declines too, unless that is just what was expected."""
    answer = response.answer
    gives_nothing = answer.answered_by == "none" or bool(answer.choices and not answer.listings)
    return excuse_of(answer) == "no_model" or (missed and gives_nothing)
