"""Putting files into the library. One that cannot be read is skipped, and the rest go in."""

import hashlib
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from agent.abilities.knowledge.formats import Unreadable, check, read
from agent.abilities.knowledge.library import FOR_CUSTOMERS, GENERAL, Document, Entry, Library
from agent.abilities.knowledge.models import Embedder, ModelDown
from agent.abilities.knowledge.passages import Passage

Change = Literal["added", "replaced", "moved", "unchanged", "skipped"]

_STEP = 100  # passages embedded between reports of progress


@dataclass(frozen=True)
class Outcome:
    name: str
    kind: Change
    document: Document | None = None
    fault: Unreadable | None = None
    scanned_pages: Sequence[int] = ()


@dataclass
class DocumentIntake:
    library: Library
    embedder: Embedder | None
    clock: Callable[[], datetime]
    progress: Callable[[int, int], None] = lambda done, total: None
    model_failure: str | None = None  # once set, documents go in without vectors

    def add(
        self,
        path: Path,
        name: str,
        space: str | None = None,
        origin: str | None = None,
        made_up: bool = False,
    ) -> Outcome:
        """With no `space`, a new version stays where the old one was."""
        name = name.encode(errors="replace").decode()
        try:
            check(path)
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            old = self._earlier(name, space, origin, digest)
            name, space = old.name if old else name, space or (old.space if old else GENERAL)
            if old and (old.digest, old.space) == (digest, space):
                return Outcome(name, "unchanged", old)
            contents = read(path, asides=space != FOR_CUSTOMERS)
        except Unreadable as fault:
            return Outcome(name, "skipped", fault=fault)
        except OSError as error:
            return Outcome(name, "skipped", fault=Unreadable("closed", cause=error.strerror))
        size = len(contents.passages)
        draft = Document("", self.library.org, space, name, origin, digest, size, None, made_up, self.clock())
        document, entry = self.indexed(draft, contents.passages)
        self.library.store(document, contents.passages, entry, old)
        kind: Change = "added" if old is None else "moved" if old.digest == digest else "replaced"
        return Outcome(name, kind, document, scanned_pages=contents.scanned_pages)

    def reindex(self, documents: Sequence[Document]) -> Iterator[Document]:
        """From the stored passages, so the files are not needed. Stops if the model fails."""
        for old in documents:
            if passages := self.library.passages_of(old):
                document, entry = self.indexed(old, passages)
                if self.model_failure:
                    return
                self.library.store(document, passages, entry, old, only_if_current=True)
                yield document

    def stale(self) -> list[Document]:
        """Those that the embedding model of today has not read."""
        return [
            each for each in self.library.documents() if self.embedder and each.model != self.embedder.name
        ]

    def indexed(self, draft: Document, passages: Sequence[Passage]) -> tuple[Document, Entry]:
        from agent.abilities.knowledge.postings import pack

        texts = [passage.in_context for passage in passages]
        postings, lengths = pack(texts)
        model = vectors = None
        if self.embedder and not self.model_failure:
            try:
                vectors, model = self._vectors(self.embedder, texts), self.embedder.name
            except ModelDown as failure:
                self.model_failure = str(failure)
        document = replace(draft, id=secrets.token_hex(8), model=model)
        return document, Entry(postings.tobytes(), lengths.tobytes(), vectors)

    def _vectors(self, embedder: Embedder, texts: Sequence[str]) -> bytes:
        from agent.abilities.knowledge.search import unit_vectors

        packed = []
        for start in range(0, len(texts), _STEP):
            packed.append(unit_vectors(embedder, texts[start : start + _STEP]).astype("<f2").tobytes())
            self.progress(min(start + _STEP, len(texts)), len(texts))
        return b"".join(packed)

    def _earlier(self, name: str, space: str | None, origin: str | None, digest: str) -> Document | None:
        """Two spaces may each have their own pricing.md."""
        if origin and (same_file := self.library.documents(org=self.library.org, origin=origin)):
            return same_file[0]
        namesakes = self.library.documents(org=self.library.org, name=name)
        found = (
            [each for each in namesakes if each.space == space]
            or [each for each in namesakes if each.digest == digest]
            or ([] if space else namesakes)
        )
        if len(found) > 1:
            raise Unreadable("ambiguous", spaces=", ".join(each.space for each in found))
        return found[0] if found else None
