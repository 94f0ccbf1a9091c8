"""English and Chinese: telling them apart, and the files that hold each one's sentences."""

import re
from collections import ChainMap
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import yaml

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

HAN = re.compile(r"[\u3400-\u9fff]")
BESIDE_HAN = re.compile(r" (?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff]) ")  # a space, which means nothing there
_WORD = re.compile(r"[A-Za-z]{2,}")
_ENGLISH = re.compile(
    r"\b(what|how|who|which|when|why|show|tell|open|list|my|me|the|is|are|did|about|at|with|for|and"
    r"|this|last|next|in|of|by|(?<=['’])s)\b",
    re.I,
)


def language_of(text: str, otherwise: Language = "en") -> Language:
    """A name in the other script does not count: "how is 华为" is English, "Acme Corp 怎么样" is not."""
    han = len(HAN.findall(text))
    if not han:
        return "en" if _WORD.search(text) else otherwise
    english = len(_ENGLISH.findall(text))
    return "en" if english and han <= 6 * english else "zh"


class Sentences:
    """`say = Sentences(folder, "zh")`, then `say("stopped")` or `say("linked", name=...)`.

    The folder has `en.yml` and `zh.yml`. A sentence with `one` and `other` forms is chosen by `count`.
    """

    def __init__(self, folder: Path, language: Language, *, falling_back_on: Path | None = None) -> None:
        self.language = language
        self._entries = ChainMap(*(_entries(each, language) for each in (folder, falling_back_on) if each))

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.entry(key)
        if isinstance(entry, dict):
            entry = entry["one" if values["count"] == 1 else "other"]
        return str(entry).format(**values).strip()

    def entry(self, key: str) -> Any:
        """The entry as the file has it. A key with dots reaches into sections."""
        entry: Any = self._entries
        for step in key.split("."):
            entry = entry[step]
        return entry


def sentences_beside(module_file: str) -> Callable[[Language], Sentences]:
    """A folder states `sentences = sentences_beside(__file__)` once, then asks for `sentences("zh")`."""
    return partial(Sentences, Path(module_file).parent)


@cache
def agent_sentences(language: Language) -> Sentences:
    return Sentences(Path(__file__).with_name("sentences"), language)


@cache
def _entries(folder: Path, language: Language) -> Any:
    return read_yaml(folder / f"{language}.yml")


@cache
def read_yaml(path: Path) -> Any:
    """For files that ship with the product and so never change."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
