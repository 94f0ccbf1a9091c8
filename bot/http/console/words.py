"""The console's sentences. The browser is sent the section `page`."""

from pathlib import Path

from agent.text.language import Language, Sentences


def sentences(language: Language) -> Sentences:
    return Sentences(Path(__file__).parent, language)
