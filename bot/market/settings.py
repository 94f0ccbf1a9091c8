"""Web search and mounted MCP servers: the settings."""

from pydantic import BaseModel


class MarketSettings(BaseModel):
    pass
