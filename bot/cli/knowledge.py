"""`knowledge`."""

import typer

app = typer.Typer(help="The documents that answers are drawn from.", no_args_is_help=True)
