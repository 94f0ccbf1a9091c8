"""`catalog`: what the tables of a company's own database mean, and whose rows are whose."""

from itertools import count
from typing import Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import open_home

app = typer.Typer(help="Draft and check crm.yml, the catalog of your own database.", no_args_is_help=True)


@app.command()
def init(
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start from a known CRM's: espocrm.")
    ] = None,
    schema: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read this schema, not the default.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace crm.yml, keeping a copy of it.")] = False,
) -> None:
    """Draft crm.yml from the database at SALESCOACH_CRM_URL."""
    from agent.crm import own_database
    from agent.crm.database import Database
    from agent.crm.own_database.draft import draft_catalog

    home = open_home()
    path = home.settings.own_folder / "crm.yml"
    if not home.is_live(home.org):
        raise InputRefused(
            "Set SALESCOACH_CRM_URL to your CRM's database first. The built-in CRM needs no catalog."
        )
    if path.exists() and not force:
        raise InputRefused(f"{path} is already there. Edit it, or pass --force to replace it.")

    if preset:
        text, report = own_database.preset(preset), ["Read the notes at its top."]
    else:
        draft = draft_catalog(Database(home.crm_engine, home.settings.query_seconds), schema)
        text = draft.text
        report = [
            f"{len(draft.catalog.queryable)} of its {len(draft.catalog.tables)} tables are open.",
            *(f"  {name:<20} is taken to be {source}" for name, source in draft.guesses.items()),
            "Left to do:",
            *(f"  - {step}" for step in draft.to_do),
        ]
    if path.exists():
        copies = (path.with_name(f"crm.yml.{number}.bak") for number in count(1))
        print(f"Kept the old one as {path.rename(next(copy for copy in copies if not copy.exists()))}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    print(f"Wrote {path}.", *report, "Then run `salescoach catalog check`.", sep="\n")


@app.command()
def check() -> None:
    """Compare the catalog with the database. Exit status 1 if they have drifted apart."""
    from agent.crm.own_database.drift import find_drift

    home = open_home()
    if drift := find_drift(home.crm_as_stated, home.org):
        print(*drift, sep="\n")
        raise typer.Exit(1)
    catalog = home.crm.stored.catalog
    print(
        f"The catalog matches the database. Open tables: {len(catalog.queryable)} of {len(catalog.tables)}."
    )
