"""Calls and after-sales, as the bot sets them up."""
