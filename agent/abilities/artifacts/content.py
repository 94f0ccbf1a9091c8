"""An artifact with new content from the model: checked, and given its rows."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from agent.abilities.artifacts.chart_process import CHART_PROCESS
from agent.abilities.artifacts.charts import Plot
from agent.abilities.artifacts.drafts import drafted, unverified
from agent.abilities.artifacts.rows import rows_of
from agent.abilities.artifacts.specs import Chart, Tile, read_chart, read_tiles
from agent.conversation.artifact import Artifact
from agent.core.errors import InputRefused
from agent.loop.state import TurnContext


def remade(turn: TurnContext, old: Artifact, title: str, content: str, sql_id: str = "") -> Artifact:
    """Without `sql_id`, a table or a chart keeps its rows."""
    new = replace(old, title=title, content=content, currency=turn.currency, stands_in_for=None)
    if old.kind == "document":
        new, words = drafted(turn, new)
    elif old.kind == "dashboard":
        tiles = read_tiles(content)
        new = _with_rows(turn, new, [each.sql_id for each in tiles], kept=old.sources.keys())
        words = "\n".join(_tile(turn, each, new) for each in tiles)
    else:
        new = _with_rows(turn, new, [sql_id]) if sql_id or not old.sources else new
        if old.kind == "table" and content.strip():
            raise InputRefused("A table takes no `content`. To change it, run a query and give its `sql_id`.")
        words = _try_out(turn, read_chart(content), new, title=title) if old.kind == "chart" else ""
    return replace(new, unverified=unverified(turn.evidence, f"{title}\n{words}", old))


def _with_rows(
    turn: TurnContext, artifact: Artifact, sql_ids: list[str], kept: Collection[str] = ()
) -> Artifact:
    read = {each: rows_of(turn, each) for each in sql_ids if each not in kept}
    return replace(
        artifact,
        sources={each: read[each].result if each in read else artifact.sources[each] for each in sql_ids},
        labels={each: read[each].labels if each in read else artifact.labels_of(each) for each in sql_ids},
    )


def _tile(turn: TurnContext, tile: Tile, dashboard: Artifact) -> str:
    try:
        return f"{tile.title}\n{_try_out(turn, tile.chart, dashboard, tile.sql_id) if tile.chart else ''}"
    except InputRefused as error:
        raise InputRefused(f"Tile {tile.title!r}: {error}") from error


def _try_out(turn: TurnContext, chart: Chart, artifact: Artifact, source: str = "", title: str = "") -> str:
    """Draws it while the model can still mend it. Gives the words and figures that the model put in it."""
    spec = Plot.of(chart, artifact, turn.asker.language, source).vega_lite(title)
    CHART_PROCESS.draw(spec, "png" if title else "svg")
    return "\n".join(_typed(chart))


def _typed(chart: Chart) -> Iterable[str]:
    for channel in chart.channels():
        yield from (each.title for each in (channel, channel.axis, channel.legend) if each and each.title)
        if channel.datum:
            yield f"{channel.datum:,.15g}"
