"""`updates`: deciding on a proposed change, and getting approved ones into the company's CRM."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from agent.core.errors import InputRefused
from bot.command_line import (
    As,
    Day,
    Json,
    active_person,
    asker_named,
    audit,
    open_home,
    print_json,
    print_rows,
    print_text,
)

if TYPE_CHECKING:
    from agent.abilities.updates.approvals import Action

app = typer.Typer(
    name="updates", help="Changes to the CRM: proposing, approving and handing them on.", no_args_is_help=True
)

Id = Annotated[str, typer.Argument(metavar="ID", help="As `ask` or `updates propose` shows it.")]


@app.command()
def propose(
    deal: Annotated[str, typer.Argument(metavar="DEAL", help="Its name or id, or its customer's name.")],
    settings: Annotated[
        list[str],
        typer.Option("--set", metavar="FIELD=VALUE", help="Give it for each field. No value empties it."),
    ],
    person: As,
    day: Day = None,
    as_json: Json = False,
) -> None:
    """Propose a change to a deal. Nothing is written until it is approved."""
    from rich.console import Console

    from adapters.chat.messages import Reply
    from adapters.terminal.screen import draw
    from bot.features.updates.cards import by_command, proposal_parts
    from bot.features.updates.typed_change import propose_typed
    from bot.turn.replies import as_json as in_json

    home = open_home()
    asker = asker_named(home, person, day, "")
    answer = propose_typed(home, asker, deal, settings)
    if as_json:
        print_json(in_json(answer, []))
    else:
        [proposal] = answer.proposals
        Console().print(draw(Reply.of(*proposal_parts(proposal, asker.language))))
        print(by_command(proposal, asker.person, asker.language))


@app.command()
def approve(proposal: Id, person: As, day: Day = None) -> None:
    """Apply a proposed change, as the person who asked for it."""
    _decide("approve", proposal, person, day)


@app.command()
def cancel(proposal: Id, person: As) -> None:
    """Turn down a proposed change."""
    _decide("cancel", proposal, person, None)


@app.command()
def undo(proposal: Id, person: As, day: Day = None) -> None:
    """Take back a change, unless its records have moved on."""
    _decide("undo", proposal, person, day)


@app.command("list")
def list_changes(as_json: Json = False) -> None:
    """Show what the company's CRM does not have yet."""
    from agent.abilities.updates.local_changes import LocalChanges
    from agent.abilities.updates.records import NAMED_BY
    from agent.crm.importing.store import open_store
    from bot.refreshing.sync.pushing import waiting_writes

    home, rows = open_home(), []
    with open_store(home.built_in, home.org) as store:
        for mark in LocalChanges(store).all():
            record = store.record(*mark.key)
            state = "sent" if mark.has_left else "to send"
            rows.append(
                {
                    "table": mark.kind,
                    "id": mark.id,
                    "name": record[NAMED_BY[mark.kind]],
                    "changed": "new" if mark.is_new else ", ".join(mark.ours),
                    "state": "retired" if record["retired_on"] else "conflict" if mark.conflicts else state,
                    "conflict": mark.disagreement(store),
                }
            )
    waiting = waiting_writes(home)
    if as_json:
        print_json({"records": rows, "waiting": waiting})
        return
    if rows or not waiting:
        print_rows(rows, "No change waits for the company's CRM.", str)
    if waiting:
        print(f"Writes waiting for the connected CRM: {waiting:,}. `salescoach sync` tries them now.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="Where the files go.")] = Path(),
    again: Annotated[bool, typer.Option("--again", help="Also what has left before.")] = False,
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Workbooks, which keep a + or = as it is.")] = False,
) -> None:
    """Write what the company's CRM does not have yet to files that it can import."""
    from agent.abilities.updates.crm_writes import CrmWriter
    from agent.abilities.updates.exports import sheets
    from agent.abilities.updates.local_changes import LocalChanges
    from bot.features.updates.feature import open_approvals
    from bot.turn.spreadsheets import as_csv, as_plain_xlsx

    home = open_home()
    stamp, written = f"{home.clock().astimezone(home.settings.time_zone):%Y%m%d-%H%M%S}", {}
    with CrmWriter(home.built_in, home.org).writing() as store:
        changes = LocalChanges(store)
        marks = [mark for mark in changes.all() if not store.record(*mark.key)["retired_on"]]
        sender = open_approvals(home).sender
        sending = sender.under_way() if sender else set()
        due = [
            mark
            for mark in marks
            if not (mark.conflicts or mark.key in sending) and (again or not mark.has_left)
        ]
        for sheet in sheets(store, [replace(mark, sent=None) for mark in due] if again else due):
            path = folder / f"{sheet.name}-{stamp}.{'xlsx' if xlsx else 'csv'}"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    file.write((as_plain_xlsx if xlsx else as_csv)(sheet.rows))
            except OSError as error:
                raise InputRefused(
                    f"{path} cannot be written ({error.strerror}). Name another folder."
                ) from None
            written[str(path)] = len(sheet.rows) - 1
        for mark in due:
            changes.hand_over(mark.key, mark.ours)
    if written:
        audit(home, "export updates", files=written)
    for name, count in written.items():
        print(f"{name}: {count:,} {'record' if count == 1 else 'records'}")
    if not written:
        print("Nothing new to export. --again writes what has left before.")
    if sending:
        print(f"Left out while the webhook is still trying to send them: {len(sending):,}.")
    if disputed := sum(bool(mark.conflicts) for mark in marks):
        print(f"Left out until they are settled: {disputed:,} in conflict. See `salescoach updates list`.")


@app.command()
def settle(
    record: Annotated[str, typer.Argument(metavar="ID", help="The record's, from `updates list`.")],
    keep: Annotated[
        Literal["ours", "theirs"], typer.Option(help="The values from chat, or those of the company's CRM.")
    ],
) -> None:
    """End a conflict between a change from chat and an import."""
    from agent.abilities.updates.crm_writes import CrmWriter

    home = open_home()
    CrmWriter(home.built_in, home.org).settle(record, keep, home.today())
    audit(home, "settle update", record=record, keep=keep)
    print(
        "Kept ours, for the next `salescoach updates export`." if keep == "ours" else "Took the CRM's values."
    )


def _decide(action: "Action", proposal_id: str, person: str, day: Day) -> None:
    from bot.features.updates.cards import in_full, sentences, state
    from bot.features.updates.feature import open_approvals
    from bot.state.audit import COMMAND_LINE

    home, say = open_home(), sentences("en")
    who = active_person(home.directory(), person)
    decision = open_approvals(home).decide(action, proposal_id, who.id, home.today(day), COMMAND_LINE)
    if (proposal := decision.proposal) is None:
        raise InputRefused(f"{who.name} has asked for no change with the id {proposal_id!r}.")
    if decision.refusal:
        raise InputRefused(say(f"refusals.{decision.refusal}", state=state(proposal, say)))
    if proposal.has_failed:
        again = "To try again, make a new change with `salescoach updates propose`."
        raise InputRefused(f"{in_full(proposal, say)}\n{again}")
    print_text(in_full(proposal, say))
    if action == "approve" and proposal.then:
        print(say("not_resumed", request=proposal.then))
