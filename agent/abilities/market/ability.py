"""Market intelligence in a turn: tools for the model, and a plain battle card without one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from agent.abilities.calls.search import MAX_CALLS, listed
from agent.abilities.market.competitors import Competitors, is_named_in, sentences, spellings_of
from agent.abilities.market.search import Search
from agent.conversation.ability import Ability, Asked, Tools
from agent.conversation.documents import KnowledgeSource, is_about_records, quoted
from agent.conversation.events import Answer, Asker, Citation, Listing
from agent.crm.customers import surely_named
from agent.crm.reader import Crm
from agent.intents.imperatives import is_no_name
from agent.intents.matcher import Matcher
from agent.questions.records import Records
from agent.text.display import as_text, number, paragraphs
from agent.text.language import Sentences

if TYPE_CHECKING:
    from agent.abilities.market.servers import Server

FEW_DEALS = 10
SHOWN_QUOTES = 3
_PHRASES = Matcher(Path(__file__).parent, questions=True, longest=120)


@dataclass(frozen=True)
class Market(Ability):
    crm: Crm
    documents: KnowledgeSource
    search: Search | None
    servers: Sequence["Server"]

    def tools(self) -> Tools:
        from agent.abilities.market import tools

        return [
            tools.get_competitor_record,
            *([tools.searching(self.search)] if self.search else []),
            *(tools.mounted(server, alias) for server in self.servers for alias in server.tools),
        ]

    def answer(self, asked: Asked) -> Answer | None:
        """Only of a name that an analysis or a deal gives as a rival's: any word may be in a transcript."""
        request = _PHRASES.match(asked.question.text, "win_rate")
        competitors = Competitors(self.crm, asked.asker)
        name = request and competitors.find(request.slots["name"])
        return _from_calls(name, competitors, is_recorded=True) if name else None

    def answer_unaided(self, asked: Asked) -> Answer | None:
        if not (request := _PHRASES.match(asked.question.text)):
            return None
        typed = request.slots["name"]
        say, competitors = sentences(asked.asker.language), Competitors(self.crm, asked.asker)
        recorded = competitors.find(typed)
        if not recorded and self._is_something_else(typed, asked.asker):
            return None
        found = self.documents.search(recorded or typed, asked.asker)
        hits = tuple(hit for hit in found.hits if is_named_in(typed, hit))
        name = recorded or _as_a_name(typed, hits, competitors)
        if not name:
            return None
        ours = _from_calls(name, competitors, is_recorded=bool(recorded))
        if ours.answered_by == "none" and not (hits or request.name == "battle_card"):
            return None  # one also compares with a region or an industry
        return replace(
            ours,
            text=paragraphs(ours.text, *_passages(hits, len(ours.citations), name, say)),
            answered_by="saved question" if hits else ours.answered_by,
            notes=(*ours.notes, *found.notes),
            citations=ours.citations + hits,
        )

    def _is_something_else(self, typed: str, asker: Asker) -> bool:
        """Calls are full of the names of colleagues and customers."""
        colleagues = Records(self.crm, asker).people.exactly(typed)
        is_ours = colleagues or surely_named(self.crm, asker.scope, typed)
        return bool(is_ours) or is_no_name(typed) or is_about_records(typed)


def _as_a_name(typed: str, passages: Sequence[Citation], competitors: Competitors) -> str | None:
    """Words in lower case are a name only if a document or a call writes them as one."""
    if not typed.islower():
        return typed
    texts = [f"{each.where} {each.quote}" for each in passages]
    texts += [hit.line.text for hit in competitors.heard(typed).hits]
    return next((each for each in spellings_of(typed, "\n".join(texts)) if not each.islower()), None)


def _from_calls(name: str, competitors: Competitors, *, is_recorded: bool) -> Answer:
    say, heard = sentences(competitors.asker.language), competitors.heard(name)
    not_kept = competitors.not_kept()
    field = competitors.field.label if competitors.field and competitors.entries_for(name) else ""
    if not (is_recorded or heard.hits):
        count = competitors.transcripts()
        text = say("never_mentioned" if count else "no_transcripts", name=as_text(name), count=count)
        return Answer(paragraphs(not_kept, text), "none", _searches(competitors))
    evidence = competitors.evidence(name, heard)
    quotes = listed(heard.best(SHOWN_QUOTES, "customer"), say.language)
    return Answer(
        paragraphs(not_kept, say.entry("space").join(_in_words(name, evidence, field, say)), quotes.text),
        "saved question",
        (*evidence.values(), *_searches(competitors)),
        notes=(
            *[say("from_calls_alone")] * (not (not_kept or field)),
            *[say("search_cut", count=MAX_CALLS)] * heard.is_cut,
        ),
        citations=quotes.citations,
    )


def _searches(competitors: Competitors) -> tuple[Listing, ...]:
    return tuple(Listing(result, shown=False) for result in competitors.lookup.results)


def _in_words(name: str, evidence: Mapping[str, Listing], field: str, say: Sentences) -> Iterator[str]:
    if (calls := evidence["calls"].result.rows[0][0]) or not field:
        yield say("came_up", name=as_text(name), count=calls)
    named = {"name": as_text(name), "field": as_text(field)}
    if "record" not in evidence:
        return
    won, lost, _, rate, overall = (float(cell or 0) for cell in evidence["record"].result.rows[0])
    if not won + lost:
        yield say("none_closed_by_field" if field else "none_closed", **named)
        return
    percents = {"rate": number(round(rate, 1)), "overall": number(round(overall, 1))}
    yield say(
        "record_by_field" if field else "record", won=number(won), lost=number(lost), **percents, **named
    )
    if won + lost < FEW_DEALS:
        yield say("few_deals")


def _passages(hits: Sequence[Citation], cited: int, name: str, say: Sentences) -> Iterator[str]:
    if not hits:
        yield say("no_documents")
    for position, hit in enumerate(hits, cited + 1):
        section = as_text(hit.where.rpartition(" › ")[2] or hit.source)
        yield from (f"{say('from_documents', section=section)} \\[{position}\\]", quoted(hit.quote, name))
