"""`updates`."""

import typer

app = typer.Typer(help="Changes that people approved in chat.", no_args_is_help=True)
