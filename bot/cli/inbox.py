"""`inbox`."""

from typing import Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import Json, open_home, print_json, print_rows

app = typer.Typer(help="Events that are waiting, or were set aside.", no_args_is_help=True)


@app.command("list")
def list_events(as_json: Json = False) -> None:
    """Show each event that has not been answered, oldest first."""
    from adapters.chat.messages import Incoming
    from bot.inbox.store import Inbox
    from bot.state.tables import OPEN

    events = [
        {
            "id": job.id,
            "state": "set aside" if job.state == "failed" else job.state,
            "received": job.received_at.isoformat(" ", "seconds"),
            "from": f"{job.event.sender.platform}:{job.event.sender.user}",
            "text": job.event.text if isinstance(job.event, Incoming) else f"({job.event.kind})",
            "failure": job.failure or "",
        }
        for job in Inbox(open_home().records).listed(*OPEN, "failed")
    ]
    if as_json:
        print_json(events)
    else:
        print_rows(events, "Nothing is waiting, and nothing was set aside.", lambda cell: str(cell)[:100])


@app.command()
def retry(
    ids: Annotated[list[int] | None, typer.Argument(metavar="[ID]...", help="From `inbox list`.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every event that was set aside.")] = False,
) -> None:
    """Have `serve` answer events that were set aside."""
    from bot.inbox.store import Inbox

    if bool(ids) == every:
        raise InputRefused("Give either the ids that `salescoach inbox list` shows, or --all.")
    inbox = Inbox(open_home().records)
    set_aside = {job.id: job for job in inbox.listed("failed")}
    chosen = sorted(set(ids or set_aside))
    if unknown := [str(each) for each in chosen if each not in set_aside]:
        raise InputRefused(f"No event {', '.join(unknown)} is set aside. See `salescoach inbox list`.")
    for each in chosen:
        inbox.retry(set_aside[each])
    print(f"Put {len(chosen)} back in the inbox, for `serve` to answer.")
