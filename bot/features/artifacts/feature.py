"""Drafts, tables, charts and dashboards."""

import asyncio

from agent.abilities.artifacts.ability import Artifacts
from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from bot.features.artifacts.cards import artifact_cards
from bot.home import Home
from bot.settings.findings import Finding
from bot.settings.sections import Section
from bot.turn.feature import Feature, Supplies


class ArtifactSettings(Section):
    automatic_charts: bool = True  # with the saved questions that suit one


async def abilities(supplies: Supplies) -> list[Ability]:
    charts = supplies.home.settings.section(ArtifactSettings).automatic_charts
    return [Artifacts(supplies.home.crm, supplies.saved, automatic_charts=charts)]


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
    from agent.abilities.artifacts.chart_process import CHART_PROCESS
    from agent.abilities.artifacts.charts import theme

    mark = {"type": "text", "text": character}
    return CHART_PROCESS.draw({"data": {"values": [{}]}, "mark": mark, "config": theme()})


FEATURE = Feature(settings=ArtifactSettings, check=examine, abilities=abilities, cards=artifact_cards)
