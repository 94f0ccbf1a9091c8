"""The web search providers."""

from collections.abc import Awaitable, Callable
from typing import Literal

from agent.abilities.market.pages import MAX_PAGES, Page, pages_in
from agent.core.json_endpoint import JsonEndpoint, ServiceFailed

Period = Literal["month", "year"]
Search = Callable[[str, Period | None], Awaitable[list[Page]]]  # raises ServiceFailed


async def tavily(endpoint: JsonEndpoint, query: str, within: Period | None) -> list[Page]:
    body = {"query": query, "max_results": MAX_PAGES, "include_published_date": True}
    answer = await endpoint.post("/search", json=body | ({"time_range": within} if within else {}))
    return _pages(answer.get("results"))


async def bocha(endpoint: JsonEndpoint, query: str, within: Period | None) -> list[Page]:
    freshness = f"one{within.title()}" if within else "noLimit"
    body = {"query": query, "count": MAX_PAGES, "summary": True, "freshness": freshness}
    match await endpoint.post("/v1/web-search", json=body):
        case {"data": dict(found)}:
            return pages_in(found.get("webPages"))
        case _:
            return _pages(None)


async def searxng(endpoint: JsonEndpoint, query: str, within: Period | None) -> list[Page]:
    answer = await endpoint.post("/search", data={"q": query, "format": "json", "time_range": within or ""})
    if not answer.get("results") and answer.get("unresponsive_engines"):
        raise ServiceFailed("it found nothing, and some of its search engines did not answer")
    return _pages(answer.get("results"))


def _pages(results: object) -> list[Page]:
    if not isinstance(results, list):
        raise ServiceFailed("its answer had no list of results")
    return pages_in(results)


# With each one's own address, if it has one.
PROVIDERS = {
    "tavily": (tavily, "https://api.tavily.com"),
    "bocha": (bocha, "https://api.bochaai.com"),
    "searxng": (searxng, None),
}
