"""The agent, with every feature's abilities. Nothing heavy is imported unless it is configured."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from agent.assistant import Assistant
from agent.conversation.ability import Ability
from agent.questions import SavedQuestions
from agent.skills import PACKAGED, load_skills
from bot.app.features import features
from bot.features.knowledge.library import open_source
from bot.features.memory.feature import outside_knowledge
from bot.home import Home
from bot.settings import Settings
from bot.turn.feature import Supplies


def check_settings(settings: Settings) -> None:
    """So that a faulty value is refused at the start, and not when someone first needs its feature."""
    for feature in features():
        if feature.settings:
            settings.section(feature.settings)


async def open_abilities(home: Home, saved: SavedQuestions, stack: AsyncExitStack) -> list[Ability]:
    check_settings(home.settings)
    supplies = Supplies(home, saved, open_source(home, outside_knowledge(home)), stack)
    return [ability for feature in features() for ability in await feature.abilities(supplies)]


@asynccontextmanager
async def open_assistant(home: Home) -> AsyncIterator[Assistant]:
    fiscal_year_starts = home.settings.fiscal_year_starts
    saved = SavedQuestions(home.crm, fiscal_year_starts=fiscal_year_starts)
    async with AsyncExitStack() as stack:
        abilities, loop = await open_abilities(home, saved, stack), None
        if model := home.settings.for_model():
            from agent.loop.graph import ModelLoop
            from agent.loop.providers import ModelClient

            skills = load_skills(PACKAGED, home.settings.own_folder / "skills")
            checkpoints = await stack.enter_async_context(home.checkpoints())
            http = await stack.enter_async_context(ModelClient())
            loop = ModelLoop(model, home.crm, saved, skills, checkpoints, fiscal_year_starts, abilities, http)
        yield Assistant(saved, home.state, loop, abilities)
