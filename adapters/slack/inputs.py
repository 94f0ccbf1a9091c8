"""A form's inputs as blocks of a message, and what a press says that they hold.

A modal would need the press's trigger_id, which ends after three seconds. The inbox may take longer.
"""

from collections.abc import Iterator

from adapters.chat.messages import LONGEST_INPUT, Input, shorten
from adapters.slack.api import Json

_MOST_OPTIONS = 100
_LONGEST_OPTION = 75
_LONGEST_LABEL = 2_000


def block(field: Input) -> Json:
    hint = {"hint": _plain(field.hint)} if field.hint else {}
    element = _element(field) | {"action_id": field.name}
    return {"type": "input", "optional": True, "label": _plain(field.label), "element": element} | hint


def entered(press: Json) -> Iterator[tuple[str, str]]:
    for elements in (press.get("state") or {}).get("values", {}).values():
        for name, state in elements.items():
            if state.get("type") == "plain_text_input":
                yield name, state.get("value") or ""
            elif option := state.get("selected_option"):
                yield name, option["value"]


def _element(field: Input) -> Json:
    if 0 < len(field.choices) <= _MOST_OPTIONS and max(map(len, field.choices)) <= _LONGEST_OPTION:
        options = {each: {"text": _plain(each), "value": each} for each in field.choices}
        chosen = {"initial_option": options[field.value]} if field.value in options else {}
        return {"type": "static_select", "options": list(options.values())} | chosen
    typed = {"initial_value": field.value} if field.value else {}
    return {"type": "plain_text_input", "multiline": field.is_long, "max_length": LONGEST_INPUT} | typed


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": shorten(text, _LONGEST_LABEL), "emoji": False}
