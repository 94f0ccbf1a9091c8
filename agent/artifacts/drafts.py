"""A document's words are the model's. Its figures are checked, and its tables come from rows."""

import re
from collections.abc import Iterable
from dataclasses import replace

from agent.artifacts.artifact import Artifact
from agent.artifacts.rows import rows_of
from agent.crm.database import Result
from agent.errors import InputRefused
from agent.figures.reading import read_figures
from agent.formatting import as_text, cell_text
from agent.state import TurnContext
from agent.threads import first_rows

MAX_DOCUMENT = 60_000
MAX_TABLE_ROWS = 50

_TABLE = re.compile(r"\{\{ *(sql_\w+|shown) *\}\}")


def drafted(turn: TurnContext, draft: Artifact) -> tuple[Artifact, str]:
    """The draft with its tables and sources filled in, and the part of it that the model typed."""
    text = draft.content
    tables = {sql_id: rows_of(turn, sql_id) for sql_id in _TABLE.findall(text)}
    content = _TABLE.sub(lambda match: _table(tables[match[1]]), text).strip()
    if not content:
        raise InputRefused("A document needs `content`, in Markdown.")
    if len(content) > MAX_DOCUMENT:
        raise InputRefused(f"A document holds {MAX_DOCUMENT:,} characters at most. Shorten it, or split it.")
    prose = _TABLE.sub("", text)
    read = [*(each.result for each in list(turn.listings.values())), *turn.evidence.earlier_sources(prose)]
    sources = {each.sql: first_rows(each) for each in (*draft.sources.values(), *read, *tables.values())}
    return replace(
        draft, content=content, sources={str(n): each for n, each in enumerate(sources.values())}
    ), prose


def unverified(turn: TurnContext, text: str, before: Artifact) -> tuple[str, ...]:
    """The asker's own figures pass, and so do those that passed in the version before."""
    turn.evidence.dictated = True
    earlier = read_figures(f"{before.title}\n{before.content}")
    warned_of = {each.value for each in read_figures("\n".join(before.unverified))}
    accepted = [
        each for each in earlier if each.text not in before.unverified and each.value not in warned_of
    ]
    doubted = (
        figure.text
        for figure in turn.evidence.unverified(text)
        if not any(
            figure.matches(each.value) and (figure.kind == "percent") == (each.kind == "percent")
            for each in accepted
        )
    )
    return tuple(dict.fromkeys(doubted))


def _table(result: Result) -> str:
    if len(result.rows) > MAX_TABLE_ROWS or result.truncated:
        raise InputRefused(
            f"A table in a document holds {MAX_TABLE_ROWS} rows at most. Query fewer, or create a `table`."
        )
    columns = range(len(result.columns))
    rules = ("---" if any(isinstance(row[n], str) for row in result.rows) else "--:" for n in columns)
    rows = (map(as_text, map(cell_text, result.columns, row)) for row in result.rows)
    return "\n\n" + "\n".join(map(_line, (map(as_text, result.columns), rules, *rows))) + "\n\n"


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
