"""The library in memory, in segments, so that a change loads only what changed."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from agent.abilities.knowledge import postings
from agent.abilities.knowledge.library import Document, Library

Scores = NDArray[np.float32]

K1, B = 1.2, 0.75  # BM25's usual constants
_FULL = 20_000  # passages, at which a segment takes no further document
_SMALL = 1_000  # a segment below this is loaded again with the next documents, so that there are few
_MAX_DOCUMENTS = 5_000  # in a segment, since their ids go in one query


class Segment:
    """Some documents' passages, a row to each. It never changes."""

    def __init__(self, library: Library, documents: Sequence[Document], model: str | None) -> None:
        found = library.entries([each.id for each in documents])
        self.documents = [each for each in documents if each.id in found]
        self.sizes = [each.size for each in self.documents]
        *self.starts, self.size = accumulate(self.sizes, initial=0)
        self.lengths = np.frombuffer(b"".join(found[each.id].lengths for each in self.documents), "<u4")
        self.vectors: list[tuple[NDArray[np.int64], Scores]] = []  # rows and their vectors, by width
        parts, widths = [(np.empty(0, np.uint64), 0)], dict[int, list[tuple[range, bytes]]]()
        for document, start in zip(self.documents, self.starts, strict=True):
            entry = found[document.id]
            parts.append((np.frombuffer(entry.postings, "<u8"), start))
            if entry.vectors and document.model == model:
                rows = range(start, start + document.size)
                widths.setdefault(len(entry.vectors) // document.size, []).append((rows, entry.vectors))
        self.postings = postings.merge(parts)
        for alike in widths.values():
            numbers = np.fromiter((row for rows, _ in alike for row in rows), np.int64)
            flat = np.frombuffer(b"".join(vectors for _, vectors in alike), "<f2").astype(np.float32)
            self.vectors.append((numbers, flat.reshape(len(numbers), -1)))


class Index:
    def __init__(self, library: Library, model: str | None) -> None:
        """Vectors that any other model made are left out."""
        self._library = library
        self._model = model
        self._lock = Lock()
        self._revision: frozenset[str] = frozenset()
        self._documents: list[Document] = []
        self.segments: list[Segment] = []

    def readable_part(self, hidden: Collection[tuple[str, str]] = ()) -> "ReadableIndex":
        """The library as it is now, without the spaces that are named by organisation and name."""
        with self._lock:
            if (revision := self._library.revision()) != self._revision:
                self._catch_up()
                self._revision = revision
            readable = [each for each in self._documents if (each.org, each.space) not in hidden]
            return ReadableIndex(self.segments, readable)

    def _catch_up(self) -> None:
        documents = self._library.documents()
        ids = {each.id for each in documents}
        kept = [
            segment
            for segment in self.segments
            if sum(each.size for each in segment.documents if each.id in ids) > max(_SMALL, segment.size / 2)
        ]
        loaded = {each.id for segment in kept for each in segment.documents}
        batches = _batches([each for each in documents if each.id not in loaded])
        self.segments = [*kept, *(Segment(self._library, batch, self._model) for batch in batches)]
        self._documents = documents


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += document.size
        if size >= _FULL or len(batch) == _MAX_DOCUMENTS or document is documents[-1]:
            yield batch
            batch, size = [], 0


class ReadableIndex:
    """What one reader may read. Every statistic is of that alone, so no score tells of anything else."""

    def __init__(self, segments: Sequence[Segment], documents: Sequence[Document]) -> None:
        self.documents = documents
        self._segments = segments
        *self._starts, rows = accumulate((each.size for each in segments), initial=0)
        self.readable, lengths = np.zeros(rows, bool), np.zeros(rows, np.float32)
        ids = {each.id for each in documents}
        for start, segment in self._placed():
            own = slice(start, start + segment.size)
            self.readable[own] = np.repeat([each.id in ids for each in segment.documents], segment.sizes)
            lengths[own] = segment.lengths
        self.size = int(self.readable.sum())
        self._damping = K1 * (1 - B + B * lengths / max(1, lengths[self.readable].sum() / max(1, self.size)))

    def bm25(self, terms: Collection[str]) -> Scores:
        scores = np.zeros(len(self.readable), np.float32)
        for term in sorted(terms):
            rows, counts = self._holding(term)
            scores[rows] += self._rarity(len(rows)) * counts / (counts + self._damping[rows])
        return scores

    def coverage(self, terms: Collection[str]) -> Scores:
        """The share of the terms that each passage holds. A rare one weighs more, an unknown one most."""
        held, total = np.zeros(len(self.readable), np.float32), 0.0
        for term in sorted(terms):
            rows, _ = self._holding(term)
            weight = self._rarity(max(1, len(rows)))
            held[rows] += weight
            total += weight
        return held / (total or 1)

    def similarity(self, vector: Scores) -> Scores:
        """NaN for a passage that is hidden, or has no vector of this model."""
        scores = np.full(len(self.readable), np.nan, np.float32)
        for start, segment in self._placed():
            for rows, vectors in segment.vectors:
                if vectors.shape[1] == len(vector):
                    scores[start + rows] = vectors @ vector
        scores[~self.readable] = np.nan
        return scores

    def place(self, row: int) -> tuple[Document, int]:
        """A row's document, and its position there."""
        at = bisect_right(self._starts, row) - 1
        segment, row = self._segments[at], row - self._starts[at]
        at = bisect_right(segment.starts, row) - 1
        return segment.documents[at], row - segment.starts[at]

    def _holding(self, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        found = [(start, *postings.look_up(segment.postings, term)) for start, segment in self._placed()]
        rows = np.concatenate([start + rows for start, rows, _ in found])
        readable = self.readable[rows]
        return rows[readable], np.concatenate([counts for *_, counts in found])[readable]

    def _rarity(self, holders: int) -> float:
        return math.log(1 + (self.size - holders + 0.5) / (holders + 0.5))

    def _placed(self) -> Iterator[tuple[int, Segment]]:
        return zip(self._starts, self._segments, strict=True)
