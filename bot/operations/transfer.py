"""Moves the records and checkpoints between any two of the stores that can hold them."""

import asyncio

from sqlalchemy import JSON, Connection, Engine, column, func, insert, select, table

from agent.core.rows import fetch
from agent.core.tables import exchanges
from bot.operations import checkpoints
from bot.operations.checkpoints import Saver
from bot.state.schema import tables_of

_ROWS_AT_ONCE = 200


def copy_state(source: Connection, target: Connection) -> None:
    for each in tables_of("state"):
        # An empty JSON column must stay NULL, and not become the document `null`.
        kinds = {
            c.name: JSON(none_as_null=c.nullable is True) if isinstance(c.type, JSON) else c.type
            for c in each.c
        }
        adding = insert(table(each.name, *(column(name, kind) for name, kind in kinds.items())))
        rows = source.execute(select(each).execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
        for batch in rows.partitions():
            target.execute(adding, list(map(dict, batch)))
        if target.dialect.name == "postgresql" and (counted := each.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(each.name, counted.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(counted), 0) + 1, False)))


async def copy_checkpoints(state: Engine, source: Saver, target: Saver) -> None:
    """Those that the exchanges in `state` point to. They never change, so they match that snapshot.

    One that the target has is left as it is.
    """
    for thread, ids in (await asyncio.to_thread(_pointed_to, state)).items():
        for checkpoint_id in ids:
            if await checkpoints.read(target, thread, checkpoint_id):
                continue
            if stored := await checkpoints.read(source, thread, checkpoint_id):  # unless edited away since
                await checkpoints.write(target, thread, stored)


def _pointed_to(state: Engine) -> dict[str, list[str]]:
    pointers = select(*exchanges.c["thread", "checkpoint_id"]).where(exchanges.c.checkpoint_id.is_not(None))
    by_thread: dict[str, list[str]] = {}
    for thread, checkpoint_id in fetch(state, pointers.order_by(exchanges.c.id)):
        by_thread.setdefault(thread, []).append(checkpoint_id)
    return by_thread
