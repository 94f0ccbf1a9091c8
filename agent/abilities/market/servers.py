"""Speaking to an MCP server.

Each call has a connection of its own. So a server that died is simply started or dialled again, and no
session carries anything from one person's call to another's.
"""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from urllib.request import getproxies

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, EmbeddedResource, TextContent, TextResourceContents, Tool

from agent.abilities.market.mounts import Mount
from agent.abilities.market.pages import Page, pages_in
from agent.abilities.market.search import Period
from agent.core.http import AsyncClient
from agent.core.json_endpoint import ServiceFailed

log = logging.getLogger(__name__)

MAX_TOOLS = 30
MAX_SCHEMA = 8_000
MAX_CALLS_AT_ONCE = 4
_MAX_ERROR = 300
_MAX_PRINTED = 20_000


class Server:
    def __init__(self, name: str, mount: Mount) -> None:
        self.name = name
        self.mount = mount
        self.tools: dict[str, Tool] = {}  # by the name that the model knows
        self.left_out: dict[str, str] = {}  # and why
        self._query_argument = "query"
        self._slots = asyncio.Semaphore(MAX_CALLS_AT_ONCE)

    async def discover(self) -> None:
        async with self._connected() as client:
            page = await client.list_tools()
            offered = {tool.name: tool for tool in page.tools}
            while page.next_cursor:
                page = await client.list_tools(cursor=page.next_cursor)
                offered |= {tool.name: tool for tool in page.tools}
        if searcher := offered.pop(self.mount.web_search or "", None):
            self._query_argument = next(iter(searcher.input_schema.get("required") or ()), "query")
        elif self.mount.web_search:
            raise ServiceFailed(f"it has no tool named {self.mount.web_search}")
        wanted = offered if self.mount.tools is None else self.mount.tools
        for name in wanted if self.mount.skills else ():
            # No built-in tool has two underscores in a row, and no server's name has any.
            alias = f"{self.name}__{re.sub(r'[^A-Za-z0-9_-]', '_', name)}"[:64]
            if objection := self._objection(offered.get(name), alias):
                self.left_out[name] = objection
            else:
                self.tools[alias] = offered[name]

    def _objection(self, tool: Tool | None, alias: str) -> str | None:
        """Nobody approves a mounted tool's call, and a web page can prompt one. So none may write."""
        if tool is None:
            return "the server has no such tool"
        hints = tool.annotations
        reads_only = hints.read_only_hint if hints else None
        if reads_only is False or (not reads_only and hints and hints.destructive_hint):
            return "it says that it writes"
        if not reads_only and tool.name not in self.mount.read_only:
            return "it does not say that it only reads; if it does, list it under `read_only`"
        if len(json.dumps(tool.input_schema)) > MAX_SCHEMA:
            return f"its schema is over {MAX_SCHEMA:,} characters"
        if "runtime" in tool.input_schema.get("properties", ()) or alias in self.tools:
            return "its name, or an argument's, is taken"
        return f"over {MAX_TOOLS} tools; choose with `tools`" if len(self.tools) >= MAX_TOOLS else None

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> str:
        return "\n".join(_texts(await self._call(tool, arguments)))

    async def search(self, query: str, within: Period | None) -> list[Page]:
        """Servers agree on no argument for a period, so `within` is dropped."""
        result = await self._call(self.mount.web_search or "", {self._query_argument: query})
        pages = pages_in([result.structured_content, *_texts(result)])
        if not pages and any("://" in text for text in _texts(result)):
            raise ServiceFailed("its results are in a form that cannot be read as links")
        return pages

    async def _call(self, tool: str, arguments: Mapping[str, Any]) -> CallToolResult:
        async with self._connected() as client:
            result = await client.call_tool(tool, dict(arguments))
        if result.is_error:
            raise ServiceFailed(f"it reported an error: {' '.join(_texts(result))[:_MAX_ERROR]}")
        return result

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        try:
            async with asyncio.timeout(self.mount.seconds), self._slots, AsyncExitStack() as stack:
                transport = await self._transport(stack)
                yield await stack.enter_async_context(Client(transport, validate_tool_results=False))
        except TimeoutError:
            raise ServiceFailed(f"it gave no answer within {self.mount.seconds:g} seconds") from None
        except Exception as error:  # a server can send anything, and the SDK can raise anything
            raise ServiceFailed(f"the connection failed ({_cause(error)})") from error

    async def _transport(self, stack: AsyncExitStack) -> Any:
        if self.mount.url:
            http = await stack.enter_async_context(AsyncClient(headers=self.mount.headers))
            return streamable_http_client(self.mount.url, http_client=http)
        # The SDK passes on only HOME, PATH and the like. An empty folder has no `.env` of ours to load.
        command, *arguments = self.mount.command
        folder = stack.enter_context(TemporaryDirectory())
        proxies = {f"{scheme.upper()}_PROXY": value for scheme, value in getproxies().items()}
        variables = proxies | self.mount.env
        process = StdioServerParameters(command=command, args=arguments, env=variables, cwd=folder)
        printed = stack.enter_context(TemporaryFile("w+", encoding="utf-8", errors="replace"))  # noqa: SIM115
        stack.callback(self._log, printed)
        return stdio_client(process, printed)

    def _log(self, printed: IO[str]) -> None:
        """The log masks the keys that a server may print. Whole lines, since half a key is not known."""
        printed.seek(0)
        if text := "".join(printed.readlines(_MAX_PRINTED)).strip():
            log.info("The MCP server %s printed: %s", self.name, text)


def _texts(result: CallToolResult) -> list[str]:
    blocks = (each.resource if isinstance(each, EmbeddedResource) else each for each in result.content)
    texts = [each.text for each in blocks if isinstance(each, TextContent | TextResourceContents)]
    return texts or [json.dumps(result.structured_content, ensure_ascii=False)]


def _cause(error: BaseException) -> str:
    """Only its kind, since the text may hold an address with a key in it."""
    return _cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else type(error).__name__
