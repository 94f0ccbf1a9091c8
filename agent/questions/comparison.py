"""One question over two periods, such as "win rate against last quarter"."""

from collections.abc import Iterator
from dataclasses import replace

from agent.conversation.events import Answer, Listing
from agent.crm.database import Cell
from agent.questions.computed_tables import table_of
from agent.questions.grammar import sentences
from agent.questions.grammar.composed import Composed
from agent.questions.periods import Calendar
from agent.questions.queries import first_rows
from agent.questions.request import Request
from agent.questions.words import Wording, period_name
from agent.text.display import as_text, number


def compared(
    now: Answer, before: Answer, question: Composed, request: Request, wording: Wording, calendar: Calendar
) -> Answer:
    assert request.period and request.against, "both are settled before it is asked"
    say, figures = sentences(wording.say.language), question.figures
    names = [period_name(each, calendar, wording.say) for each in (request.period, request.against)]
    is_rate = question.combination.measure == "win_rate"
    totals = [first_rows(each.result for each in answer.listings[-1:]) for answer in (now, before)]
    both = _paired(*(_figure(each, figures.overall, question) for each in totals))

    def table(records: list[dict[str, Cell]], figure: str, *, shown: bool) -> Listing:
        listing = table_of(records, wording)
        listing.headings.update(
            now=names[0], before=names[1], change=say(f"compared.{'points' if is_rate else 'change'}")
        )
        if unit := wording.format_of(figure):
            listing.formats.update(dict.fromkeys(("now", "before", *["change"] * (not is_rate)), unit))
        return replace(listing, shown=shown)

    parts = [now.text, before.text]
    if isinstance(change := both["change"], int | float):
        in_points = wording.format_of(figures.overall) == "percent"
        size = number(round(abs(change), 1)) if in_points else wording.value(figures.overall, abs(change))
        way = "points_" * in_points + ("up" if change > 0 else "down") if round(change, 6) else "same"
        parts.insert(1, say(f"compared.{way}", change=as_text(size), other=as_text(names[1])))
    rows = list(_rows(now, before, question)) if question.combination.groups else []
    listings = [table(rows, figures.leads, shown=True)] if rows else []
    listings.append(table([both], figures.overall, shown=False))
    listings += (replace(each, shown=False) for each in (*now.listings, *before.listings))
    notes = [
        note if note in other.notes else f"{name}{say.entry('compared.colon')}{note}"
        for name, one, other in zip(names, (now, before), (before, now), strict=True)
        for note in one.notes
    ]
    if request.period.last > calendar.today:
        notes.append(say("compared.unfinished", period=names[0], other=names[1]))
    text = wording.say.entry("space").join(parts)
    return Answer(text, "saved question", tuple(listings), notes=tuple(dict.fromkeys(notes)))


def _rows(now: Answer, before: Answer, question: Composed) -> Iterator[dict[str, Cell]]:
    figures, results = question.figures, [each.listings[0].result for each in (now, before)]
    keys = [name for name in results[0].columns if name not in figures.rows and name != "place"]
    first, second = ({tuple(row[key] for key in keys): row for row in each.records()} for each in results)
    for group in first | second:
        pair = (_figure(each.get(group, {}), figures.leads, question) for each in (first, second))
        yield dict(zip(keys, group, strict=True)) | _paired(*pair)


def _figure(row: dict[str, Cell], name: str, question: Composed) -> Cell:
    """No deals add up to nothing, but they have no rate or average, and an empty value is not zero."""
    has_none = not row or (not next(iter(row.values())) and row.keys() >= question.figures.totals.keys())
    return 0 if has_none and question.combination.measure in ("list", "count", "total") else row.get(name)


def _paired(now: Cell, before: Cell) -> dict[str, Cell]:
    change = now - before if isinstance(now, int | float) and isinstance(before, int | float) else None
    return {"now": now, "before": before, "change": change}
