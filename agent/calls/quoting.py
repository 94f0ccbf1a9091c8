"""Puts an answer together from what was found on calls, with a citation for each quote."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agent.calls.reading import Call, lines_of
from agent.calls.transcript import Line, find_quote
from agent.crm.lookup import Lookup
from agent.events import Citation
from agent.formatting import as_text
from agent.language import Sentences


class Quoting:
    def __init__(self, lookup: Lookup, calls: Sequence[Call], say: Sentences) -> None:
        self._calls, self._say = {call.id: call for call in calls}, say
        has_lines = calls and lookup.has("transcripts", "conversation_id", "text")
        self.lines = lines_of(lookup, calls) if has_lines else {}
        self.citations: list[Citation] = []

    def mark(self, citation: Citation) -> str:
        if citation not in self.citations:
            self.citations.append(citation)
        return f"[{self.citations.index(citation) + 1}]"

    def point(self, text: str, row: Mapping[str, Any]) -> str:
        """`text`, then the row's quote. Words that the transcript lacks are not shown as a quote."""
        call, quote = self._calls[str(row["conversation_id"])], str(row["quote"] or "")
        lines = self.lines.get(call.id, [])
        if said := find_quote(quote, lines) if lines else quote and Line(quote):
            mark = self.mark(call.citation(said, self._say))
            return self._say("quoted", text=as_text(text), quote=as_text(said.text), mark=mark)
        return as_text(text)


def section(title: str, points: Iterable[str]) -> str:
    listed = "".join(f"\n- {point}" for point in points)
    return f"**{title}**{listed}" if listed else ""


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
