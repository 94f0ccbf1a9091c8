"""What `serve` does every half minute, beside the briefings."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.features.langfuse import feature as langfuse
from bot.features.memory import chores as memory
from bot.features.updates import notices as updates
from bot.operations import feature as operating
from bot.refreshing.watcher import Watcher
from bot.turn.request import Desk


def chores(desk: Desk) -> list[Callable[[], Awaitable[None]]]:
    return [
        Watcher(desk).tick,
        partial(updates.tick, desk),
        partial(memory.tick, desk),
        partial(operating.tick, desk),
        partial(langfuse.tick, desk),
    ]
