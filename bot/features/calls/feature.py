"""Calls, and orders and returns after the sale."""

from pydantic import Field

from agent.abilities.after_sales.ability import AfterSales
from agent.abilities.calls.ability import Calls
from agent.conversation.ability import Ability
from bot.settings.sections import Section
from bot.turn.feature import Feature, Supplies


class CallsSettings(Section):
    return_days: int = Field(7, ge=0, le=3650)
    call_part_characters: int = Field(16_000, ge=1000)  # of a transcript, in one request to the model


async def abilities(supplies: Supplies) -> list[Ability]:
    crm, documents, settings = (
        supplies.home.crm,
        supplies.documents,
        supplies.home.settings.section(CallsSettings),
    )
    return [Calls(crm, supplies.saved, documents), AfterSales(crm, documents, settings.return_days)]


FEATURE = Feature(settings=CallsSettings, abilities=abilities)
