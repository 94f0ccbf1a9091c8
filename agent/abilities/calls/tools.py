"""The model's way into transcripts."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Literal

from langchain.tools import tool

from agent.abilities.calls.reader import Among, latest_calls, lines_of, sentences
from agent.abilities.calls.search import keywords_of, search
from agent.abilities.calls.transcript import Line, in_parts
from agent.core.errors import InputRefused
from agent.loop.prompts import as_data
from agent.loop.state import Runtime

PAGE_CHARACTERS = 6000
PASSAGE_CHARACTERS = 700  # what one citation covers
_ONLY_LOGGED = "It has no transcript. An earlier call may: those that do have rows in transcripts."


@tool
def get_conversation_content(conversation_id: str | int, runtime: Runtime, page: int = 1) -> str:
    """Read a page of a call's transcript, by its id in conversations. Quote with speaker and time."""
    turn = runtime.context
    with turn.audited_lookup() as lookup:
        calls = latest_calls(lookup, Among(id=str(conversation_id)), limit=1) if conversation_id != "" else []
        if not calls:
            raise InputRefused("No visible call has that id. Take one from conversations or a search.")
        call = calls[0]
        lines = [piece for line in lines_of(lookup, calls)[call.id] for piece in _pieces(line)]
    say, pages = sentences(turn.asker.language), in_parts(lines, PAGE_CHARACTERS)
    if not pages:
        return as_data({"call": call.title(say), "summary": call.summary, "note": _ONLY_LOGGED})
    if not 1 <= page <= len(pages):
        raise InputRefused(f"Give a page from 1 to {len(pages)}.")
    passages = []
    for passage in in_parts(pages[page - 1], PASSAGE_CHARACTERS):
        said = list(map(str, passage))
        where = " – ".join(dict.fromkeys(filter(None, (passage[0].where, passage[-1].where))))
        citation = replace(call.citation(passage[0], say), where=where, quote="\n".join(said))
        passages.append({"ref": turn.cite(citation), "lines": said})
    return as_data({"call": call.title(say), "page": page, "pages": len(pages), "passages": passages})


@tool
def search_conversations(
    words: str,
    runtime: Runtime,
    customer_id: str | int = "",
    side: Literal["rep", "customer"] | None = None,
    since: date | None = None,
    until: date | None = None,
) -> str:
    """Find lines of calls that have all the `words`, latest first. Give one or two, in the calls' language.

    Name speaker and time when you quote.
    """
    turn, keywords = runtime.context, keywords_of(words)
    if not keywords:
        raise InputRefused("Give a word that someone would have said, such as price.")
    with turn.audited_lookup() as lookup:
        found = search(
            lookup, keywords, Among(customer_id=str(customer_id) or None, since=since, until=until)
        )
    found = replace(found, hits=[hit for hit in found.hits if not side or hit.line.side in (side, None)])
    count = replace(lookup.results[0], columns=("calls",), rows=((found.calls,),))
    turn.evidence.add(count, count.rows)
    calls = f"at least {found.calls}" if found.is_cut else found.calls
    return as_data({"calls": calls, "hits": found.for_the_model(turn.cite, turn.asker.language)})


def _pieces(line: Line) -> Iterator[Line]:
    """A company's own table may hold a whole call in one row."""
    for start in range(0, len(line.text), PASSAGE_CHARACTERS):
        yield replace(line, text=line.text[start : start + PASSAGE_CHARACTERS])
