"""A page as a JSON 2.0 card, and how much of a reply one card holds."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from adapters.chat import pages
from adapters.chat.messages import (
    LONGEST_INPUT,
    Button,
    Buttons,
    Card,
    Form,
    Input,
    Note,
    Part,
    Place,
    Reply,
    Table,
    Text,
    shorten,
)
from adapters.chat.plain_text import plain_text
from adapters.feishu import markup

Element = dict[str, Any]

STREAMED = "answer"  # the id of the element that grows

# Feishu allows 30 KB for the whole request, and counts styled text as longer than it was sent.
_MOST_BYTES = 26_000
_MOST_ELEMENTS = 190  # of 200
_MOST_TABLES = 5
_MOST_COLUMNS = 50
_MOST_OPTIONS = 30  # ours: each may count as an element
_LONGEST_LINE = 100  # characters in a headline, a step, a button or a preview

# Buttons carry their place, which is not known yet when a reply is split.
_LONGEST_PLACE = Place("", "", "x" * 64, "x" * 64)


def paginate(reply: Reply) -> list[Reply]:
    return pages.paginate(reply, fits, _LONGEST_LINE)


def fits(page: Reply) -> bool:
    """In every form that the page may be sent in."""
    if sum(len(part.markdown) for part in page.parts if isinstance(part, Text)) > _MOST_BYTES:
        return False  # without the cost of parsing it
    if not _within_limits(finished(page, _LONGEST_PLACE)) or not _within_limits(plain(page)):
        return False
    return page.step is None or _within_limits(growing(page, _LONGEST_PLACE, streaming=True))


def finished(page: Reply, place: Place) -> Element:
    return _card(page, [*_parts(page.parts, place), *_step(page)], preview=_preview(page))


def growing(page: Reply, place: Place, *, streaming: bool) -> Element:
    """The text, then the step, then the buttons."""
    text = {"tag": "markdown", "element_id": STREAMED, "content": streamed_text(page)}
    others = tuple(part for part in page.parts if not isinstance(part, Text))
    card = _card(page, [text, *_step(page), *_parts(others, place)], preview=_clip(page.step or ""))
    if streaming:
        # The default pace of 14 characters a second is slower than any model.
        pace = {"print_frequency_ms": {"default": 30}, "print_step": {"default": 3}, "print_strategy": "fast"}
        card["config"] |= {"streaming_mode": True, "streaming_config": pace}
    return card


def streamed_text(page: Reply) -> str:
    return "\n\n".join(markup.flowing(part.markdown) for part in page.parts if isinstance(part, Text))


def plain(page: Reply) -> Element:
    """For when the rich form is refused. Unlike a text message, a card can still be changed."""
    text = plain_text(replace(page, step=page.step and _clip(page.step)))
    return _card(Reply(), [{"tag": "div", "text": _plain(text)}] if text else [], preview=_clip(text))


def encode(value: object) -> str:
    """Half a surrogate pair, which a model can write, has no UTF-8 form and becomes a question mark."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def _within_limits(card: Element) -> bool:
    content = encode(card)
    # A quote inside a string is escaped, so these are keys.
    return (
        len(encode(content).encode()) <= _MOST_BYTES
        and content.count('"tag":') <= _MOST_ELEMENTS
        and content.count('"tag":"table"') <= _MOST_TABLES
    )


def _card(page: Reply, elements: list[Element], preview: str) -> Element:
    card = {
        "schema": "2.0",
        "config": {"update_multi": True, "streaming_mode": False, "summary": {"content": preview}},
        "body": {"elements": elements or [_markdown("")]},
    }
    return card | ({"header": {"title": _plain(page.title), "template": "blue"}} if page.title else {})


def _preview(page: Reply) -> str:
    """What the chat list and a notification show."""
    first = page.parts[:1]
    if first and isinstance(first[0], Text):
        first = (Text(first[0].markdown[: 4 * _LONGEST_LINE]),)
    return _clip(page.title or plain_text(Reply(first)))


def _step(page: Reply) -> list[Element]:
    return [_small_print(_clip(page.step))] if page.step else []


