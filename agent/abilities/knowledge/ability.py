"""The knowledge base in a conversation: a tool for the model, and quotations when there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agent.abilities.knowledge import sentences
from agent.abilities.knowledge.library import Library
from agent.conversation.ability import Ability, Asked, Tools
from agent.conversation.documents import KnowledgeSource, is_about_records, may_read, quoted
from agent.conversation.events import Answer, Asker, Citation
from agent.conversation.threads import DOCUMENTS, RecordIds
from agent.intents.imperatives import asks_for_more
from agent.intents.matcher import Matcher
from agent.text.display import as_text

_PHRASES = Matcher(Path(__file__).parent, questions=True, longest=None)
_EVERYDAY = Matcher(Path(__file__).parent, section="everyday", questions=True)
# What follows such a word is a further request, which takes a model.
_AND_THEN = re.compile(
    r"\b(?:then|and (?:send|write|make|summari[sz]e|compare))\b|[.?!] |[，。；？]|然后|并且?|再",
    re.IGNORECASE,
)


class Knowledge(Ability):
    def __init__(self, source: KnowledgeSource) -> None:
        self._source = source

    def tools(self) -> Tools:
        from agent.abilities.knowledge.tool import search_tool

        return [search_tool(self._source)]

    def answer(self, asked: Asked) -> Answer | None:
        request = _PHRASES.match(asked.question.text)
        if not request or _AND_THEN.search(query := request.slots["text"]) or asks_for_more(query):
            return None
        found = self._source.search(query, asked.asker)
        if not found.hits:
            return Answer(sentences(asked.asker.language)("nothing"), "saved question", notes=found.notes)
        lead = "found" if found.convincing else "closest"
        return _quoting(lead, found.convincing or found.hits, found.notes, asked)

    def answer_unaided(self, asked: Asked) -> Answer | None:
        text = asked.question.text
        everyday = _EVERYDAY.match(text)
        in_a_playbooks_words = everyday.name.split(", ") if everyday else []
        for query in () if is_about_records(text) else (text, *in_a_playbooks_words):
            found = self._source.search(query, asked.asker)
            if found.convincing:
                return _quoting("unaided", found.convincing, found.notes, asked)
        return None


def _quoting(lead: str, hits: Sequence[Citation], notes: tuple[str, ...], asked: Asked) -> Answer:
    parts = [sentences(asked.asker.language)(lead)]
    for number, hit in enumerate(hits, 1):
        heading = as_text(hit.where.rpartition(" › ")[2] or hit.source)
        parts += [f"**{heading}** \\[{number}\\]", quoted(hit.quote, asked.question.text)]
    return Answer("\n\n".join(parts), "saved question", notes=notes, citations=tuple(hits))


@dataclass(frozen=True)
class Withdrawals(Ability):
    """A document that is removed, replaced or limited takes with it whatever was drawn from it."""

    library: Library

    def withholds(self, read: RecordIds, asker: Asker) -> bool:
        limits = self.library.limits()
        return not all(
            any(
                may_read(asker, limits.get((copy.org, copy.space), ()))
                for copy in self.library.documents(digest=digest)
            )
            for digest in read.get(DOCUMENTS, ())
        )
