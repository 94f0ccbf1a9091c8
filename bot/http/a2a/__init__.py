"""The assistant as an A2A agent."""
