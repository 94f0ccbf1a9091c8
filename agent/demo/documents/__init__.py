"""The made-up company's documents."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from agent.abilities.knowledge.intake import DocumentIntake
from agent.abilities.knowledge.library import Library
from agent.text.language import Language


def add_demo_documents(library: Library, language: Language, clock: Callable[[], datetime]) -> None:
    """In place of those of an earlier demo, and with no model."""
    library.remove([each for each in library.documents() if each.made_up])
    for path in sorted((Path(__file__).parent / language).glob("*.md")):
        if not library.documents(name=path.name):
            DocumentIntake(library, None, clock).add(path, path.name, made_up=True)
