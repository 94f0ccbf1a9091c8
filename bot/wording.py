"""The bot's own sentences, and the phrases that it takes as commands."""

import re
import unicodedata
from pathlib import Path

from agent.language import LANGUAGES, Language, Sentences

_FOLDER = Path(__file__).with_name("sentences")
_LONGEST_COMMAND = 300


def sentences(language: Language) -> Sentences:
    return Sentences(_FOLDER, language)


def read_command(text: str) -> tuple[str, dict[str, str]] | None:
    """The command that this whole message is, in either language, and its arguments."""
    if len(text) > _LONGEST_COMMAND:
        return None
    phrase = " ".join(unicodedata.normalize("NFKC", text).split()).strip("/!?.。~ ")
    for language in LANGUAGES:
        for command, pattern in sentences(language).entry("commands").items():
            if match := re.fullmatch(pattern, phrase, re.IGNORECASE):
                return command, {name: value.strip() for name, value in match.groupdict().items() if value}
    return None
