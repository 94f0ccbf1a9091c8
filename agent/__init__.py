"""Answers a question for a Scope. Knows nothing of chat platforms."""
