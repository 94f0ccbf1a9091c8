"""Text, cut into words, numbers, Chinese characters and the symbols that mean something."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from agent.text.language import BESIDE_HAN, HAN

_NAME_LENGTH = 32  # names come again in every turn, and sentences would only fill the cache
_TOKEN = re.compile(
    r"""
      \#[0-9a-fA-F]{6}\b                    # the tag that tells namesakes apart
    | \d{4}[-/.]\d\d?(?:[-/.]\d\d?)?(?!\d)  # a month or a day
    | \d+(?:[.,]\d+)*
    | '(?i:s|re|ve|m|d)\b
    | [\u3400-\u9fff]
    | [^\W\d_\u3400-\u9fff]+
    | (?<![\w-])-(?=\w) | !(?=\w)           # a minus, a not
    | [^\w\s.,;:!?'"()\[\]`*\-\u2013\u2014“”‘。、「」『』《》【】·…~]
    """,
    re.VERBOSE,
)
_TOKEN_OR_MARK = re.compile(rf"{_TOKEN.pattern} | \S", re.VERBOSE)
_INVISIBLE = re.compile(r"[\u200b-\u200f\u2060\ufe0f\ufeff]")

Phrase = tuple[str, ...]


class Token(NamedTuple):
    word: str  # in lower case
    start: int
    end: int


def tidy(text: str) -> str:
    """Full-width letters, digits and punctuation become the usual ones."""
    text = text.encode(errors="backslashreplace").decode()  # half a surrogate pair is no text to a database
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'").strip()


def tokens_of(tidied: str) -> list[Token]:
    return [Token(found[0].casefold(), *found.span()) for found in _TOKEN.finditer(tidied)]


def tokens_and_marks_of(tidied: str) -> list[Token]:
    return [Token(found[0].casefold(), *found.span()) for found in _TOKEN_OR_MARK.finditer(tidied)]


def words_of(text: str) -> Phrase:
    return _kept_words(text) if len(text) <= _NAME_LENGTH else _words(text)


def _words(text: str) -> Phrase:
    return tuple(token.word for token in tokens_of(tidy(text)))


_kept_words = lru_cache(maxsize=20_000)(_words)


def is_han(word: str) -> bool:
    return bool(HAN.match(word))


def joined(words: Phrase) -> str:
    """One spelling for patterns to match: a space between words, and none beside a Chinese character."""
    text = " ".join(words)
    return text if text.isascii() else BESIDE_HAN.sub("", text)
