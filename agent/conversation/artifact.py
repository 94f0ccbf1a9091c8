"""One version of something that the assistant made."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from agent.crm.database import Result
from agent.crm.labels import Labels
from agent.crm.labels.sheet import Sheet
from agent.text.language import Language

Kind = Literal["document", "table", "chart", "dashboard"]
LetterKind = Literal["email", "chat", "proposal", "minutes", "post", "comment"]

IN_CHAT = "text"  # however long it is
FORMATS: dict[Kind, tuple[str, ...]] = {
    "document": ("docx", "md", "html", IN_CHAT),
    "table": ("xlsx", "csv"),
    "chart": ("png",),
    "dashboard": ("html",),
}  # the first is the usual one


@dataclass(frozen=True)
class Letter:
    """Marks a document that was written from nothing but what its reader may read."""

    kind: LetterKind
    customer_id: str = ""  # empty for the public, and for someone who is not in the CRM
    contact_id: str = ""
    call_id: str = ""
    customer: str = ""  # the name

    def is_like(self, other: "Letter") -> bool:
        return replace(self, customer="") == replace(other, customer="")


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
    labels: dict[str, Labels] = field(default_factory=dict)  # by the keys of `sources`
    stands_in_for: str | None = None  # whose standard report it is, while the model may yet write its own
    letter: Letter | None = None

    @property
    def rows(self) -> Result:
        """Of a table or a chart."""
        return next(iter(self.sources.values()))

    def labels_of(self, source: str = "") -> Labels:
        """By default, of a table's or a chart's rows."""
        return self.labels.get(source or next(iter(self.sources)), Labels())

    def sheet(self, language: Language) -> Sheet:
        """Of a table."""
        return Sheet.of(self.rows, self.labels_of(), language, self.currency)


def printable(text: str) -> str:
    """Without the characters that XML forbids: a picture, a DOCX and an XLSX are all XML."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", text)
