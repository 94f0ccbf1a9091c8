"""`fields`."""

from typing import Annotated

import typer

from bot.command_line import Json, audit, open_home, print_json, print_rows, printable

app = typer.Typer(help="The company's own fields, and which of them are hidden.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="As `fields` lists it, or TABLE.NAME.")]


@app.callback(invoke_without_command=True)
def list_fields(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from agent.crm.importing.definitions import described, why_hidden
    from agent.crm.importing.hiding import all_fields

    home = open_home()
    fields = all_fields(home.built_in, home.org)
    if as_json:
        keys = ("table", "name", "label", "type", "hidden", "unit", "currency")
        print_json({"fields": [{key: getattr(each, key) for key in keys} for each in fields]})
        return
    rows = [
        {
            "table": each.table,
            "name": each.name,
            "label": each.label,
            "type": described(each),
            "hidden": why_hidden(each) if each.hidden else "",
        }
        for each in fields
    ]
    print_rows(
        rows, "There are no fields of your own. An import keeps each column that it does not know as one."
    )


@app.command()
def allow(name: Name) -> None:
    """Show a field to everyone who can see its record."""
    print(printable(f"{_decide(name, allowed=True)} is now shown to everyone who can see its record."))


@app.command()
def hide(name: Name) -> None:
    """Keep a field out of every answer, and from the model. Its values stay stored."""
    print(printable(f"{_decide(name, allowed=False)} is now hidden from everyone, and from the model."))


def _decide(reference: str, *, allowed: bool) -> str:
    from agent.crm.importing.hiding import all_fields, decide, find_field

    home = open_home()
    field = find_field(all_fields(home.built_in, home.org), reference)
    which = {"table": field.table, "name": field.name, "label": field.label}
    decide(home.built_in, home.org, **which, allowed=allowed)
    audit(home, "allow field" if allowed else "hide field", **which)
    return f"{field.table}.{field.name}"
