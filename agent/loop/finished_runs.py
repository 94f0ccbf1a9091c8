"""Lets a finished LangGraph run be freed at once.

A run keeps one of its own bound methods. So its messages and channels would wait for a full garbage
collection, which stalls every turn for half a second when a few hundred runs have gathered.
"""

from typing import Any

from langgraph.pregel import main
from langgraph.pregel._loop import AsyncPregelLoop


class _Run(AsyncPregelLoop):
    async def __aexit__(self, *failure: Any) -> bool | None:
        handled = await super().__aexit__(*failure)
        self._checkpointer_put_after_previous = None  # only now: a cancelled exit goes on writing
        return handled


def free_runs_when_finished() -> None:
    main.AsyncPregelLoop = _Run  # type: ignore[attr-defined]
