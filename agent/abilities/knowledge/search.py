"""BM25 and vectors choose the candidates, and a cross-encoder reads them."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from agent.abilities.knowledge.index import Index, ReadableIndex, Scores
from agent.abilities.knowledge.library import Document, Library
from agent.abilities.knowledge.models import Embedder, ModelDown, Reranker
from agent.abilities.knowledge.passages import Passage
from agent.abilities.knowledge.postings import indexed_terms
from agent.abilities.knowledge.thresholds import Thresholds
from agent.text.terms import is_exact, keywords

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hit:
    document: Document
    passage: Passage
    score: float
    coverage: float  # of the query's keywords
    is_exact: bool | None  # whether it has each price and code in the query. None if there is none
    similarity: float  # NaN without vectors
    relevance: float | None = None  # as the reranker has it

    def is_relevant(self, thresholds: Thresholds) -> bool:
        """Whether it is worth reading, for a person or a model who can tell if it answers."""
        if self.is_exact or self.coverage >= thresholds.fair_coverage:
            return True
        if self.relevance is not None:
            return self.relevance >= thresholds.min_relevance
        return self.coverage >= thresholds.min_coverage or self.similarity >= thresholds.min_similarity

    def is_convincing(self, thresholds: Thresholds) -> bool:
        """Whether it can be given as the answer."""
        if self.is_exact is False:
            return False
        if self.relevance is None or (self.is_exact and self.coverage >= thresholds.convincing_coverage):
            return self.coverage >= thresholds.convincing_coverage
        is_fair = self.coverage >= thresholds.fair_coverage
        return self.relevance >= (thresholds.fair_relevance if is_fair else thresholds.convincing_relevance)


@dataclass
class Ranking:
    hits: list[Hit] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)  # keys under `lacks` in this package's sentences


@dataclass
class Ranker:
    library: Library
    embedder: Embedder | None
    reranker: Reranker | None
    thresholds: Thresholds

    def __post_init__(self) -> None:
        self.index = Index(self.library, self.embedder.name if self.embedder else None)

    def rank(self, query: str, hidden: Collection[tuple[str, str]] = (), limit: int = 3) -> Ranking:
        """All the candidates, relevant or not, best first."""
        index, ranking = self.index.readable_part(hidden), Ranking()
        if not index.size:
            return ranking
        is_demo = all(each.made_up for each in index.documents)  # which is not worth a download
        similarity = self._similarity(query, index, ranking, is_demo)
        count = max(limit, self.thresholds.candidates)
        hits = self._candidates(query, index, similarity, count)
        if hits is None:  # a document was replaced this very moment
            return self.rank(query, hidden, limit)
        ranking.hits = hits
        if self.reranker and hits and not is_demo:
            try:
                relevance = self.reranker.rerank(query, [hit.passage.in_context for hit in hits])
            except ModelDown as failure:
                log.warning("Passages were not reranked: %s", failure)
                ranking.lacks.append("reranker")
            else:
                ranking.hits = hits if relevance is None else reranked(hits, relevance, self.thresholds)
        return ranking

    def _similarity(self, query: str, index: ReadableIndex, ranking: Ranking, is_demo: bool) -> Scores:
        scores = np.full(len(index.readable), np.nan, np.float32)
        if not self.embedder or is_demo:
            ranking.lacks.append("vectors")
            return scores
        if any(each.model == self.embedder.name for each in index.documents):
            try:
                scores = index.similarity(unit_vectors(self.embedder, [query], as_query=True)[0])
            except ModelDown as failure:
                log.warning("The search went by words alone: %s", failure)
                ranking.lacks.append("embedder")
                return scores
        if np.isnan(scores[index.readable]).any():
            ranking.lacks.append("reindex")
        return scores

    def _candidates(
        self, query: str, index: ReadableIndex, similarity: Scores, count: int
    ) -> list[Hit] | None:
        asked = set(keywords(query))
        exact = set(filter(is_exact, asked))
        coverage, has_exact = index.coverage(asked), index.coverage(exact) > 0.999
        words = index.bm25(set(indexed_terms(query)))
        scores = _spread(words, index.readable)
        if (known := ~np.isnan(similarity)).any():
            weight = self.thresholds.vector_weight
            scores = np.where(known, (1 - weight) * scores + weight * _spread(similarity, known), scores)
        scores += has_exact * coverage  # to a vector, $49 and $94 are all but the same
        rows = np.flatnonzero(known | (words > 0))
        if len(rows) > count:
            rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
        rows = rows[np.argsort(-scores[rows], kind="stable")[:count]]
        places = [index.place(row) for row in rows.tolist()]
        passages = self.library.passages_at([(document.id, at) for document, at in places])
        if len(passages) < len(places):
            return None
        return [
            Hit(
                document,
                passages[document.id, at],
                float(scores[row]),
                float(coverage[row]),
                bool(has_exact[row]) if exact else None,
                float(similarity[row]),
            )
            for row, (document, at) in zip(rows, places, strict=True)
        ]


def reranked(hits: Sequence[Hit], relevance: Sequence[float], thresholds: Thresholds) -> list[Hit]:
    """The reranker has a say and not the last word, since it errs in other places than the hybrid does."""
    weight = thresholds.rerank_weight
    judged = (
        replace(hit, relevance=each, score=(1 - weight) * hit.score + weight * each)
        for hit, each in zip(hits, relevance, strict=True)
    )
    return sorted(judged, key=lambda hit: -hit.score)


def unit_vectors(embedder: Embedder, texts: Sequence[str], *, as_query: bool = False) -> Scores:
    given = embedder.embed(texts, as_query=as_query)
    if len({len(vector) for vector in given}) != 1 or not len(given[0]):
        raise ModelDown(f"{embedder.name}: vectors that are empty or differ in length")
    vectors = np.array(given, np.float32)
    unit: Scores = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    return unit


def _spread(scores: Scores, among: np.ndarray) -> Scores:
    """From 0 for the worst of those rows to 1 for the best."""
    lowest, highest = scores[among].min(), scores[among].max()
    spread: Scores = (
        (scores - lowest) / (highest - lowest) if highest > lowest else (scores > 0) * np.float32(1)
    )
    return spread
