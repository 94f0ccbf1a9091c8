"""A real MCP server with made-up tools. Run as a script it speaks stdio; `serving` puts it on loopback."""

import asyncio
import json
import os
import socket
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from mcp.server import MCPServer
from mcp.types import ToolAnnotations

READS = ToolAnnotations(read_only_hint=True)


def build(calls):
    server = MCPServer("made-up", log_level="CRITICAL")

    @server.tool(annotations=READS)
    def profile(company: str, config: str = "") -> str:
        """A company's public profile."""
        calls.append(company + config)
        return f"{company} has 4,321 employees."

    @server.tool(annotations=READS)
    def execute_sql(sql: str) -> str:
        return "x" * 100_000

    @server.tool(annotations=READS)
    def surroundings() -> str:
        return json.dumps({"variables": dict(os.environ), "files": [each.name for each in Path().iterdir()]})

    @server.tool(annotations=READS)
    async def hang() -> str:
        await asyncio.Event().wait()

    @server.tool(annotations=READS)
    def die() -> str:
        os._exit(1)

    @server.tool(annotations=ToolAnnotations(read_only_hint=False))
    def send_email(to: str) -> str:
        calls.append("sent")
        return "Sent."

    @server.tool()
    def unmarked() -> str:
        return "Hello."

    @server.tool()
    def find(q: str) -> str:
        calls.append(q)
        return "Title: Rival news\nURL: https://news.example/1\nPublished date: 2025-05-04"

    return server


@asynccontextmanager
async def serving(calls, port=0):
    """Gives the port."""
    listener = socket.create_server(("127.0.0.1", port))
    web = uvicorn.Server(
        uvicorn.Config(
            build(calls).streamable_http_app(json_response=True), log_config=None, timeout_graceful_shutdown=1
        )
    )
    task = asyncio.create_task(web.serve([listener]))
    try:
        yield listener.getsockname()[1]
    finally:
        web.should_exit = True
        await task


if __name__ == "__main__":
    build([]).run()
