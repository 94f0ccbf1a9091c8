"""Where a search looks: in the organisation's own library, and in an outside one."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from threading import Lock
from typing import TYPE_CHECKING

from agent.abilities.knowledge import sentences
from agent.abilities.knowledge.library import Library
from agent.abilities.knowledge.models import Embedder, Reranker
from agent.abilities.knowledge.thresholds import Thresholds
from agent.conversation.documents import Found, KnowledgeSource, may_read
from agent.conversation.events import Asker, Citation
from agent.text.language import Sentences
from agent.text.terms import keywords

if TYPE_CHECKING:
    from agent.abilities.knowledge.search import Hit, Ranker

MAX_QUERY = 1_000


@dataclass
class OwnDocuments:
    org: str  # only its people find anything
    library: Library
    embedder: Embedder | None
    reranker: Reranker | None
    thresholds: Thresholds
    _ranker: "Ranker | None" = None
    _lock: Lock = field(default_factory=Lock)

    def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
        query = query[:MAX_QUERY].encode(errors="replace").decode().strip()
        if not (query and asker.scope.org == self.org and asker.person.active and self.library.revision()):
            return Found()
        hidden = {space for space, teams in self.library.limits().items() if not may_read(asker, teams)}
        ranking, say = self._loaded().rank(query, hidden, limit), sentences(asker.language)
        hits = [hit for hit in ranking.hits if hit.is_relevant(self.thresholds)][:limit]
        return Found(
            tuple(_cited(hit, say) for hit in hits),
            tuple(say(f"lacks.{each}") for each in ranking.lacks),
            tuple(_cited(hit, say) for hit in hits if hit.is_convincing(self.thresholds)),
        )

    def _loaded(self) -> "Ranker":
        from agent.abilities.knowledge.search import Ranker

        with self._lock:
            if self._ranker is None:
                self._ranker = Ranker(self.library, self.embedder, self.reranker, self.thresholds)
            return self._ranker


def _cited(hit: "Hit", say: Sentences) -> Citation:
    name, passage = hit.document.name, hit.passage
    page = (
        say("slide" if name.lower().endswith(".pptx") else "page", page=passage.page) if passage.page else ""
    )
    where = " · ".join(filter(None, (passage.section, page)))
    return Citation(
        "document", name, where, passage.text, score=round(hit.score, 4), document=hit.document.digest
    )


@dataclass(frozen=True)
class TwoSources:
    """Their scores cannot be compared, so their hits take turns."""

    own: KnowledgeSource
    outside: KnowledgeSource

    def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
        with ThreadPoolExecutor(1) as pool:
            coming = pool.submit(self.outside.search, query, asker, limit)
            ours, theirs = self.own.search(query, asker, limit), coming.result()
        in_turn = filter(None, chain.from_iterable(zip_longest(ours.hits, theirs.hits)))
        distinct: dict[str, Citation] = {}
        for hit in in_turn:
            distinct.setdefault(hit.quote, hit)
        convincing = {
            *ours.convincing,
            *theirs.convincing,
            *(hit for hit in theirs.hits if _covers(hit, query)),
        }
        hits = sorted(distinct.values(), key=lambda hit: hit not in convincing)[:limit]
        return Found(
            tuple(hits), (*ours.notes, *theirs.notes), tuple(hit for hit in hits if hit in convincing)
        )


def _covers(hit: Citation, query: str) -> bool:
    asked = set(keywords(query))
    held = asked.intersection(keywords(f"{hit.source} {hit.where} {hit.quote}"))
    return len(held) > Thresholds.convincing_coverage * len(asked)
