"""Artifacts: built from the settings, and checked against what they name."""

import asyncio
from contextlib import AsyncExitStack

from agent.abilities.artifacts.ability import Studio
from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from agent.questions import SavedQuestions
from bot.home import Home
from bot.settings.findings import Finding


async def abilities(home: Home, stack: AsyncExitStack, saved: SavedQuestions) -> list[Ability]:
    return [Studio(home.crm, saved, automatic_charts=home.settings.automatic_charts)]


async def examine(home: Home) -> list[Finding]:
    try:
        # Without their glyphs, any two characters are drawn as the same empty box.
        first, second = [await asyncio.to_thread(_drawn, character) for character in "销售"]
    except InputRefused as error:
        return [Finding("warn", "charts", f"{error} Reinstall vl-convert-python and pylopdf-fonts-zh-cn.")]
    if first == second:
        return [Finding("warn", "charts", "Chinese labels come out as boxes. Reinstall pylopdf-fonts-zh-cn.")]
    return [Finding("ok", "charts", "They can be drawn, with Chinese labels too.")]


def _drawn(character: str) -> bytes:
    from agent.abilities.artifacts.chart_process import EASEL
    from agent.abilities.artifacts.charts import theme

    mark = {"type": "text", "text": character}
    return EASEL.draw({"data": {"values": [{}]}, "mark": mark, "config": theme()})
