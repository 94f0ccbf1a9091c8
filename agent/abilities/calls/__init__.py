"""Calls: transcripts brought in, read, searched and analysed. docs/calls.md is the manual."""
