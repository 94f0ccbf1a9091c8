"""A change that waits for the asker's approval."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Proposal:
    id: str
