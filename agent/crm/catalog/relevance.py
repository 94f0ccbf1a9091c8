"""Which of a large catalog's tables a question is likely to need."""

import math
import re
from collections import Counter
from functools import lru_cache

from agent.crm.catalog import Catalog, Table

MOST_TABLES = 20

_ALWAYS = ("people", "customers", "opportunities")
_MOST_MATCHED = 12  # which leaves room for the tables that join them
_WORD = re.compile(r"[\u3400-\u9fff]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ENDING = re.compile(r"(ies|ing|ed|es|e|s|y)$")


def relevant_tables(catalog: Catalog, question: str) -> list[str]:
    """In the catalog's order. A small catalog gives all of its tables, so that the prompt can be cached."""
    tables = catalog.queryable
    if len(tables) <= MOST_TABLES:
        return list(tables)
    matched = matching_tables(catalog, question)
    best = matched[:_MOST_MATCHED]
    joined = {name: {other.split(".")[0] for other in table.joins.values()} for name, table in tables.items()}
    between = [name for name in tables if len(joined[name].intersection(best[:5])) > 1]
    parents = [other for name in best for other in sorted(joined[name])]
    ranked = dict.fromkeys(name for name in (*_ALWAYS, *best, *between, *parents, *matched) if name in tables)
    chosen = set(list(ranked)[:MOST_TABLES])
    return [name for name in tables if name in chosen]


def matching_tables(catalog: Catalog, text: str) -> list[str]:
    """The tables that share a word with the text, best first. A rare word counts for more."""
    said = set(_words(text))
    for term, meaning in catalog.terms.items():
        if any(words and words <= said for words in map(_words, term.split(","))):
            said |= _words(meaning)
    weights = {name: _weights(name, table) for name, table in catalog.queryable.items()}
    spread = Counter(word for each in weights.values() for word in said & each.keys())
    scores = {
        name: sum(
            each[word] * math.log(1 + len(weights) / spread[word]) for word in sorted(said & each.keys())
        )
        for name, each in weights.items()
    }
    return sorted((name for name in scores if scores[name]), key=lambda name: -scores[name])


def _weights(name: str, table: Table) -> dict[str, float]:
    columns = " ".join(
        f"{each} {column.description} {' '.join(column.values)}"
        for each, column in table.queryable.items()
        if not column.deprecated
    )
    title = _words(name)
    return {
        **dict.fromkeys(_words(columns), 1.0),
        **dict.fromkeys(_words(table.description), 2.0),
        **dict.fromkeys(title, 2 + 3 / max(len(title), 1)),
    }


@lru_cache(maxsize=8192)
def _words(text: str) -> frozenset[str]:
    """English without its endings, and Chinese as pairs of characters."""
    words: set[str] = set()
    for word in _WORD.findall(text):
        if not word.isascii():
            words |= {word[start : start + 2] for start in range(max(len(word) - 1, 1))}
        elif len(word) > 2:
            words.add(_ENDING.sub("", word.lower()) if len(word) > 3 else word.lower())
    return frozenset(words)
