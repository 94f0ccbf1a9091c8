"""Laying a reply out over as many messages as a platform's limits call for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from adapters.chat import markdown
from adapters.chat.messages import Buttons, Card, File, Note, Part, Reply, Table, Text

Fits = Callable[[Part], bool]

_SHORT = 1_500  # characters


def paginate(reply: Reply, fits: Callable[[Reply], bool], longest_title: int) -> list[Reply]:
    """Fill pages in order, cutting only parts that no page could hold. Files come last, one to a page."""
    if len(reply.title) > longest_title:
        reply = replace(reply, title="", parts=(Card(reply.title), *reply.parts))
    if is_short(reply) and fits(reply):
        return [reply]

    def fits_alone(part: Part) -> bool:
        return fits(replace(reply, parts=(part,)))

    pages = [replace(reply, parts=())]
    for part in reply.parts:
        for piece in () if isinstance(part, File) else _pieces(part, fits_alone):
            fuller = replace(pages[-1], parts=(*pages[-1].parts, piece))
            if fits(fuller) or not pages[-1].parts:
                pages[-1] = fuller
            else:
                pages.append(Reply((piece,)))
    files = [Reply((part,)) for part in reply.parts if isinstance(part, File)]
    return files if files and pages == [Reply()] else pages + files


def is_short(reply: Reply) -> bool:
    """Whether it takes about a millisecond to lay out. A long reply can take seconds."""
    return sum(map(_characters, reply.parts)) < _SHORT


def _characters(part: Part) -> int:
    match part:
        case Text(text) if "|" in text:  # short rows are padded, so a few words can make thousands of cells
            return _SHORT
        case Text(text) | Note(text):
            return len(text)
        case Table():
            return sum(len(cell) + 1 for row in (part.columns, *part.rows) for cell in row)
        case Buttons():
            return sum(len(button.label) + 1 for button in part.buttons)
    return _SHORT


def _pieces(part: Part, fits: Fits) -> Iterator[Part]:
    if fits(part):
        yield part
        return
    match part:
        case Text():
            yield from map(Text, markdown.split(part.markdown, lambda piece: fits(Text(piece))))
        case Note():
            yield from map(Note, markdown.split_plain(part.text, lambda piece: fits(Note(piece))))
        case Table() if len(part.rows) > 1:
            half = len(part.rows) // 2
            yield from _pieces(replace(part, rows=part.rows[:half]), fits)
            yield from _pieces(replace(part, rows=part.rows[half:], title=""), fits)
        case Table():
            cells = zip(part.columns, part.rows[0] if part.rows else [""] * len(part.columns), strict=True)
            yield from _labelled([part.title, *(f"{column}: {cell}" for column, cell in cells)], fits)
        case Card():
            fields = (f"{label}: {value}" for label, value in part.fields)
            yield from _labelled([part.title, part.subtitle, *fields], fits)
            yield from _pieces(Text(part.body), fits) if part.body else ()
            yield from _pieces(Buttons(part.buttons), fits) if part.buttons else ()
        case Buttons() if len(part.buttons) > 1:
            half = len(part.buttons) // 2
            yield from _pieces(Buttons(part.buttons[:half]), fits)
            yield from _pieces(Buttons(part.buttons[half:]), fits)
        case _:
            yield part


def _labelled(lines: list[str], fits: Fits) -> Iterator[Part]:
    for line in filter(None, lines):
        yield from _pieces(Note(line), fits)
