"""Keeps the built-in CRM a copy of the company's own. docs/operate/sync.md is the manual."""
