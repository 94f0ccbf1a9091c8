"""The numbers that a search goes by. benchmarks/retrieval.py measures them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    vector_weight: float = 0.6  # BM25 has the rest
    candidates: int = 10  # that the reranker reads
    rerank_weight: float = 0.5  # the hybrid score has the rest

    # Coverage is of the query's keywords, similarity is of the vectors, and relevance is the reranker's.
    # `Hit` says how they make a passage relevant, and how they make it convincing.
    min_coverage: float = 0.2
    fair_coverage: float = 0.5
    convincing_coverage: float = 0.7
    min_similarity: float = 0.75
    min_relevance: float = 0.02
    fair_relevance: float = 0.05
    convincing_relevance: float = 0.25
