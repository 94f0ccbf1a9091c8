"""Artifacts, as the bot sets them up."""
