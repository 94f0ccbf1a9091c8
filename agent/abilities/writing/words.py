"""This package's sentences and patterns."""

import re
from functools import cache
from pathlib import Path

from agent.text.language import Language, Sentences, read_yaml

FOLDER = Path(__file__).parent


def sentences(language: Language) -> Sentences:
    return Sentences(FOLDER, language)


@cache
def patterns(group: str) -> dict[str, re.Pattern[str]]:
    written = read_yaml(FOLDER / "phrases.yml")[group]
    return {name: re.compile("|".join(ways), re.ASCII | re.IGNORECASE) for name, ways in written.items()}
