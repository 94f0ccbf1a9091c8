"""Every feature: one folder, and one line here."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typer import Typer

    from bot.turn.feature import ChatService, Feature

# An earlier one is offered a question or a message first, and its cards come last in an answer.
PACKAGES = (
    "bot.features.slack",
    "bot.features.feishu",
    "bot.features.cluster",
    "bot.features.updates",
    "bot.features.forms",
    "bot.features.memory",
    "bot.features.calls",
    "bot.features.writing",
    "bot.features.artifacts",
    "bot.features.market",
    "bot.http.a2a",
    "bot.features.knowledge",
    "bot.refreshing",
    "bot.refreshing.sync",
    "bot.features.media",
    "bot.features.briefings",
    "bot.features.feedback",
    "bot.features.langfuse",
    "bot.http.mcp",
    "bot.http.console",
    "bot.operations",
)


def folders() -> list[Path]:
    return [Path(__file__).parents[2].joinpath(*package.split(".")) for package in PACKAGES]


def feature_commands() -> list["Typer"]:
    """The `app` of each `cli.py`. They are not in the records, whose imports `--help` would wait for."""
    return [import_module(f"{package}.cli").app for package in PACKAGES if find_spec(f"{package}.cli")]


@cache
def features() -> list["Feature"]:
    """Every question waits for these imports, so a `feature.py` imports what is heavy where it uses it."""
    return [import_module(f"{package}.feature").FEATURE for package in PACKAGES]


def feature_files() -> list[str]:
    return [name for each in features() for name in each.files]


def chat_services() -> list["ChatService"]:
    return [each.platform for each in features() if each.platform]
