"""One version of something that the assistant made."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["document", "table", "chart", "dashboard"]


@dataclass(frozen=True)
class Artifact:
    """Complete in itself: showing it needs no query and no store."""

    id: str
    version: int
    kind: Kind
    title: str  # plain text
    content: str  # a document's is Markdown
    format: str = ""  # the kind of file that was asked for, if any
