"""Text as search terms, for documents, calls and memories alike."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from agent.text.language import read_yaml

_RUN = re.compile(r"(?P<han>[\u3400-\u9fff]+)|[$¥€£]?[^\W\u3400-\u9fff]+(?:[-.][^\W\u3400-\u9fff]+)*")
_NUMBER_DRESSING = re.compile(r"(?<=\d),(?=\d{3}(?!\d))|(?<=\d)\.00(?!\d)|(?<=[$¥€£]) (?=\d)")
_PIECE = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_EXACT = re.compile(r"[$¥€£]\d.*|[a-z]+\d.*|\d+[a-z]+\d.*")


def fold(name: str) -> str:
    """All that may differ between two spellings of one name: case, width, spacing and the apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def squash(words: str) -> str:
    return "".join(filter(str.isalnum, fold(words))) or words


def terms(text: str) -> list[str]:
    """In order, with repeats. Chinese is cut into words; a price or a product code stays one term."""
    import rjieba  # its dictionary takes a moment to load

    found: list[str] = []
    for match in _RUN.finditer(_NUMBER_DRESSING.sub("", unicodedata.normalize("NFKC", text).casefold())):
        found += rjieba.cut_for_search(match[0]) if match["han"] else [match[0]]
    return found


def keywords(text: str) -> list[str]:
    """The terms to rank by: no stop words, English stems, and a price or a code whole and in its pieces."""
    return [keyword for term in terms(text) for keyword in _keywords_of(term)]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Of a word in lower case. The knowledge base stores these, so another stemmer needs a new index."""
    from Stemmer import Stemmer

    return str(Stemmer("english", 0).stemWord(word))  # one cannot be shared between threads


def is_exact(keyword: str) -> bool:
    """Whether it is a price or a product code, for which nothing similar will do."""
    return bool(_EXACT.fullmatch(keyword))


def is_chinese(term: str) -> bool:
    return "\u3400" <= term[0] <= "\u9fff"


@lru_cache(maxsize=100_000)
def _keywords_of(term: str) -> tuple[str, ...]:
    if term in _stop_words():
        return ()
    if is_chinese(term):
        return (term,)
    stems = [stem(piece) for piece in _PIECE.findall(term) if piece not in _stop_words()]
    whole = term.replace("-", "")
    return (whole, *stems) if is_exact(whole) else tuple(stems)


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(" ".join(read_yaml(Path(__file__).with_name("stop_words.yml")).values()).split())
