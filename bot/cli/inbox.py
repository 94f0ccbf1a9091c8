"""`inbox`."""

import typer

app = typer.Typer(help="Events that are waiting, or were set aside.", no_args_is_help=True)
