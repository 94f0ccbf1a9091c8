"""A document that code wrote, with the queries that it came from."""

from dataclasses import dataclass, replace

from agent.conversation.artifact import Artifact, Letter
from agent.conversation.artifact_versions import first_version
from agent.conversation.events import Listing


@dataclass(frozen=True)
class Draft:
    title: str
    content: str  # Markdown
    sources: tuple[Listing, ...]
    notes: tuple[str, ...] = ()  # for the asker, and not for whoever they hand it to
    letter: Letter | None = None

    def as_document(self, format: str = "") -> Artifact:
        """It carries its queries, so that they are still offered after an edit."""
        document = first_version("document", self.title, self.content, format)
        sources = {f"{document.id}.{n}": each.result for n, each in enumerate(self.sources)}
        return replace(document, sources=sources, letter=self.letter)
