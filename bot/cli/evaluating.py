"""`eval` and `insights`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.errors import InputRefused
from bot.cli.options import Json, print_table

if TYPE_CHECKING:
    from bot.evaluation.results import Report

insights = typer.Typer(rich_markup_mode=None)


def evaluate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[CASES]...", help="Files or folders. Default: the packaged."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Ids or kinds, with commas between.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=32, help="How many cases run side by side.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Where the reports go.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")] = False,
    against: Annotated[
        Path | None, typer.Option(metavar="REPORT", help="An earlier report.json. Only regressions fail.")
    ] = None,
    no_model: Annotated[bool, typer.Option("--no-model", help="Run as if no model were set.")] = False,
    as_json: Json = False,
) -> None:
    """Run cases through the bot, and report which answers were right and why the others were not."""
    import asyncio
    import shlex
    import signal
    from contextlib import suppress

    from bot.evaluation import folder, summary
    from bot.evaluation.case import PACKAGED, choose, load_cases
    from bot.evaluation.results import Outcome, Report
    from bot.evaluation.running import can_run, run_cases
    from bot.home import system_clock
    from bot.settings import Settings

    settings = Settings.load().model_copy(update={"model": None} if no_model else {})
    names = [name.strip() for each in only or () for name in each.split(",") if name.strip()]
    chosen = choose(load_cases(paths or [PACKAGED]), names)
    cases = {case.script.id: case for case in chosen if can_run(case, settings)}
    if not cases:
        raise InputRefused(
            "Each of these cases is a draft or needs a model. Finish it, or set SALESCOACH_MODEL."
        )
    earlier = folder.read_report(against) if against else None
    if earlier and not any(each.id in cases for each in earlier.cases):
        raise InputRefused(f"{against} has none of these cases. Name a run of the same ones.")
    if resume and not out:
        raise InputRefused("--resume needs the folder of the run to go on with. Give it as --out.")
    run = folder.RunFolder(out or Path(f"salescoach-eval/{system_clock():%Y%m%d-%H%M%S}"), resume=resume)
    done = {
        name: each
        for name, each in run.outcomes().items()
        if name in cases and each.verdict != "error"
        if (each.digest, each.model) == (cases[name].digest, settings.model)
    }

    def keep(outcome: Outcome) -> None:
        run.add(outcome)
        done[outcome.id] = outcome
        _print(f"[{len(done)}/{len(cases)}] {outcome.id}: {summary.verdict(outcome)}", aside=True)

    waiting = [case for name, case in cases.items() if name not in done]
    _print(f"Cases to run: {len(waiting):,}. Results go to {run.path}.", aside=True)
    before = signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run_cases(waiting, settings, keep, jobs))
    finally:
        signal.signal(signal.SIGTERM, before)

    outcomes = [done[name] for name in cases if name in done]
    report = Report.of(
        outcomes, settings.model, earlier, left_out=len(chosen) - len(cases), to_do=len(cases) - len(done)
    )
    page = run.publish(report)
    if as_json:
        print(folder.as_json(report))
    else:
        _print_report(report)
        print(f"Each case, step by step: {page}")
    if report.to_do or report.total.errors:
        _print(f"To go on, run it again with --out {shlex.quote(str(run.path))} --resume", aside=True)
    raise typer.Exit(0 if report.passes else 1)


def _print_report(report: "Report") -> None:
    from bot.evaluation import summary

    for outcome in report.cases:
        if outcome.failed:
            _print(f"{outcome.id}: {summary.verdict(outcome)}. {outcome.why}\n  {outcome.where}")
    print(f"\n{summary.headline(report)}\n")
    print_table(summary.COLUMNS, summary.table(report))
    _print("\n" + "\n".join(summary.remarks(report)))


def _print(text: str, *, aside: bool = False) -> None:
    """What people and records say must not steer the terminal."""
    from adapters.terminal.drawing import words

    print(words(text).plain, file=sys.stderr if aside else sys.stdout, flush=True)


@insights.callback(invoke_without_command=True)
def list_insights() -> None:
    """What people ask that fails."""
