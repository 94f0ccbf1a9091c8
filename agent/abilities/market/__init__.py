"""Competitors, web search and the tools of MCP servers."""
