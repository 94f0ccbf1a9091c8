"""Results and artifacts stay out of the prompt: the model gets a page at a time."""

from dataclasses import replace

from langchain.tools import tool

from agent.conversation.artifact import Artifact
from agent.conversation.events import Listing
from agent.core.errors import InputRefused
from agent.crm.database import Cell, Result
from agent.crm.labels.results import labels_of
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.loop.turn_artifacts import delivered, editing, find

PREVIEW_ROWS = 20
MAX_PAGE_ROWS = 100
MAX_PAGE_CHARACTERS = 8_000
MAX_CELL_CHARACTERS = 600


@tool
def view(runtime: Runtime, sql_id: str = "", object_id: str = "", offset: int = 0, limit: int = 50) -> str:
    """Read more rows of a result, or an artifact's content. To count or add up rows, write a query."""
    turn = runtime.context
    if object_id:
        return _passage(find(turn, object_id), max(offset, 0))
    if not sql_id:
        raise InputRefused("Give a result's `sql_id`, or an artifact's `object_id`.")
    result = turn.thread.query(sql_id).result
    if result is None:
        raise InputRefused(f"{sql_id} has not run. Call execute_sql, and view the sql_id that it returns.")
    turn.listings.setdefault(sql_id, Listing(result, shown=False))
    return page(turn, sql_id, result, max(offset, 0), min(max(limit, 1), MAX_PAGE_ROWS))


@tool
def discard(ids: list[str], runtime: Runtime) -> str:
    """Take artifacts or tables that you no longer want out of this answer, by object_id or sql_id."""
    turn = runtime.context
    with editing(turn):
        if unknown := [each for each in ids if each not in turn.artifacts and each not in turn.listings]:
            raise InputRefused(f"This answer has no {', '.join(unknown)}. Nothing was taken out.")
        for each in ids:
            turn.artifacts.pop(each, None)
            if listing := turn.listings.get(each):
                turn.listings[each] = replace(listing, shown=False)
        return as_data({"delivered": delivered(turn)})


def listed(turn: TurnContext, listing: Listing, sql: str = "") -> str:
    """Keeps a result and puts it under the answer. Gives its first page."""
    result = listing.result
    sql_id = turn.thread.keep_query(sql or result.sql, result)
    labels = listing.labels if listing.headings else labels_of(result, turn.crm, turn.asker.language)
    turn.listings[sql_id] = replace(listing, headings=labels.headings, formats=labels.formats, sql_id=sql_id)
    return page(turn, sql_id, result)


def page(turn: TurnContext, sql_id: str, result: Result, offset: int = 0, limit: int = PREVIEW_ROWS) -> str:
    rows: list[list[Cell]] = []
    room = MAX_PAGE_CHARACTERS
    for row in result.rows[offset : offset + limit]:
        rows.append([shorten(cell) for cell in row])
        if (room := room - len(as_data(rows[-1]))) < 0:
            break
    turn.evidence.add(result, rows)
    shown: dict[str, object] = {"sql_id": sql_id, "columns": result.columns, "rows": rows}
    shown["row_count"] = (
        f"over {len(result.rows)}; the rest were cut" if result.truncated else len(result.rows)
    )
    if offset + len(rows) < len(result.rows):
        shown["next_offset"] = offset + len(rows)
    return as_data(shown)


def _passage(artifact: Artifact, offset: int) -> str:
    end = offset + MAX_PAGE_CHARACTERS
    shown = {"title": artifact.title, "version": artifact.version, "content": artifact.content[offset:end]}
    return as_data(shown | ({"next_offset": end} if end < len(artifact.content) else {}))


def shorten(cell: Cell) -> Cell:
    if isinstance(cell, str) and len(cell) > MAX_CELL_CHARACTERS:
        return cell[:MAX_CELL_CHARACTERS] + "…"
    return round(cell, 6) if isinstance(cell, float) else cell