def _parts(parts: tuple[Part, ...], place: Place) -> Iterator[Element]:
    for index, part in enumerate(parts):
        if index and (isinstance(part, Card) or isinstance(parts[index - 1], Card)):
            yield {"tag": "hr"}
        yield from _part(part, place)


def _part(part: Part, place: Place) -> Iterator[Element]:
    match part:
        case Text():
            for section in markup.sections(part.markdown):
                yield from _table(section) if isinstance(section, Table) else (_markdown(section),)
        case Note() if part.text:
            yield _small_print(part.text)
        case Table():
            yield from _table(part)
        case Buttons() if part.buttons:
            buttons = (_button(button, place) for button in part.buttons)
            columns = [{"tag": "column", "width": "auto", "elements": [button]} for button in buttons]
            yield {"tag": "column_set", "flex_mode": "flow", "columns": columns}
        case Card():
            if lines := _card_lines(part):
                yield _markdown("\n".join(lines))
            yield from _part(Text(part.body), place)
            yield from _part(Buttons(part.buttons), place)
        case Form():
            yield _markdown("\n".join(_bold(part.title)))
            submit = _button(part.submit, place) | {"name": "submit", "form_action_type": "submit"}
            inputs = (element for each in part.inputs for element in _input(each))
            yield {"tag": "form", "name": "form", "elements": [*inputs, submit]}


def _input(field: Input) -> Iterator[Element]:
    """A menu takes no label, so each stands above its input."""
    yield {"tag": "div", "text": _plain(field.label)}
    named = {"name": field.name, "width": "fill"}
    if 0 < len(field.choices) <= _MOST_OPTIONS:
        options = [{"text": _plain(each), "value": each} for each in field.choices]
        chosen = {"initial_option": field.value} if field.value in field.choices else {}
        yield {"tag": "select_static", "options": options, **named, **chosen}
    else:
        lines: Element = {"input_type": "multiline_text", "rows": 2} if field.is_long else {}
        yield {"tag": "input", "default_value": field.value, "max_length": LONGEST_INPUT, **named, **lines}
    if field.hint:
        yield _small_print(field.hint)


def _card_lines(card: Card) -> list[str]:
    """A field to a line: columns would squeeze a long value on a phone."""
    lines = [*_bold(card.title), *map(_grey, markup.escape_lines(card.subtitle))]
    for label, value in card.fields:
        name = _grey(" ".join(markup.escape_lines(label)))
        lines.append(f"{name} " + "\n".join(markup.escape_lines(value)))
    return lines


def _table(table: Table) -> Iterator[Element]:
    if title := _bold(table.title):
        yield _markdown("\n".join(title))
    if not table.rows or not 0 < len(table.columns) <= _MOST_COLUMNS:
        yield _markdown(markup.table_lines(table))
        return
    columns = [
        {
            "name": f"c{index}",
            "display_name": column,
            "data_type": "text",
            "horizontal_align": "right" if index in table.numeric else "left",
        }
        for index, column in enumerate(table.columns)
    ]
    yield {
        "tag": "table",
        "page_size": 10,
        "freeze_first_column": len(columns) > 3,
        "header_style": {"background_style": "grey"},
        "columns": columns,
        "rows": [{f"c{index}": cell for index, cell in enumerate(row)} for row in table.rows],
    }


def _button(button: Button, place: Place) -> Element:
    # A click tells neither its thread nor whether the chat is a DM.
    value = {"action": button.action, "value": button.value, "chat": place.chat, "thread": place.thread or ""}
    return {
        "tag": "button",
        "type": "primary" if button.primary else "default",
        "text": _plain(_clip(button.label)),
        "behaviors": [{"type": "callback", "value": value}],
    }


def _small_print(text: str) -> Element:
    return {"tag": "div", "text": _plain(text) | {"text_size": "notation", "text_color": "grey"}}


def _markdown(content: str) -> Element:
    return {"tag": "markdown", "content": content}


def _plain(text: str) -> Element:
    return {"tag": "plain_text", "content": text}


def _bold(text: str) -> list[str]:
    return [f"**{line}**" for line in markup.escape_lines(text)]


def _grey(escaped: str) -> str:
    return f"<font color='grey'>{escaped}</font>"


def _clip(text: str) -> str:
    return shorten(" ".join(text.split()), _LONGEST_LINE)
