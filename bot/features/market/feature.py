"""Competitors, web search and mounted MCP servers."""

import asyncio
import logging
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from agent.abilities.market.ability import Market
from agent.abilities.market.mounts import load_mounts
from agent.abilities.market.search import PROVIDERS, Search
from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from agent.core.json_endpoint import JsonEndpoint, ServiceFailed
from agent.skills import PACKAGED, load_skills
from bot.home import Home
from bot.settings import Settings
from bot.settings.findings import Finding
from bot.settings.sections import Secret, Section, Url
from bot.turn.feature import Feature, Supplies

if TYPE_CHECKING:
    from agent.abilities.market.servers import Server

log = logging.getLogger(__name__)


class MarketSettings(Section):
    web_search: Literal["tavily", "bocha", "searxng"] | None = None
    web_search_url: Annotated[Url | None, Field(repr=False)] = None
    web_search_key: Secret = None
    web_search_seconds: Annotated[float, Field(gt=0)] = 15


async def abilities(supplies: Supplies) -> list[Ability]:
    home, documents = supplies.home, supplies.documents
    if not home.settings.model:
        return [Market(home.crm, documents, None, ())]
    servers = _servers(home.settings)
    search = _search(home.settings.section(MarketSettings), servers)
    for failure in filter(None, await asyncio.gather(*map(_discover, servers))):
        log.warning("%s Its tools are left out until the next start.", failure)
    return [Market(home.crm, documents, search, servers)]


async def examine(home: Home) -> list[Finding]:
    try:
        servers = _servers(home.settings)
        search = _search(home.settings.section(MarketSettings), servers)
        skills = load_skills(PACKAGED, home.settings.own_folder / "skills") if servers else {}
    except InputRefused as refusal:
        return [Finding("FAIL", "market", str(refusal))]
    findings: list[Finding] = []
    for server, failure in zip(servers, await asyncio.gather(*map(_discover, servers)), strict=True):
        findings += [Finding("FAIL", "mcp", failure)] if failure else _describe(server, skills)
    return [*findings, await _try_search(search)]


def _servers(settings: Settings) -> list["Server"]:
    if not (mounts := load_mounts(settings.own_folder / "mcp.yml")):
        return []
    from agent.abilities.market.servers import Server

    return [Server(name, mount) for name, mount in mounts.items()]


def _search(settings: MarketSettings, servers: Sequence["Server"]) -> Search | None:
    searches: list[Search] = [server.search for server in servers if server.mount.web_search]
    if settings.web_search:
        provider, own_url = PROVIDERS[settings.web_search]
        if not (url := settings.web_search_url or own_url):
            raise InputRefused(f"{settings.web_search} needs an address. Set SALESCOACH_WEB_SEARCH_URL.")
        if url == own_url and not settings.web_search_key:
            raise InputRefused(f"{settings.web_search} needs a key. Set SALESCOACH_WEB_SEARCH_KEY.")
        searches.append(
            partial(provider, JsonEndpoint(url, settings.web_search_key, settings.web_search_seconds))
        )
    if len(searches) > 1:
        raise InputRefused(
            "Web search is set twice. Keep SALESCOACH_WEB_SEARCH, or one `web_search` in mcp.yml."
        )
    return searches[0] if searches else None


async def _discover(server: "Server") -> str | None:
    """Says what went wrong, if anything did."""
    try:
        await server.discover()
    except ServiceFailed as failure:
        return f"The MCP server {server.name} cannot be used: {failure}. Check its entry in mcp.yml."
    return None


def _describe(server: "Server", skills: Collection[str]) -> Iterator[Finding]:
    tools = [*server.tools, *(["web_search"] if server.mount.web_search else [])]
    yield Finding("ok" if tools else "warn", "mcp", f"{server.name} gives {', '.join(tools) or 'no tool'}.")
    for name, reason in server.left_out.items():
        yield Finding("warn", "mcp", f"{server.name}: {name} is left out: {reason}.")
    for skill in server.mount.skills:
        if skill not in skills:
            yield Finding(
                "FAIL", "mcp", f"{server.name}: {skill} is no skill. Choose from {', '.join(skills)}."
            )


async def _try_search(search: Search | None) -> Finding:
    if search is None:
        return Finding("off", "web search", "SALESCOACH_WEB_SEARCH is not set.")
    try:
        pages = await search("customer relationship management", None)
    except ServiceFailed as failure:
        return Finding(
            "FAIL", "web search", f"It failed: {failure}. Check its settings in docs/operate/services.md."
        )
    return Finding("ok" if pages else "warn", "web search", f"A trial search gave {len(pages)} pages.")


def secrets(settings: Settings) -> Iterator[str]:
    for mount in load_mounts(settings.own_folder / "mcp.yml").values():
        yield from (mount.url or "", *mount.headers.values(), *mount.env.values())


FEATURE = Feature(
    settings=MarketSettings, secrets=secrets, files=["mcp.yml"], check=examine, abilities=abilities
)
