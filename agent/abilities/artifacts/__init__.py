"""Drafts, tables, charts and dashboards: made in a thread, edited there, and sent as cards or files."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
