"""Drafts, tables, charts and dashboards: made in a thread, edited there, and sent as cards or files."""
