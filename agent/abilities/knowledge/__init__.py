"""An organisation's documents: read, cut into passages, searched and cited."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
