"""The web console, and the chat command that sends a sign-in link."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks

if TYPE_CHECKING:
    from fastapi import FastAPI


def routes(app: "FastAPI", organisations: Sequence[Services]) -> None:
    from bot.http.console.routes import mount

    mount(app, organisations)


def hooks(services: Services) -> Hooks:
    from bot.http.console.sign_in import send_link

    return Hooks(commands={"console": partial(send_link, services.home.settings.public_url)})


FEATURE = Feature(hooks=hooks, routes=routes)
