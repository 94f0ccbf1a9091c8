"""Sending what is due, once."""
