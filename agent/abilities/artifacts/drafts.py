"""A document's words are the model's. Its figures are checked, and its tables come from rows."""

import re
from dataclasses import replace

from agent.abilities.artifacts.letters import asks_for_a_letter, reads_as_a_letter
from agent.abilities.artifacts.rows import rows_of
from agent.conversation.artifact import Artifact
from agent.conversation.events import Listing
from agent.conversation.threads import first_rows
from agent.core.errors import InputRefused
from agent.crm.labels.sheet import Sheet
from agent.loop.figures.evidence import Evidence
from agent.loop.figures.mentions import read_figures
from agent.loop.prompts import nudge
from agent.loop.state import TurnContext

MAX_DOCUMENT = 60_000
MAX_TABLE_ROWS = 50

_TABLE = re.compile(r"\{\{ *(sql_\w+|shown) *\}\}")


def drafted(turn: TurnContext, draft: Artifact) -> tuple[Artifact, str]:
    """The draft with its tables and sources filled in, and the part of it that the model typed."""
    text = draft.content
    _check_not_for_a_customer(turn, draft)
    tables = {sql_id: rows_of(turn, sql_id) for sql_id in _TABLE.findall(text)}
    if any(len(each.result.rows) > MAX_TABLE_ROWS or each.result.truncated for each in tables.values()):
        raise InputRefused(
            f"A table in a document holds {MAX_TABLE_ROWS} rows at most. Query fewer, or create a `table`."
        )
    content = _TABLE.sub(lambda match: _table(tables[match[1]], turn), text).strip()
    if not content:
        raise InputRefused("A document needs `content`, in Markdown.")
    if len(content) > MAX_DOCUMENT:
        raise InputRefused(f"A document holds {MAX_DOCUMENT:,} characters at most. Shorten it, or split it.")
    prose = _TABLE.sub("", text)
    read = [*(each.result for each in list(turn.listings.values())), *turn.evidence.earlier_sources(prose)]
    read += (each.result for each in tables.values())
    sources = {each.sql: first_rows(each) for each in (*draft.sources.values(), *read)}
    numbered = {str(n): each for n, each in enumerate(sources.values())}
    return replace(draft, content=content, sources=numbered), prose


def _check_not_for_a_customer(turn: TurnContext, draft: Artifact) -> None:
    """While a customer's text is asked for and not yet written, any document is taken for it."""
    lookup, colleagues = turn.lookup(), turn.asker.directory
    is_owed = asks_for_a_letter(turn.question.text, lookup, colleagues) and not any(
        each.letter for each in turn.artifacts.values()
    )
    if draft.letter or is_owed or reads_as_a_letter(draft.content, lookup, colleagues):
        raise InputRefused(nudge("not_to_customers"))


def unverified(evidence: Evidence, text: str, before: Artifact) -> tuple[str, ...]:
    """The asker's own figures pass, and so do those that passed in the version before."""
    evidence.dictated = True
    earlier = read_figures(f"{before.title}\n{before.content}")
    warned_of = {each.value for each in read_figures("\n".join(before.unverified))}
    accepted = [
        each for each in earlier if each.text not in before.unverified and each.value not in warned_of
    ]
    doubted = (
        figure.text
        for figure in evidence.unverified(text)
        if not any(
            figure.matches(each.value) and (figure.kind == "percent") == (each.kind == "percent")
            for each in accepted
        )
    )
    return tuple(dict.fromkeys(doubted))


def _table(listing: Listing, turn: TurnContext) -> str:
    sheet = Sheet.of(listing.result, listing.labels, turn.asker.language, turn.currency)
    return f"\n\n{sheet.markdown()}\n\n"
