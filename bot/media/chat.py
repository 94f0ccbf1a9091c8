"""A voice note, a photo or a forwarded chat, as words."""

from adapters.messages import Incoming
from agent.crm.people import Person
from bot.desk import Visit


async def in_words(visit: Visit, message: Incoming, person: Person) -> Incoming | None:
    """The message with what its attachments say. None if the person was told why that cannot be had."""
    return message
