"""The web console, and the chat command that sends a sign-in link."""

from functools import partial

from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks


def hooks(services: Services) -> Hooks:
    from bot.http.console.sign_in import send_link

    return Hooks(commands={"console": partial(send_link, services.home.settings.public_url)})


FEATURE = Feature(hooks=hooks, routes="bot.http.console.routes:mount")
