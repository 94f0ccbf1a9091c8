"""The bot's own sentences, and the phrases that it takes as commands."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from string import Template

from agent.text.language import LANGUAGES, Language, Sentences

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
        for command, pattern in _patterns(language):
            if match := pattern.fullmatch(phrase):
                return command, {name: value.strip() for name, value in match.groupdict().items() if value}
    return None


@cache
def _patterns(language: Language) -> list[tuple[str, re.Pattern[str]]]:
    say = sentences(language)
    return [
        (command, re.compile(Template(pattern).substitute(say.entry("command_parts")), re.IGNORECASE))
        for command, patterns in say.entry("commands").items()
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]
