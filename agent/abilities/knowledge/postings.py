"""Which passage holds which term, and how often: one 64-bit number each, so that millions sort fast."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agent.text.terms import is_chinese, keywords

Postings = NDArray[np.uint64]

_COUNT_BITS = 6
_ROW_BITS = 18  # the other 40 are the term's hash
_MAX_COUNT = (1 << _COUNT_BITS) - 1
_PAIR = re.compile(r"(?=([\u3400-\u9fff]{2}))")


def indexed_terms(text: str) -> list[str]:
    """Chinese also goes by characters and pairs, since a name is cut differently in different sentences."""
    words = keywords(text)
    characters = (character for word in words if is_chinese(word) and len(word) > 1 for character in word)
    return [*words, *characters, *_PAIR.findall(text)]


def pack(texts: Iterable[str]) -> tuple[Postings, NDArray[np.uint32]]:
    """Their postings, and the length of each."""
    packed, lengths = [], []
    for row, text in enumerate(texts):
        counts = Counter(indexed_terms(text))
        own = [_hash(term) | row << _COUNT_BITS | min(count, _MAX_COUNT) for term, count in counts.items()]
        packed.append(np.array(own, "<u8"))
        lengths.append(counts.total())
    return np.concatenate(packed), np.array(lengths, "<u4")


def merge(parts: Iterable[tuple[Postings, int]]) -> Postings:
    """Each part comes with the row that it now starts at."""
    merged = np.concatenate([postings + np.uint64(start << _COUNT_BITS) for postings, start in parts])
    merged.sort()
    return merged


def look_up(merged: Postings, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows that hold it, and how often each does."""
    first = _hash(term)
    last = first | (1 << _ROW_BITS + _COUNT_BITS) - 1
    found = merged[merged.searchsorted(np.uint64(first)) : merged.searchsorted(np.uint64(last), "right")]
    rest = (found - np.uint64(first)).astype(np.int64)
    return rest >> _COUNT_BITS, rest & _MAX_COUNT


@lru_cache(maxsize=200_000)
def _hash(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(), digest_size=5).digest()) << _ROW_BITS + _COUNT_BITS
