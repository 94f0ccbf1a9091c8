"""Tables that code worked out, and the queries behind them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from agent.conversation.events import Listing
from agent.crm.database import Cell, Result
from agent.crm.guard import MAX_ROWS
from agent.questions.words import Wording

KEPT_ROWS = 20  # of each query, since an answer is stored

_ABOUT_DEALS = {"opportunities", "opportunity_changes", "products", "quotas"}


def table_of(records: Sequence[Mapping[str, Cell]], wording: Wording, title: str = "") -> Listing:
    rows = tuple(tuple(record.values()) for record in records[:MAX_ROWS])
    comment = f"-- {wording.say('worked_out')}"
    result = Result(tuple(records[0]), rows, comment, ("opportunities",), truncated=len(records) > MAX_ROWS)
    listing = wording.listing(result, shown=True)
    return replace(listing, title=title or listing.title)


def queries_behind(sources: Iterable[Result]) -> list[Listing]:
    """Those that gave deals, prices or quotas. The rest only looked for what data there is."""
    return [
        Listing(replace(each, rows=each.rows[:KEPT_ROWS], truncated=len(each.rows) > KEPT_ROWS), shown=False)
        for each in sources
        if each.rows and set(each.tables) <= _ABOUT_DEALS and each.columns not in (("found",), ("field",))
    ]
