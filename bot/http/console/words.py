"""The console's sentences. The browser is sent the section `page`."""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
