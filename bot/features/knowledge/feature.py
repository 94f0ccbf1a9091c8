"""The knowledge base."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from agent.abilities.knowledge.ability import Knowledge, Withdrawals
from agent.abilities.knowledge.models import Endpoint, ModelDown
from agent.conversation.ability import Ability
from bot.features.knowledge.library import Model, embedder, open_library, reranker
from bot.features.knowledge.settings import KnowledgeSettings
from bot.home import Home
from bot.settings.findings import Finding
from bot.turn.feature import Feature, Services, Supplies
from bot.turn.hooks import Hooks


async def abilities(supplies: Supplies) -> list[Ability]:
    return [Knowledge(supplies.documents), Withdrawals(open_library(supplies.home))]


def hooks(services: Services) -> Hooks:
    from bot.features.knowledge.chat import take_documents

    return Hooks(on_message=partial(take_documents, services.home))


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


FEATURE = Feature(settings=KnowledgeSettings, check=examine, abilities=abilities, hooks=hooks)
