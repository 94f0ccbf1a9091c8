"""An artifact with new content from the model: checked, and given its rows."""

from collections.abc import Iterable
from dataclasses import replace

from agent.artifacts.artifact import Artifact
from agent.artifacts.charts import Plot
from agent.artifacts.drafts import drafted, unverified
from agent.artifacts.easel import EASEL
from agent.artifacts.rows import rows_of
from agent.artifacts.specs import Chart, Tile, read_chart, read_tiles
from agent.crm.database import Result
from agent.errors import InputRefused
from agent.state import TurnContext


def remade(turn: TurnContext, old: Artifact, title: str, content: str, sql_id: str = "") -> Artifact:
    """Without `sql_id`, a table or a chart keeps its rows."""
    new = replace(old, title=title, content=content, currency=turn.currency)
    if old.kind == "document":
        new, words = drafted(turn, new)
    elif old.kind == "dashboard":
        tiles = read_tiles(content)
        sources = {each.sql_id: old.sources.get(each.sql_id) or rows_of(turn, each.sql_id) for each in tiles}
        new = replace(new, sources=sources)
        words = "\n".join(_tile(turn, each, sources[each.sql_id]) for each in tiles)
    else:
        new = replace(
            new, sources={sql_id: rows_of(turn, sql_id)} if sql_id or not old.sources else old.sources
        )
        if old.kind == "table" and content.strip():
            raise InputRefused("A table takes no `content`. To change it, run a query and give its `sql_id`.")
        words = _try_out(turn, read_chart(content), new.rows, title) if old.kind == "chart" else ""
    return replace(new, unverified=unverified(turn, f"{title}\n{words}", old))


def _tile(turn: TurnContext, tile: Tile, rows: Result) -> str:
    try:
        return f"{tile.title}\n{_try_out(turn, tile.chart, rows) if tile.chart else ''}"
    except InputRefused as error:
        raise InputRefused(f"Tile {tile.title!r}: {error}") from error


def _try_out(turn: TurnContext, chart: Chart, rows: Result, title: str = "") -> str:
    """Draws it while the model can still mend it. Gives the words and figures that the model put in it."""
    spec = Plot(chart, rows, turn.asker.language, turn.currency).vega_lite(title)
    EASEL.draw(spec, "png" if title else "svg")
    return "\n".join(_typed(chart))


def _typed(chart: Chart) -> Iterable[str]:
    for channel in chart.channels():
        yield from (each.title for each in (channel, channel.axis, channel.legend) if each and each.title)
        if channel.datum:
            yield f"{channel.datum:,.15g}"
