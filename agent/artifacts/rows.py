"""The rows that go in a table, a chart or a tile. They come from a query, and never from the model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from agent.crm.database import Result
from agent.errors import InputRefused
from agent.events import Listing
from agent.threads import Exchange

if TYPE_CHECKING:
    from agent.state import TurnContext

LAST_SHOWN = "shown"  # a saved question's table has no sql_id, so this stands for one


def rows_of(turn: "TurnContext", sql_id: str) -> Result:
    if sql_id == LAST_SHOWN and (listing := last_shown(turn.earlier)):
        if listing.result.truncated:
            raise InputRefused(f"Only its first rows were kept. Call execute_sql with: {listing.result.sql}")
        return _from_the_crm(as_shown(listing))
    if not sql_id:
        raise InputRefused("Give the `sql_id` that execute_sql returned. Rows cannot be typed in.")
    result = turn.thread.query(sql_id).result
    if result is None:
        raise InputRefused(f"{sql_id} has not run. Call execute_sql, and use the sql_id that it returns.")
    return _from_the_crm(result)


def _from_the_crm(result: Result) -> Result:
    if not result.tables:
        raise InputRefused("That query reads no table. Rows must come from the CRM, and cannot be typed in.")
    return result


def last_shown(earlier: Sequence[Exchange]) -> Listing | None:
    """The table of the last answer that had any rows."""
    listings = next((each.answer.listings for each in reversed(earlier) if each.answer.listings), ())
    return next((each for each in reversed(listings) if each.shown), listings[0] if listings else None)


def as_shown(listing: Listing) -> Result:
    """Under its headings, and without its hidden columns."""
    result = listing.result
    kept = [n for n, name in enumerate(result.columns) if listing.formats.get(name) != "hidden"]
    return replace(
        result,
        columns=tuple(listing.headings.get(result.columns[n], result.columns[n]) for n in kept),
        rows=tuple(tuple(row[n] for n in kept) for row in result.rows),
    )
