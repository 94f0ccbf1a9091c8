"""Slack, as a company connects it."""
