"""Market intelligence in a turn: tools for the model, and a plain battle card without one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from agent.abilities import Ability, Asked
from agent.crm.reader import Crm
from agent.events import Answer, Citation, Listing
from agent.formatting import as_text, number
from agent.imperatives import is_no_name
from agent.knowledge.finding import KnowledgeSource
from agent.knowledge.wording import quoted
from agent.language import LANGUAGES, Sentences
from agent.market.competitors import Competitors, is_named_in, sentences
from agent.market.search import Search

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from agent.market.servers import Server

FEW_DEALS = 10
_LONGEST_REQUEST = 120


class Market(Ability):
    def __init__(
        self, crm: Crm, documents: KnowledgeSource, search: Search | None, servers: Sequence["Server"]
    ) -> None:
        self._crm = crm
        self._documents = documents
        self._search = search
        self._servers = servers

    def tools(self) -> Sequence["BaseTool"]:
        from agent.market import tools

        return [
            tools.get_competitor_record,
            *([tools.searching(self._search)] if self._search else []),
            *(tools.mounted(server, alias) for server in self._servers for alias in server.tools),
        ]

    def answer(self, asked: Asked) -> Answer | None:
        typed = _named_in(asked.question.text, "win_rate")
        competitors = Competitors(self._crm, asked.asker)
        name = typed and competitors.are_recorded and competitors.find(typed)
        if not name:
            return None
        evidence = competitors.evidence(name)
        say = sentences(asked.asker.language)
        text = say.entry("space").join(_in_words(name, evidence, say))
        return Answer(text, "saved question", tuple(evidence.values()))

    def answer_unaided(self, asked: Asked) -> Answer | None:
        if not (typed := _named_in(asked.question.text, "battle_card")):
            return None
        say, competitors = sentences(asked.asker.language), Competitors(self._crm, asked.asker)
        name = competitors.find(typed) if competitors.are_recorded else None
        if not name and is_no_name(typed):
            return None
        evidence = competitors.evidence(name) if name else {}
        found = self._documents.search(name or typed, asked.asker)
        hits = tuple(hit for hit in found.hits if is_named_in(name or typed, hit))
        ours = _in_words(name, evidence, say) if name else [say("never_mentioned", name=as_text(typed))]
        return Answer(
            "\n\n".join([say.entry("space").join(ours), *_passages(hits, name or typed, say)]),
            "saved question" if name or hits else "none",
            tuple(evidence.values()),
            notes=found.notes,
            citations=hits,
        )


def _named_in(text: str, request: str) -> str | None:
    """The competitor, if the whole message is this request in either language."""
    if len(text) > _LONGEST_REQUEST:
        return None
    phrase = " ".join(text.split()).replace("’", "'").rstrip("?!.？！。 ")
    patterns = (each for language in LANGUAGES for each in sentences(language).entry(f"requests.{request}"))
    match = next(filter(None, (re.fullmatch(each, phrase, re.IGNORECASE) for each in patterns)), None)
    return match and match["name"].strip()


def _in_words(name: str, evidence: Mapping[str, Listing], say: Sentences) -> Iterator[str]:
    yield say("came_up", name=as_text(name), count=evidence["calls"].result.rows[0][0])
    if "record" not in evidence:
        return
    won, lost, _, rate, overall = (float(cell or 0) for cell in evidence["record"].result.rows[0])
    if not won + lost:
        yield say("none_closed")
        return
    percents = {"rate": number(round(rate, 1)), "overall": number(round(overall, 1))}
    yield say("record", won=number(won), lost=number(lost), **percents)
    if won + lost < FEW_DEALS:
        yield say("few_deals")


def _passages(hits: Sequence[Citation], name: str, say: Sentences) -> Iterator[str]:
    if not hits:
        yield say("no_documents")
    for position, hit in enumerate(hits, 1):
        section = as_text(hit.where.rpartition(" › ")[2] or hit.source)
        yield from (f"{say('from_documents', section=section)} \\[{position}\\]", quoted(hit.quote, name))
