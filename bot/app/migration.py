"""Drafts the next migration from the tables as they stand: `python -m bot.app.migration state "Add X"`."""

import sys
from typing import get_args

from alembic import command
from sqlalchemy import create_engine

from bot.state.migrations import alembic_config, revisions
from bot.state.schema import History

history = next(name for name in get_args(History) if name == sys.argv[1])
with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection, history)
    command.upgrade(config, "head")
    command.revision(config, sys.argv[2], autogenerate=True, rev_id=f"{len(revisions(history)) + 1:04}")
