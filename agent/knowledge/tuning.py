"""The numbers that a search goes by. benchmarks/retrieval.py measures them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    vector_weight: float = 0.6  # BM25 has the rest
    candidates: int = 10  # that the reranker reads
    rerank_weight: float = 0.5  # the hybrid score has the rest

    # Reaching any one of these makes a passage relevant.
    min_coverage: float = 0.2
    min_similarity: float = 0.75
    min_relevance: float = 0.05

    # To stand as an answer, it needs the relevance if a reranker read it, and else the coverage.
    convincing_coverage: float = 0.55
    convincing_relevance: float = 0.5
