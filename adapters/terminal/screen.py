"""A Reply as Rich draws it."""

import re
from collections.abc import Callable, Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text as Words

from adapters.chat.messages import Button, Buttons, Card, File, Form, Note, Part, Reply, Table, Text

# A terminal obeys these, so a record could repaint the screen with them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Label = Callable[[Button], str]  # what to type to press it; nothing hides the button


def draw(reply: Reply, label: Label = lambda _: "") -> Group:
    drawn = [each for part in reply.parts for each in _part(part, label)]
    title = [words(reply.title, "bold")] if reply.title else []
    step = [words(reply.step, "dim italic")] if reply.step else []
    return Group(*title, *drawn, *step)


def words(text: str, style: str = "") -> Words:
    return Words(_CONTROLS.sub("", text), style)


def _part(part: Part, label: Label) -> Iterator[RenderableType]:
    match part:
        case Text():
            yield _markdown(part.markdown)
        case Note():
            yield words(part.text, "dim")
        case Table():
            yield from [words(part.title, "bold")] if part.title else []
            yield _table(part)
        case Card():
            lines = [words(part.subtitle, "dim")] if part.subtitle else []
            lines += [words(f"{name}: ", "dim") + words(value, "not dim") for name, value in part.fields]
            body = [_markdown(part.body)] if part.body else []
            inside = Group(*lines, *body, *_part(Buttons(part.buttons), label))
            yield Panel(inside, title=words(part.title, "bold"), title_align="left")
        case Form():
            yield from _part(Card(part.title, fields=tuple((e.label, e.value) for e in part.inputs)), label)
            yield words(part.instead)
        case Buttons():
            if labels := [text for button in part.buttons if (text := label(button))]:
                yield words(("\n" if len("".join(labels)) > 60 else "   ").join(labels), "cyan")
        case File():
            pass  # whoever saves it says where


def _markdown(source: str) -> Markdown:
    markdown = Markdown(_CONTROLS.sub("", source), hyperlinks=False)
    for block in markdown.parsed:  # Rich would drop `<b>` as HTML, and draw `&#27;` as a control
        for token in (block, *(block.children or ())):
            token.content = _CONTROLS.sub("", token.content)
            token.type = {"html_inline": "text", "html_block": "code_block"}.get(token.type, token.type)
    return markdown


def _table(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False)
    for index, column in enumerate(table.columns):
        numeric = index in table.numeric
        whole = max((len(row[index]) for row in table.rows), default=0) if numeric else None  # never wrapped
        grid.add_column(
            words(column), justify="right" if numeric else "left", overflow="fold", min_width=whole
        )
    for row in table.rows:
        grid.add_row(*map(words, row))
    return grid
