"""What is said about memories, and the requests about them that need no model."""

import re
from pathlib import Path

from agent.text.language import read_yaml, sentences_beside

_FOLDER = Path(__file__).parent
sentences = sentences_beside(__file__)


def read(phrase: str, text: str) -> str | None:
    """None unless the whole text is that phrase of phrases.yml. Else what it is about, if anything."""
    for pattern in read_yaml(_FOLDER / "phrases.yml")[phrase]:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return match.groupdict().get("about") or ""
    return None
