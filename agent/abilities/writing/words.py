"""This package's sentences and patterns."""

import re
from functools import cache
from pathlib import Path

from agent.text.language import read_yaml, sentences_beside

FOLDER = Path(__file__).parent
sentences = sentences_beside(__file__)


@cache
def patterns(group: str) -> dict[str, re.Pattern[str]]:
    written = read_yaml(FOLDER / "phrases.yml")[group]
    return {name: re.compile("|".join(ways), re.ASCII | re.IGNORECASE) for name, ways in written.items()}
