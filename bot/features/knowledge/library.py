"""The knowledge base: built from the settings, and checked against what they name."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from functools import cache
from importlib.util import find_spec

from agent.abilities.knowledge.ability import Knowledge
from agent.abilities.knowledge.library import Library
from agent.abilities.knowledge.models import Endpoint, Local, ModelDown
from agent.abilities.knowledge.results import KnowledgeSource
from agent.abilities.knowledge.sources import Both, OwnDocuments
from agent.abilities.knowledge.withdrawals import Withdrawals
from agent.conversation.ability import Ability
from bot.features.knowledge.settings import LOCAL_EMBEDDER, LOCAL_RERANKER, OFF
from bot.home import Home
from bot.settings.findings import Finding

Model = Endpoint | Local

_local = cache(Local)  # organisations share one copy


async def abilities(home: Home, stack: AsyncExitStack, source: KnowledgeSource) -> list[Ability]:
    return [Knowledge(source), Withdrawals(open_library(home))]


def open_source(home: Home, outside: KnowledgeSource | None = None) -> KnowledgeSource:
    own = OwnDocuments(
        home.org, open_library(home), embedder(home), reranker(home), home.settings.for_search()
    )
    return Both(own, outside) if outside else own


def open_library(home: Home) -> Library:
    """What is added while the demo stands in for real data is searched there, and outlasts it."""
    return Library(home.state, home.real_org, beside=home.org)


def embedder(home: Home) -> Model | None:
    settings = home.settings
    return _model(
        settings.embedding_model, settings.embedding_url, settings.embedding_api_key, LOCAL_EMBEDDER
    )


def reranker(home: Home) -> Model | None:
    settings = home.settings
    return _model(settings.rerank_model, settings.rerank_url, settings.rerank_api_key, LOCAL_RERANKER)


def _model(name: str | None, url: str | None, key: str | None, default: str) -> Model | None:
    if name is None:
        return _local(default) if find_spec("sentence_transformers") else None
    if name.lower() == OFF:
        return None
    return Endpoint(name, url, key) if url else _local(name)


async def examine(home: Home) -> list[Finding]:
    return await asyncio.to_thread(lambda: list(_findings(home)))


def _findings(home: Home) -> Iterator[Finding]:
    library = open_library(home)
    documents = library.documents()
    own = [each for each in documents if not each.made_up]
    if not documents:
        yield Finding("off", "knowledge", "There are no documents. Run `salescoach knowledge add`.")
    else:
        passages = sum(each.size for each in documents)
        yield Finding("ok", "knowledge", f"Documents: {len(documents):,}. Passages: {passages:,}.")
    embedding, reranking = embedder(home), reranker(home)
    if own and not embedding:
        advice = "Install salescoach[models], or set SALESCOACH_EMBEDDING_URL"
        yield Finding("off", "embeddings", f"Search is by keywords alone (BM25). {advice}.")
    # A local model is not downloaded for the sake of an empty library.
    if embedding and (own or isinstance(embedding, Endpoint)):
        yield _tried("embeddings", embedding, lambda model: model.embed(["price"], as_query=True))
    if reranking and (own or isinstance(reranking, Endpoint)):
        yield _tried("reranker", reranking, lambda model: model.rerank("price", ["The price list."]))
    if stale := sum(bool(embedding and each.model != embedding.name) for each in own):
        advice = "Run `salescoach knowledge reindex`"
        yield Finding("warn", "embeddings", f"Documents without this model's vectors: {stale:,}. {advice}.")
    limits = {space: teams for (_, space), teams in library.limits().items() if teams}
    known = set(home.directory().teams()) if limits else set()
    for space, teams in limits.items():
        if gone := sorted(set(teams) - known):
            advice = "Run `salescoach knowledge limit` again"
            yield Finding(
                "warn", "knowledge", f"The space {space} names no such team: {', '.join(gone)}. {advice}."
            )


def _tried(subject: str, model: Model, use: Callable[[Model], object]) -> Finding:
    try:
        use(model)
    except ModelDown as failure:
        return Finding("FAIL", subject, str(failure))
    return Finding("ok", subject, model.name)
