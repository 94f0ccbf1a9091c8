"""Which memories are about the same thing as some words. A person has a few hundred, so no index is kept."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from agent.abilities.memory.memory import Memory
from agent.text.language import read_yaml
from agent.text.terms import stem, terms


@lru_cache(maxsize=4096)
def keywords(text: str) -> frozenset[str]:
    empty = read_yaml(Path(__file__).with_name("words.yml"))["empty_words"].split()
    return frozenset(map(stem, set(terms(text)).difference(empty)))


def most_like(text: str, memories: Sequence[Memory]) -> list[Memory]:
    """Those that share a word with it. A rare word counts for more, and ties keep their order."""
    shared = [keywords(text) & keywords(each.text) for each in memories]
    uses = Counter(word for words in shared for word in words)
    scores = [sum(1 / uses[word] for word in words) for words in shared]
    return [memories[n] for n in sorted(range(len(memories)), key=lambda n: -scores[n]) if scores[n]]


def repeats(text: str, original: str) -> bool:
    """Whether it has at least half of the original's words. One of two, such as a name, is not enough."""
    words = keywords(original)
    shared = words & keywords(text)
    return bool(shared) and len(shared) >= max(len(words) / 2, min(len(words), 2))
