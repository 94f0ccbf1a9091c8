"""Prunes what is older than it is to be kept."""

from bot.desk import Desk


async def tick(desk: Desk) -> None:
    """Every half minute."""
