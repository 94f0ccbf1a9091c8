"""A report as one HTML page that loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from agent.conversation.events import Citation, Step
from bot.evaluation import summary
from bot.evaluation.results import Outcome, PlayedTurn, Report, Rows

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Salescoach evaluation</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""


class _Html(str):
    """Only `_tag` makes one. Any other text is escaped."""


def as_page(report: Report) -> str:
    regressions = report.against.regressions if report.against else ()
    groups: dict[str, list[Outcome]] = {"Regressions": [], "Failures": [], "Not answered": [], "Right": []}
    for each in report.cases:
        title = "Failures" if each.failed else each.verdict.capitalize()
        groups["Regressions" if each.id in regressions else title].append(each)
    body = _tag(
        "main",
        _tag("h1", summary.headline(report)),
        *(_tag("p", remark) for remark in summary.remarks(report)),
        _table(summary.COLUMNS, summary.table(report), "totals"),
        *(_tag("section", _tag("h2", title), *map(_case, group)) for title, group in groups.items() if group),
    )
    return f"{_HEAD}<style>{Path(__file__).with_name('page.css').read_text()}</style>{body}</html>"


def _case(outcome: Outcome) -> _Html:
    badge = _tag("span", summary.verdict(outcome), style=f"badge {outcome.verdict.split()[0]}")
    return _tag(
        "details",
        _tag("summary", badge, _tag("b", outcome.id), _tag("span", outcome.why, style="quiet")),
        _tag("p", f"{outcome.person} · {outcome.kind} · {outcome.where}", style="quiet"),
        *(part for turn in outcome.turns for part in _turn(turn)),
    )


def _turn(turn: PlayedTurn) -> Iterator[_Html]:
    yield _tag("h3", turn.ask)
    if turn.misses:
        yield _tag(
            "ul", *(_tag("li", f"{each.cause}: {each.detail}") for each in turn.misses), style="misses"
        )
    yield _tag("h4", f"Answer · {turn.answered_by} · {turn.seconds:.1f} s")
    yield _tag("pre", turn.answer, style="answer")
    if turn.gold or turn.given:
        sides = (("Gold", turn.gold), ("Given", turn.given))
        yield _tag("div", *(_tag("div", *_results(*side)) for side in sides if side[1]), style="sides")
    if turn.passages:
        yield _tag("h4", "Passages")
        yield _table(("Source", "Cited", "Text"), map(_passage, turn.passages))
    if turn.steps:
        yield _tag("h4", "Steps")
        yield _table(
            ("Step", "Skill", "Input", "Output", "Tokens", "Seconds"), map(_step, turn.steps), "steps"
        )


def _results(title: str, results: Sequence[Rows]) -> Iterator[_Html]:
    for rows in results:
        cut = f", of which the first {len(rows.first)}" if len(rows.first) < rows.count else ""
        yield _tag("h4", f"{title} · {rows.count:,} {'row' if rows.count == 1 else 'rows'}{cut}")
        yield _tag("pre", rows.sql)
        yield _table(rows.columns, rows.first)


def _passage(citation: Citation) -> tuple[str, ...]:
    return f"{citation.source} {citation.where}", "yes" if citation.used else "no", citation.quote


def _step(step: Step) -> tuple[object, ...]:
    name = "model" if step.kind == "model" else step.name + " (failed)" * step.failed
    tokens = step.tokens_in + step.tokens_out
    return name, step.skill, step.input, step.output, tokens or "", f"{step.seconds:.1f}"


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]], style: str = "") -> _Html:
    head = _tag("tr", *(_tag("th", each) for each in columns))
    body = (_tag("tr", *(_tag("td", "NULL" if cell is None else cell) for cell in row)) for row in rows)
    return _tag("div", _tag("table", head, *body, style=style), style="scrolls")


def _tag(name: str, *children: object, style: str = "") -> _Html:
    inner = "".join(each if isinstance(each, _Html) else escape(str(each)) for each in children)
    opening = f'{name} class="{escape(style)}"' if style else name
    return _Html(f"<{opening}>{inner}</{name}>")
