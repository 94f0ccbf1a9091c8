"""`eval` and `insights`."""

import shlex
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import Json, open_home, print_json, print_table, print_text

if TYPE_CHECKING:
    from bot.evaluation.insights import Group
    from bot.evaluation.results import Report
    from bot.settings import Settings

_SHOWN_OF_A_GROUP = 5

TurnId = Annotated[str, typer.Argument(metavar="TURN", help="Its id, as `salescoach insights` lists it.")]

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
    """Measure the answers. Runs cases through the bot, and says why each wrong answer was wrong."""
    import asyncio

    from bot.evaluation import folder, summary
    from bot.evaluation.case import PACKAGED, choose, load_cases
    from bot.evaluation.results import Outcome, Report
    from bot.evaluation.runner import can_run, run_cases
    from bot.settings import Settings
    from bot.state.records import system_clock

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
        print_text(f"[{len(done)}/{len(cases)}] {outcome.id}: {summary.verdict(outcome)}", aside=True)

    waiting = [case for name, case in cases.items() if name not in done]
    print_text(f"Cases to run: {len(waiting):,}. Results go to {run.path}.", aside=True)

    async def run_until_told_to_end() -> None:
        running = asyncio.create_task(run_cases(waiting, settings, keep, jobs))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        await running

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run_until_told_to_end())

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
        print_text(f"To go on, run it again with --out {shlex.quote(str(run.path))} --resume", aside=True)
    raise typer.Exit(0 if report.passes else 1)


def _print_report(report: "Report") -> None:
    from bot.evaluation import summary

    for outcome in report.cases:
        if outcome.failed:
            print_text(f"{outcome.id}: {summary.verdict(outcome)}. {outcome.why}\n  {outcome.where}")
    print(f"\n{summary.headline(report)}\n")
    print_table(summary.COLUMNS, summary.table(report))
    print_text("\n" + "\n".join(summary.remarks(report)))


@insights.callback(invoke_without_command=True)
def list_insights(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=1, max=36_500, help="How far to look back.")] = 30,
    limit: Annotated[int, typer.Option(min=1, help="How many groups of like questions to show.")] = 20,
    as_json: Json = False,
) -> None:
    """List what people ask that fails. An answer can be turned into a saved question or a case."""
    if context.invoked_subcommand:
        return

    from bot.evaluation.insights import gather

    home = open_home()
    found = gather(home.records, home.clock() - timedelta(days))
    if as_json:
        print_json(asdict(found))
        return
    print(f"Questions in the last {days:,} days: {found.turns:,}. Failed: {sum(map(len, found.failing)):,}.")
    for groups, advice in (
        (found.failing, "`salescoach insights case TURN` makes a case of one of these:"),
        (found.liked, "`salescoach insights save TURN` makes a saved question of one of these:"),
    ):
        if groups:
            print(f"\n{advice}\n")
            rows = [row for group in groups[:limit] for row in _group_rows(group, home.settings)]
            print_table(("Asked", "Turn", "Day", "Person", "Sign", "Question"), rows)
        if len(groups) > limit:
            print(f"{len(groups) - limit:,} more. Raise --limit.")


def _group_rows(group: "Group", settings: "Settings") -> Iterator[list[str]]:
    from bot.evaluation.history import SHORT_ID

    for place, each in enumerate(group[:_SHOWN_OF_A_GROUP]):
        asked, day = "" if place else f"{len(group):,}×", str(settings.today(each.at))
        yield [asked, each.turn[:SHORT_ID], day, each.person, ", ".join(each.signs), each.question[:200]]


@insights.command("save")
def save_question(
    turn: TurnId,
    question: Annotated[str | None, typer.Option(help="The question in full, or in better words.")] = None,
) -> None:
    """Make a saved question of a good answer."""
    from bot.evaluation.saved_question import save_answer

    home = open_home()
    saved = save_answer(home, turn, question)
    print_text(f"Saved {saved.entry['title']!r} in {home.questions_file}:\n\n{saved.entry['sql']}\n")
    print_text("\n".join((*saved.freed, "Read the SQL once, then restart `salescoach serve`.")))


@insights.command("case")
def make_case(
    turn: TurnId,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: under cases/ in the home.")
    ] = None,
) -> None:
    """Make a case of a bad answer, for you to complete."""
    from bot.evaluation.case_drafts import draft_case

    path = draft_case(open_home(), turn, to)
    print(f"Wrote {path}. Add what the right answer has, then run `salescoach eval` on it.")
