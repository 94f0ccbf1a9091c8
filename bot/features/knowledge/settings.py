"""The knowledge base: the settings. docs/operate/knowledge.md describes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from agent.abilities.knowledge.thresholds import Thresholds
from agent.core.errors import InputRefused
from bot.settings.sections import Secret, Section, Url

LOCAL_EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
LOCAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
OFF = "none"

_Share = Annotated[float, Field(ge=0, le=1)]


class KnowledgeSettings(Section):
    embedding_model: str | None = None
    embedding_url: Url | None = None
    embedding_api_key: Secret = None
    rerank_model: str | None = None
    rerank_url: Url | None = None
    rerank_api_key: Secret = None

    vector_weight: _Share = Thresholds.vector_weight
    rerank_weight: _Share = Thresholds.rerank_weight
    rerank_candidates: Annotated[int, Field(ge=1, le=100)] = Thresholds.candidates
    min_similarity: _Share = Thresholds.min_similarity

    @model_validator(mode="after")
    def _endpoints_name_their_models(self) -> Self:
        for kind in ("embedding", "rerank"):
            if getattr(self, f"{kind}_url") and not getattr(self, f"{kind}_model"):
                variable = f"SALESCOACH_{kind.upper()}"
                raise InputRefused(f"{variable}_URL is set. Set {variable}_MODEL to the model's name there.")
        return self

    def for_search(self) -> Thresholds:
        return Thresholds(
            self.vector_weight, self.rerank_candidates, self.rerank_weight, min_similarity=self.min_similarity
        )
