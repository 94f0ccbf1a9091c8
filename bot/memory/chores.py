"""Summarises the threads that have finished."""

from bot.desk import Desk


async def tick(desk: Desk) -> None:
    """Every half minute, perhaps in several processes at once."""
