"""`token`: the secrets with which a person's own tools, agents and browser reach the assistant."""

import sys
from datetime import timedelta
from typing import Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import active_person, open_home, print_table

app = typer.Typer(help="Tokens for A2A, MCP and the console.", no_args_is_help=True)


@app.command()
def create(
    person: str,
    name: Annotated[str, typer.Option(help="What it is for.")] = "",
    days: Annotated[int | None, typer.Option(min=1, max=3650, help="Let it expire after this long.")] = None,
) -> None:
    """Print a new token that acts as PERSON. It is shown only this once."""
    from bot.people.tokens import Tokens
    from bot.state.audit import COMMAND_LINE

    home = open_home()
    who = active_person(home.directory(), person)
    print(Tokens(home.records).issue(who, COMMAND_LINE, name=name, lasts=timedelta(days) if days else None))
    print(f"It acts as {who.name}, and cannot be shown again.", file=sys.stderr)


@app.command()
def link(person: str) -> None:
    """Print a link that signs PERSON in to the console, once and within ten minutes."""
    from bot.people.tokens import Tokens
    from bot.state.audit import COMMAND_LINE

    home = open_home()
    who = active_person(home.directory(), person)
    print(Tokens(home.records).link(who, COMMAND_LINE, home.settings.public_url or "http://127.0.0.1:10000"))


@app.command("list")
def list_tokens() -> None:
    """The tokens, console sessions and sign-in links that are valid."""
    from bot.people.tokens import Tokens

    home = open_home()
    names = {person.id: person.name for person in home.directory()}
    rows = [
        (
            each.id,
            names.get(each.person_id, each.person_id),
            each.kind,
            each.name,
            f"{each.issued_at:%Y-%m-%d}",
            f"{each.expires_at:%Y-%m-%d}" if each.expires_at else "never",
        )
        for each in Tokens(home.records).all()
    ]
    print_table(("id", "person", "kind", "name", "issued", "expires"), rows)


@app.command()
def revoke(
    which: Annotated[str, typer.Argument(metavar="ID_OR_PERSON", help="One token's id, or a person.")],
) -> None:
    """End one token, or all of a person's tokens and sessions, at once."""
    from bot.people.tokens import Tokens
    from bot.state.audit import COMMAND_LINE

    home = open_home()
    tokens = Tokens(home.records)
    chosen = [each for each in tokens.all() if each.id == which]
    if not chosen:
        try:
            person = home.directory().find(which)
        except InputRefused as refusal:
            raise InputRefused(
                f"No token has that id; `salescoach token list` shows them. {refusal}"
            ) from None
        chosen = [each for each in tokens.all() if each.person_id == person.id]
    for token in chosen:
        tokens.revoke(token, COMMAND_LINE)
    print(f"Revoked {len(chosen)}.")
