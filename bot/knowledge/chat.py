"""An admin sends the bot a document."""

from adapters.messages import Incoming
from agent.crm.people import Person
from bot.desk import Visit


async def take_documents(visit: Visit, message: Incoming, person: Person) -> bool:
    """False if the message is about something else."""
    return False
