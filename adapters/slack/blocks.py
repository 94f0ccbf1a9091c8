"""A page as Block Kit, how much of it fits one message, and what to send when Slack refuses it."""

from collections.abc import Iterator, Sequence
from typing import Any

from adapters.chat import pages
from adapters.chat.markdown import split_plain
from adapters.chat.messages import Button, Buttons, Card, File, Form, Note, Part, Reply, Table, Text, shorten
from adapters.chat.plain_text import plain_text
from adapters.slack import inputs, richtext
from adapters.slack.api import Json
from adapters.slack.markup import inert
from adapters.slack.richtext import BOLD, ITALIC, section, spans

MOST_BLOCKS = 50
MOST_ROWS = 100  # with the header
MOST_COLUMNS = 20
_LONGEST_BOLD = 50
MOST_BUTTONS = 25  # in one block
# In characters. The first two keep a margin below limits that Slack does not document.
PAGE_LENGTH = 11_000
TABLE_LENGTH = 9_000
TEXT_LENGTH = 2_000
HEADER_LENGTH = 150
STEP_LENGTH = 120
LABEL_LENGTH = 75
NOTIFICATION_LENGTH = 300
BARE_BYTES = 4_000  # of `text`, which is all that chat.update takes
_CONTENT = {"text", "url", "value", "initial_value"}


def paginate(reply: Reply) -> list[Reply]:
    return pages.paginate(reply, fits, HEADER_LENGTH)


def fits(page: Reply) -> bool:
    match page.parts:
        case [Text(markdown)] if len(markdown) < 100 and "|" not in markdown:
            return True  # a long paragraph is cut by asking this of each word
    blocks = render(page)
    tables = [block for block in blocks if block["type"] == "table"]
    return (
        len(blocks) <= MOST_BLOCKS
        and _length(blocks) <= PAGE_LENGTH
        and len(tables) <= 1
        and all(len(table["rows"]) <= MOST_ROWS and _length(table) <= TABLE_LENGTH for table in tables)
    )


def forms(page: Reply) -> Iterator[Json]:
    """The content of a message that shows this page, from the richest blocks to the plainest."""
    words = _words(page)
    notification = inert(shorten(words, NOTIFICATION_LENGTH))
    plain = [{"type": "section", "text": _plain(piece)} for piece in _pieces(words)]
    yield {"text": notification, "blocks": render(page) or plain}
    if buttons := buttons_of(page):
        yield {"text": notification, "blocks": [*plain, *actions(buttons)]}
    yield {"text": notification, "blocks": plain}


def bare_texts(page: Reply) -> list[str]:
    """The page for when Slack takes no blocks at all, as the texts of as many messages as that needs."""
    pieces = split_plain(_words(page), lambda piece: len(inert(piece).encode()) <= BARE_BYTES)
    return [inert(piece) for piece in pieces if piece.strip()]


def render(page: Reply) -> list[Json]:
    blocks: list[Json] = []
    if page.title.strip():
        blocks.append({"type": "header", "text": _plain(shorten(page.title, HEADER_LENGTH))})
    for part, before in zip(page.parts, (None, *page.parts), strict=False):
        if before and Card in (type(part), type(before)) and not isinstance(part, Buttons):
            blocks.append({"type": "divider"})
        blocks += _part(part)
    if page.step:
        above_buttons = len(blocks) - (bool(blocks) and blocks[-1]["type"] == "actions")
        blocks[above_buttons:above_buttons] = _part(Note(shorten(page.step, STEP_LENGTH)))
    return blocks


def buttons_of(page: Reply) -> tuple[Button, ...]:
    return tuple(button for part in page.parts if isinstance(part, Buttons | Card) for button in part.buttons)


def actions(buttons: Sequence[Button]) -> Iterator[Json]:
    elements = [_button(button, index) for index, button in enumerate(buttons)]
    for start in range(0, len(elements), MOST_BUTTONS):
        yield {"type": "actions", "elements": elements[start : start + MOST_BUTTONS]}


def pressed(button: Json) -> tuple[str, str]:
    """The action and value of a button that `actions` made."""
    return button["action_id"].partition(":")[0], button.get("value", "")


def _button(button: Button, index: int) -> Json:
    label = _plain(shorten(button.label.strip() or "…", LABEL_LENGTH))
    element = {"type": "button", "text": label, "action_id": f"{button.action}:{index}"}
    optional = {"value": button.value, "style": "primary" if button.primary else ""}
    return element | {key: value for key, value in optional.items() if value}


def _part(part: Part) -> Iterator[Json]:
    match part:
        case Text():
            for piece in richtext.from_markdown(part.markdown):
                yield from _table(piece) if isinstance(piece, Table) else [piece]
        case Note():
            yield from ({"type": "context", "elements": [_plain(piece)]} for piece in _pieces(part.text))
        case Table():
            yield from _table(part)
        case Buttons():
            yield from actions(part.buttons)
        case Card():
            yield from _card(part)
        case Form():
            yield richtext.block(section(spans(part.title, BOLD)))
            yield from map(inputs.block, part.inputs)
            yield from actions([part.submit])
        case File():
            yield richtext.block(section(spans(part.name)))


def _table(table: Table) -> Iterator[Json]:
    if table.title:
        yield richtext.block(section(spans(table.title, BOLD)))
    rows = (table.columns, *table.rows)
    if len(table.columns) > MOST_COLUMNS:
        yield richtext.block(richtext.preformatted("\n".join(" | ".join(row) for row in rows)))
    elif table.columns:
        yield {
            "type": "table",
            # Slack refuses an empty cell.
            "rows": [[{"type": "raw_text", "text": cell or " "} for cell in row] for row in rows],
            "column_settings": [
                {"align": "right"} if index in table.numeric else {"is_wrapped": True}
                for index in range(len(table.columns))
            ],
        }


def _card(card: Card) -> Iterator[Json]:
    """One column of short lines, which a phone shows as a desktop does."""
    lines = [
        [*spans(card.title, BOLD)],
        [*spans(card.subtitle, ITALIC)],
        *([*spans(f"{label}: "), *_value(value)] for label, value in card.fields),
    ]
    if head := [span for line in lines if line for span in (*spans("\n"), *line)][1:]:
        yield richtext.block(section(head))
    yield from _part(Text(card.body))
    yield from actions(card.buttons)


def _value(text: str) -> Iterator[Json]:
    """A figure stands out in bold. Sentences in bold are only hard to read."""
    return spans(text, BOLD) if len(text) <= _LONGEST_BOLD else spans(text)


def _words(page: Reply) -> str:
    return plain_text(page).strip() or "…"


def _pieces(text: str) -> list[str]:
    return [piece for piece in split_plain(text, lambda piece: len(piece) <= TEXT_LENGTH) if piece.strip()]


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}


def _length(value: Any) -> int:
    """The characters of content in some blocks."""
    if isinstance(value, list):
        return sum(map(_length, value))
    if isinstance(value, dict):
        return sum(
            len(inner) if isinstance(inner, str) and key in _CONTENT else _length(inner)
            for key, inner in value.items()
        )
    return 0
