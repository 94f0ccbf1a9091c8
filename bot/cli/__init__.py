"""The command line. Each command imports what it needs when it runs, so that `--help` is instant."""

import gc
import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from agent.core.errors import CrmUnavailable, InputRefused
from bot.app.features import feature_commands, features
from bot.cli import (
    catalog,
    demo,
    evaluation,
    fields,
    imports,
    inbox,
    operations,
    organisations,
    people,
    questions,
    serve,
    sources,
    tokens,
)
from bot.state.disk import NoRoom, is_full, no_room

app = typer.Typer(
    help="A sales assistant for Slack and Feishu that answers from your CRM.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command("import")(imports.import_exports)
app.add_typer(fields.app, name="fields")
app.add_typer(catalog.app, name="catalog")
app.command()(questions.ask)
app.command()(questions.chat)
app.command()(questions.sql)
for commands in feature_commands():
    app.add_typer(commands)
app.add_typer(sources.app, name="sources")
app.add_typer(people.app, name="people")
app.add_typer(tokens.app, name="token")
app.add_typer(organisations.app, name="organisations")
app.command("audit")(organisations.show_audit)
app.command("eval")(evaluation.evaluate)
app.add_typer(evaluation.insights, name="insights")
app.command()(serve.serve)
app.command()(serve.doctor)
app.add_typer(inbox.app, name="inbox")
app.command()(operations.backup)
app.command()(operations.restore)
app.command()(operations.prune)


@app.callback()
def choose_organisation(
    context: typer.Context,
    org: Annotated[str | None, typer.Option(metavar="NAME", help="The organisation to act for.")] = None,
) -> None:
    context.obj = features  # for a feature's command that needs the others, whose list it may not import
    if org:
        from bot.settings import Settings

        known = sorted({"default", "demo", *(each.org or "default" for each in Settings.load_all())})
        if org not in known:
            raise InputRefused(
                f"There is no organisation {org!r}. Choose from {', '.join(known)}, or add it."
            )
        os.environ["SALESCOACH_ORG"] = org


def main() -> None:
    """Exit status: 0 done, 2 input refused, 1 anything else."""
    gc.set_threshold(20_000)  # at the default, a sixth of a command's time goes on sifting its imports
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whose encoding may lack "→" or "客户"
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    except Exception as error:
        if is_full(error) and not isinstance(error, NoRoom):  # whatever else it was taken for on its way here
            from bot.settings import Settings

            _fail(NoRoom(no_room(Settings.load().home.expanduser().absolute())))
        if isinstance(error, InputRefused | CrmUnavailable):
            _fail(error)
        raise


def _fail(error: Exception) -> NoReturn:
    print(error, file=sys.stderr)
    sys.exit(2 if isinstance(error, InputRefused) else 1)
