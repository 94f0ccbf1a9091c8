"""What a search of the knowledge base gives, whoever serves it."""

from dataclasses import dataclass
from typing import Protocol

from agent.conversation.events import Asker, Citation


@dataclass(frozen=True)
class Found:
    hits: tuple[Citation, ...] = ()  # best first, and none that is not relevant
    notes: tuple[str, ...] = ()  # for the person, in their language: what the search lacked
    convincing: tuple[Citation, ...] = ()  # the hits that can stand as an answer, with no model to judge them


class KnowledgeSource(Protocol):
    def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
        """Blocks. Gives only what everyone who will read the answer may read."""
