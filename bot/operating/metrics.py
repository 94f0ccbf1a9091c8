"""What Prometheus is told."""

from bot.turns import Turn


def count_turn(turn: Turn) -> None:
    """Once for each answer that was worked out."""
