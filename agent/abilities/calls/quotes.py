"""Puts an answer together from what was found on calls, with a citation for each quote."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agent.abilities.calls.reader import Call, lines_of
from agent.abilities.calls.transcript import Line, find_quote
from agent.conversation.events import Citation
from agent.crm.lookup import Lookup
from agent.text.display import as_text
from agent.text.language import Sentences

MOST_REMARKS = 3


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
        """`text`, then the row's quote. Words that the transcript lacks are not shown as a quote.

        Nor are the rep's words shown as the customer's need or objection.
        """
        call, quote = self._calls[str(row["conversation_id"])], str(row["quote"] or "")
        lines = self.lines.get(call.id, [])
        theirs = row.get("kind") in ("need", "objection")
        if said := find_quote(quote, lines, theirs=theirs) if lines else quote and Line(quote):
            mark = self.mark(call.citation(said, self._say))
            return self._say("quoted", text=as_text(text), quote=as_text(said.text), mark=mark)
        return as_text(text)

    def their_words(self, call: Call) -> str:
        """The customer's longest remarks: what can be told of a call that no model has read."""
        theirs = [line for line in self.lines.get(call.id, []) if line.side == "customer"]
        longest = sorted(theirs, key=lambda line: -len(line.words))[:MOST_REMARKS]
        points = (
            self._say(
                "remark",
                quote=as_text(line.text),
                where=as_text(line.where),
                mark=self.mark(call.citation(line, self._say)),
            )
            for line in sorted(longest, key=theirs.index)
        )
        return section(self._say("their_words", day=call.day), points)


def section(title: str, points: Iterable[str]) -> str:
    listed = "".join(f"\n- {point}" for point in points)
    return f"**{title}**{listed}" if listed else ""
