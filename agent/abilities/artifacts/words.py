"""The sentences that go with artifacts."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
