"""Thumbs up and down on answers."""
