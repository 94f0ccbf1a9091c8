"""One version of something that the assistant made."""

from dataclasses import dataclass, field
from typing import Literal

from agent.crm.database import Result

Kind = Literal["document", "table", "chart", "dashboard"]

FORMATS: dict[Kind, tuple[str, ...]] = {
    "document": ("docx", "md", "html"),
    "table": ("xlsx", "csv"),
    "chart": ("png",),
    "dashboard": ("html",),
}  # the first is the usual one


@dataclass(frozen=True)
class Artifact:
    """Complete in itself: showing it needs no query and no store."""

    id: str
    version: int
    kind: Kind
    title: str  # plain text
    content: str  # a document's Markdown, a chart's Vega-Lite without data, a dashboard's tiles
    format: str = ""  # the kind of file that was asked for, if any
    sources: dict[str, Result] = field(default_factory=dict)  # where its rows and figures come from
    unverified: tuple[str, ...] = ()  # the figures that no source supports, as they are written
    currency: str | None = None
    unasked: bool = False  # it only illustrates the answer, which is whole without it

    @property
    def rows(self) -> Result:
        """Of a table or a chart."""
        return next(iter(self.sources.values()))
