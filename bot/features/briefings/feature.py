"""Briefings: the commands for subscriptions, and the buttons on a briefing."""

from functools import partial

from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks


def hooks(services: Services) -> Hooks:
    from bot.features.briefings.commands import change, list_subscriptions, subscribe
    from bot.features.briefings.replies import opening, press_on_briefing

    settings = services.home.settings
    return Hooks(
        commands={
            "subscribe_daily": partial(subscribe, settings, "daily"),
            "subscribe_weekly": partial(subscribe, settings, "weekly"),
            "pause": partial(change, "pause"),
            "resume": partial(change, "resume"),
            "unsubscribe": partial(change, "remove"),
            "list_subscriptions": list_subscriptions,
        },
        buttons=dict.fromkeys(
            ("why", "draft", "snooze", "unsnooze"), partial(press_on_briefing, services.chats)
        ),
        opening=partial(opening, services.home.records),
    )


FEATURE = Feature(hooks=hooks)
