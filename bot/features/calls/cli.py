"""`calls`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent.core.errors import InputRefused
from bot.command_line import Json, active_person, audit, open_home, print_json, print_table, printable

if TYPE_CHECKING:
    from agent.abilities.calls.analysis import Outcome
    from agent.abilities.calls.store import CallStore
    from bot.home import Home

app = typer.Typer(name="calls", help="Transcripts of calls.", no_args_is_help=True)


def _option(metavar: str, explanation: str) -> Any:
    return typer.Option(metavar=metavar, help=explanation, show_default=False)


@app.command("import")
def import_calls(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="WebVTT, SRT, or a recorder's text or DOCX.")
    ],
    owner: Annotated[str | None, _option("PERSON", "Whose calls they are. It decides who sees them.")] = None,
    customer: Annotated[str | None, _option("NAME", "The customer's name or id.")] = None,
    deal: Annotated[str | None, _option("NAME", "The deal's name or id.")] = None,
    at: Annotated[str | None, _option("TIME", 'When it began, as "2025-03-31 14:00".')] = None,
    call: Annotated[str | None, _option("ID", "The call in the CRM that the file is of.")] = None,
    speaker: Annotated[list[str] | None, _option("LABEL=NAME", 'Who "Speaker 1" is. Repeatable.')] = None,
) -> None:
    """Import transcripts, one call to a file. Importing a call again replaces it."""
    from agent.abilities.calls.importer import CallImporter, Given

    home = open_home()
    zone = home.settings.time_zone
    given = Given(
        owner, customer, deal, _local_time(at, home) if at else None, call, _speakers(speaker or [])
    )
    importer = CallImporter(_store(home), home.crm, home.directory(), given, home.clock().astimezone(zone))
    skipped = 0
    for path in files:
        try:
            done = importer.add(path)
        except InputRefused as refusal:
            skipped += 1
            print(printable(f"Skipped {path}: {refusal}"), file=sys.stderr)
            continue
        audit(home, "import call", call=done.id, owner=done.owner)
        facts = (
            f"{done.started_at:%Y-%m-%d %H:%M}",
            done.owner,
            done.customer or "no customer (see --customer)",
            done.deal or "no deal (see --deal)",
            f"{done.lines:,} lines",
        )
        print(
            printable(
                f"{'Replaced' if done.replaced else 'Added'} {path.name} as {done.id}: {' · '.join(facts)}"
            )
        )
    if skipped:
        raise InputRefused(f"{len(files) - skipped} imported, {skipped} skipped.")


@app.command("list")
def list_calls(
    person: Annotated[
        str | None, typer.Option("--as", metavar="PERSON", help="Only those that this person may see.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many.")] = 30,
    as_json: Json = False,
) -> None:
    """List the latest calls."""
    from agent.abilities.calls.reader import latest_calls
    from agent.core.scope import Scope
    from agent.crm.lookup import Lookup
    from agent.text.display import cell_text

    home = open_home()
    directory = home.directory()
    scope = directory.scope_of(active_person(directory, person)) if person else Scope.whole(home.org)
    lookup = Lookup(home.crm, scope, home.today())
    calls = latest_calls(lookup, limit=limit)
    ids = [call.id for call in calls]

    def having(*tables: str) -> set[str]:
        sql = "SELECT DISTINCT conversation_id FROM {} WHERE conversation_id IN (:ids)"
        found = (
            lookup.rows(sql.format(each), ids=ids) for each in tables if lookup.has(each, "conversation_id")
        )
        return {str(row["conversation_id"]) for rows in found for row in rows}

    transcribed, analysed = (
        having("transcripts"),
        having("call_findings", "task_evaluations", "skill_evaluations"),
    )
    columns = ("id", "started_at", "owner", "customer", "minutes", "state")
    rows = [
        (
            call.id,
            call.started_at,
            owner.name if (owner := directory.get(call.owner_id)) else None,
            call.customer,
            call.minutes,
            "analysed" if call.id in analysed else "transcript" if call.id in transcribed else "logged",
        )
        for call in calls
    ]
    if as_json:
        print_json({"calls": [dict(zip(columns, row, strict=True)) for row in rows]})
    elif rows:
        print_table(columns, [list(map(cell_text, columns, row)) for row in rows])
    else:
        print("There are no calls. Add some with `salescoach calls import`.")


@app.command()
def analyse(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="By default, those not yet analysed.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Also those that have been analysed.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Only this many, the latest first.")] = None,
    at_once: Annotated[int, typer.Option(min=1, max=32, help="Requests to the model at a time.")] = 4,
) -> None:
    """Have the model find needs, objections, competitors and scores, each with a quote that is checked."""
    import asyncio

    from agent.crm.schema import conversations

    home = open_home()
    store, model = _store(home), home.settings.for_model()
    if model is None:
        raise InputRefused(
            "Analysing needs a model. Set SALESCOACH_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY."
        )
    if ids:
        calls = store.transcribed(conversations.c.id.in_(ids))
        if lacking := set(ids) - {call["id"] for call in calls}:
            raise InputRefused(f"There is no transcript of {min(lacking)!r}. See `salescoach calls list`.")
    else:
        calls = store.transcribed(*([] if again else [conversations.c.analysed_at.is_(None)]))
    if not (calls := calls[:limit]):
        print("No transcript is waiting. Import some, or pass --again.")
        return

    from agent.abilities.calls.analysis import CallAnalysis
    from bot.features.calls.feature import CallsSettings

    outcomes: list[Outcome] = []

    def report(outcome: "Outcome") -> None:
        outcomes.append(outcome)
        said = outcome.failure or f"{outcome.kept} findings, {outcome.dropped} dropped"
        print(printable(f"{len(outcomes)}/{len(calls)} {outcome.call_id}: {said}"), file=sys.stderr)

    print(f"Sending {len(calls):,} to {model.name}. You can stop, and run this again later.", file=sys.stderr)
    try:
        analysis = CallAnalysis(
            store, model, home.settings.section(CallsSettings).call_part_characters, home.clock
        )
        asyncio.run(analysis.run(calls, report, at_once))
    finally:
        done = [each for each in outcomes if not each.failure]
        audit(home, "analyse calls", calls=len(done), model=model.name)
    print(
        f"Analysed {len(done):,} of {len(calls):,}: {sum(each.kept for each in done):,} findings kept, and "
        f"{sum(each.dropped for each in done):,} dropped as malformed or not in the transcript."
    )
    if len(done) < len(calls):
        print("The rest are as they were. Check `salescoach doctor`, and run this again.", file=sys.stderr)
        raise typer.Exit(1)


@app.command()
def remove(call_id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Remove a transcript and what was found in it."""
    home = open_home()
    store = _store(home)
    store.remove(store.call(call_id)["id"], home.today())
    audit(home, "remove call", call=call_id)
    print(printable(f"Removed the transcript and the analysis of {call_id}."))


def _store(home: "Home") -> "CallStore":
    from agent.abilities.calls.store import CallStore

    if home.is_live(home.org):
        raise InputRefused(
            "Answers come straight from your CRM's database, which Salescoach never writes calls to. Keep "
            "transcripts there and map them in crm.yml as `transcripts`, as "
            "docs/operate/own-database.md shows."
        )
    return CallStore(home.built_in, home.org)


def _local_time(text: str, home: "Home") -> datetime:
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(home.settings.time_zone).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise InputRefused(f'--at {text!r} is not a time. Write it as "2025-03-31 14:00".') from None


def _speakers(pairs: list[str]) -> dict[str, str]:
    named = {label.strip(): name.strip() for label, _, name in (pair.partition("=") for pair in pairs)}
    if not all((*named, *named.values())):
        raise InputRefused('Write --speaker as LABEL=NAME, such as "Speaker 1=Ann Archer".')
    return named
