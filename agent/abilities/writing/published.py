"""The documents that any customer may read: those that were added to one space of the knowledge base."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.abilities.knowledge.library import FOR_CUSTOMERS, Library
from agent.abilities.knowledge.results import KnowledgeSource
from agent.conversation.events import Asker, Citation

MOST_PASSAGES = 4

_SEARCHED = 20  # hits, since internal ones may come first


@dataclass(frozen=True)
class Published:
    library: Library
    source: KnowledgeSource

    def passages(self, query: str, asker: Asker, read: Sequence[Citation]) -> list[Citation]:
        """Those that the turn has `read` come first: to a reranker, a whole request is a poor query."""
        digests = {each.digest for each in self.library.documents(space=FOR_CUSTOMERS)}
        hits = self.source.search(query, asker, _SEARCHED).hits if digests else ()
        distinct = {each.quote: each for each in (*read, *hits) if each.document in digests}
        return list(distinct.values())[:MOST_PASSAGES]
