"""Web search: the settings. MCP servers are in `mcp.yml`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.settings.sections import Secret, Url


class MarketSettings(BaseModel):
    web_search: Literal["tavily", "bocha", "searxng"] | None = None
    web_search_url: Annotated[Url | None, Field(repr=False)] = None
    web_search_key: Secret = None
    web_search_seconds: Annotated[float, Field(gt=0)] = 15
