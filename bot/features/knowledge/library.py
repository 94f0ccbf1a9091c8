"""An organisation's library and the models that search it, as the settings name them."""

from functools import cache
from importlib.util import find_spec

from agent.abilities.knowledge.library import Library
from agent.abilities.knowledge.models import Endpoint, Local
from agent.abilities.knowledge.sources import OwnDocuments, TwoSources
from agent.conversation.documents import KnowledgeSource
from bot.features.knowledge.settings import LOCAL_EMBEDDER, LOCAL_RERANKER, OFF, KnowledgeSettings
from bot.home import Home

Model = Endpoint | Local

_local = cache(Local)  # organisations share one copy


def open_source(home: Home, outside: KnowledgeSource | None = None) -> KnowledgeSource:
    own = OwnDocuments(
        home.org,
        open_library(home),
        embedder(home),
        reranker(home),
        home.settings.section(KnowledgeSettings).for_search(),
    )
    return TwoSources(own, outside) if outside else own


def open_library(home: Home) -> Library:
    """What is added while the demo stands in for real data is searched there, and outlasts it."""
    return Library(home.state, home.real_org, beside=home.org)


def embedder(home: Home) -> Model | None:
    settings = home.settings.section(KnowledgeSettings)
    return _model(
        settings.embedding_model, settings.embedding_url, settings.embedding_api_key, LOCAL_EMBEDDER
    )


def reranker(home: Home) -> Model | None:
    settings = home.settings.section(KnowledgeSettings)
    return _model(settings.rerank_model, settings.rerank_url, settings.rerank_api_key, LOCAL_RERANKER)


def _model(name: str | None, url: str | None, key: str | None, default: str) -> Model | None:
    if name is None:
        return _local(default) if find_spec("sentence_transformers") else None
    if name.lower() == OFF:
        return None
    return Endpoint(name, url, key) if url else _local(name)
