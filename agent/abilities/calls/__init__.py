"""Calls: transcripts brought in, read, searched and analysed. docs/operate/knowledge.md is the manual."""
