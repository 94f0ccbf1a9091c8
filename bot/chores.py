"""What `serve` does every half minute, beside the briefings."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.desk import Desk
from bot.langfuse import setup as langfuse
from bot.memory import chores as memory
from bot.operating import chores as operating
from bot.refreshing.watching import Watcher
from bot.updates import chores as updates


def chores(desk: Desk) -> list[Callable[[], Awaitable[None]]]:
    return [
        Watcher(desk).tick,
        partial(updates.tick, desk),
        partial(memory.tick, desk),
        partial(operating.tick, desk),
        partial(langfuse.tick, desk),
    ]
