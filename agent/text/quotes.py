"""Other people's words inside a person's message, kept apart from the person's own."""

import json
import re
from typing import Literal, get_args

Origin = Literal["photo", "recording", "forwarded_chat"]

_QUOTED = re.compile(rf"<({'|'.join(get_args(Origin))})>(\"[^<]*\")</\1>\n?")


def quoted(origin: Origin, text: str) -> str:
    """One line of JSON in a tag, which nothing in the text can close."""
    inert = json.dumps(text, ensure_ascii=False).replace("<", "\\u003c")
    return f"<{origin}>{inert}</{origin}>"


def own_words(message: str) -> str:
    """What the person typed or said themself."""
    return _QUOTED.sub("", message)


def others_words(message: str) -> list[str]:
    """As they stand in the message, with JSON's escapes."""
    return [match[2] for match in _QUOTED.finditer(message)]
