"""What is said about memories."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
