"""Conversations kept in the state database, for callers over HTTP: the console and other agents."""
