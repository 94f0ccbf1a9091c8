"""Keeps the built-in CRM fresh: from folders and URLs on a schedule, and from files sent to the bot."""
