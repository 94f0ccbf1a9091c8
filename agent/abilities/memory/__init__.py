"""What is kept about a person from one thread to the next."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
