"""The rows that go in a table, a chart or a tile. They come from a query, and never from the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from agent.conversation.events import Answer, Listing
from agent.conversation.threads import Exchange, Thread
from agent.core.errors import InputRefused
from agent.crm.labels.results import labels_of

if TYPE_CHECKING:
    from agent.loop.state import TurnContext

LAST_SHOWN = "shown"  # the model is not told the sql_id of a saved question's table, so this stands for it


def rows_of(turn: "TurnContext", sql_id: str) -> Listing:
    if sql_id == LAST_SHOWN and (listing := last_shown(turn.earlier)):
        listing = in_full(listing, turn.thread)
        if listing.result.truncated and not listing.sql_id:
            raise InputRefused(f"Only its first rows were kept. Call execute_sql with: {listing.result.sql}")
        return _from_the_crm(listing)
    if not sql_id:
        raise InputRefused("Give the `sql_id` that execute_sql returned. Rows cannot be typed in.")
    result = turn.thread.query(sql_id).result
    if result is None:
        raise InputRefused(f"{sql_id} has not run. Call execute_sql, and use the sql_id that it returns.")
    known = (*turn.listings.values(), *(each for earlier in turn.earlier for each in earlier.answer.listings))
    labels = next((each.labels for each in known if each.sql_id == sql_id), None)
    labels = labels or labels_of(result, turn.crm, turn.asker.language)
    return _from_the_crm(Listing(result, headings=labels.headings, formats=labels.formats, sql_id=sql_id))


def _from_the_crm(listing: Listing) -> Listing:
    if not listing.result.tables:
        raise InputRefused("That query reads no table. Rows must come from the CRM, and cannot be typed in.")
    return listing


def last_shown(earlier: Sequence[Exchange]) -> Listing | None:
    """The table of the last answer that had any rows."""
    listings = next((each.answer.listings for each in reversed(earlier) if each.answer.listings), ())
    return next((each for each in reversed(listings) if each.shown), listings[0] if listings else None)


def tables_of(answer: Answer) -> list[Listing]:
    """Those that it showed, or drew, or put into words. The model's other queries were only steps."""
    drawn = {each.rows.sql for each in answer.artifacts if each.kind in ("table", "chart")}
    is_saved = answer.answered_by == "saved question" and not answer.artifacts
    labelled = [each for each in answer.listings if each.headings and each.result.rows]
    return (
        [each for each in answer.listings if each.shown and each.result.rows]
        or [each for each in labelled if each.result.sql in drawn]
        or [each for each in labelled[:1] if is_saved and each is answer.listings[0]]
    )


def in_full(listing: Listing, thread: Thread) -> Listing:
    """An earlier answer has only its first rows."""
    with suppress(InputRefused):  # they have expired
        if listing.sql_id and listing.result.truncated and (result := thread.query(listing.sql_id).result):
            return replace(listing, result=result)
    return listing
