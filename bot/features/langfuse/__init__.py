"""Traces, scores and prompts in Langfuse. No answer ever waits for it."""
