"""The reading tools, as an MCP server."""
