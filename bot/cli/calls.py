"""`calls`."""

import typer

app = typer.Typer(help="Transcripts of calls.", no_args_is_help=True)
