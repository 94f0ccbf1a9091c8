"""Web search and mounted MCP servers, as the bot sets them up."""
