"""/mcp, for the reading tools."""

from bot.turn.feature import Feature

FEATURE = Feature(routes="bot.http.mcp.routes:mount")
