"""What LangGraph's savers do not offer: copying and dropping chosen checkpoints.

Both rely on each checkpoint holding the whole state, as it does unless a channel is a DeltaChannel.
"""

from collections.abc import Collection
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

Saver = BaseCheckpointSaver[str]

# A value is shared by the checkpoints that have its version. One that a turn is writing has none yet.
_THIN_POSTGRES = """
WITH gone AS (
    DELETE FROM checkpoints
    WHERE thread_id = %(thread)s AND checkpoint_id < %(newest)s AND checkpoint_id <> ALL(%(kept)s)
    RETURNING checkpoint_id, checkpoint
), writes AS (
    DELETE FROM checkpoint_writes
    WHERE thread_id = %(thread)s AND checkpoint_id IN (SELECT checkpoint_id FROM gone)
)
DELETE FROM checkpoint_blobs WHERE thread_id = %(thread)s AND (channel, version) IN (
    SELECT key, value FROM gone, jsonb_each_text(checkpoint -> 'channel_versions')
    EXCEPT
    SELECT key, value FROM checkpoints, jsonb_each_text(checkpoint -> 'channel_versions')
    WHERE thread_id = %(thread)s AND checkpoint_id NOT IN (SELECT checkpoint_id FROM gone)
)"""


async def read(saver: Saver, thread: str, checkpoint_id: str | None = None) -> CheckpointTuple | None:
    """The thread's latest, unless one is named."""
    named = {"checkpoint_id": checkpoint_id} if checkpoint_id else {}
    return await saver.aget_tuple({"configurable": {"thread_id": thread, "checkpoint_ns": "", **named}})


async def write(saver: Saver, thread: str, stored: CheckpointTuple) -> None:
    """With its pending writes, which is where a turn that waits for approval is noted."""
    checkpoint = stored.checkpoint
    config = await saver.aput(
        {"configurable": {"thread_id": thread, "checkpoint_ns": ""}},
        checkpoint,
        stored.metadata,
        checkpoint["channel_versions"],
    )
    by_task: dict[str, list[tuple[str, Any]]] = {}
    for task, channel, value in stored.pending_writes or ():
        by_task.setdefault(task, []).append((channel, value))
    for task, writes in by_task.items():
        await saver.aput_writes(config, writes, task)


async def thin(saver: Saver, thread: str, kept: Collection[str]) -> None:
    """Ids grow with time, so what follows the newest kept one belongs to a turn under way, and stays."""
    if isinstance(saver, AsyncSqliteSaver):
        stale = "thread_id = ? AND checkpoint_id < ? AND instr(?, checkpoint_id) = 0"
        async with saver.lock:
            for table in ("checkpoints", "writes"):
                await saver.conn.execute(
                    f"DELETE FROM {table} WHERE {stale}", (thread, max(kept), " ".join(kept))
                )
            await saver.conn.commit()
    elif pool := getattr(saver, "conn", None):
        async with pool.connection() as connection:
            await connection.execute(
                _THIN_POSTGRES, {"thread": thread, "newest": max(kept), "kept": list(kept)}
            )
    else:  # Redis's can only keep the latest so many
        ids = [each.checkpoint["id"] async for each in saver.alist({"configurable": {"thread_id": thread}})]
        pruning: Any = saver
        await pruning.aprune([thread], keep_last=sum(each >= min(kept) for each in ids))
