"""Sends the reminders that are due, and the changes that wait for the webhook."""

from bot.desk import Desk


async def tick(desk: Desk) -> None:
    """Every half minute, perhaps in several processes at once."""
