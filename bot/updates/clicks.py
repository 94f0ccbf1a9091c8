"""The buttons on a proposed change."""

from adapters.messages import Click, Incoming
from agent.crm.people import Person
from bot.desk import Visit

ACTIONS = ("approve", "cancel", "undo")


async def press_on_proposal(visit: Visit, click: Click, person: Person) -> Incoming | None:
    """Returns what the interrupted run is resumed with, if it has more to do."""
    return None
