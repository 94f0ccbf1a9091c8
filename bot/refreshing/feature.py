"""Exports that an admin sends the bot, and sources that are looked at by the clock."""

from functools import partial

from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks


def hooks(services: Services) -> Hooks:
    from bot.refreshing.chat import take_exports
    from bot.refreshing.refresher import Watcher

    return Hooks(
        on_message=partial(take_exports, services.home), jobs=[Watcher(services.home, services.chats).tick]
    )


FEATURE = Feature(hooks=hooks)
