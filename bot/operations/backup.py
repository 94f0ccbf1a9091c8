"""`backup`: every organisation's records, each database as it stood at one moment."""

import asyncio
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Engine

from agent.core.errors import InputRefused
from bot.home import Home
from bot.operations.archive import CHECKPOINTS, CRM, STATE, pack
from bot.operations.scratch import scratch
from bot.operations.transfer import copy_checkpoints, copy_state
from bot.state.checkpoints import in_sqlite
from bot.state.crm_rows import copy_crm
from bot.state.disk import NoRoom, is_full, no_room
from bot.state.engines import opened
from bot.state.migrations import migrate
from bot.state.schema import History


def back_up(home: Home, file: Path, feature_files: Collection[str]) -> None:
    if file.exists():
        raise InputRefused(f"{file} exists. Choose another name, or remove it.")
    taken_at = home.clock()
    try:
        with scratch(file.absolute().parent) as folder:
            # The records go first. The CRM's receipts stop a change from being made twice, whereas
            # nothing would make one that the records show as made.
            snapshot(home.state, folder / STATE)
            snapshot(home.built_in, folder / CRM, "crm")
            with opened(folder / STATE) as state:
                asyncio.run(_save_checkpoints(home, state, folder / CHECKPOINTS))
            pack(file, folder, home.folder, feature_files, taken_at)
    except Exception as error:
        if is_full(error):
            raise NoRoom(f"{file} was not written. {no_room(file.absolute().parent)}") from error
        if not isinstance(error, OSError):
            raise
        raise InputRefused(
            f"{file} was not written: {error.strerror}. Check that its folder exists, "
            f"and that this user may write there and read {home.folder}."
        ) from error


def snapshot(engine: Engine, path: Path, history: History = "state") -> None:
    with engine.connect() as source:
        if engine.dialect.name == "sqlite":  # unlike a copy, this leaves out what has been erased
            source.exec_driver_sql("VACUUM INTO ?", (str(path),))
            return
        with opened(path) as copy:
            migrate(copy, history)
            with copy.begin() as target:
                copy_rows = copy_state if history == "state" else copy_crm
                copy_rows(source.execution_options(isolation_level="REPEATABLE READ"), target)


async def _save_checkpoints(home: Home, state: Engine, path: Path) -> None:
    async with home.checkpoints() as source, in_sqlite(str(path)) as target:
        await copy_checkpoints(state, source, target)
