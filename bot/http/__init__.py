"""What the console, A2A and MCP share: who is calling, and their way into the same turn as chat."""
