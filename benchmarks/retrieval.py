"""How often a search finds the right passage, and how often it offers one when there is none.

python benchmarks/retrieval.py XQUAD_FOLDER [--half tuning] [--cache FILE]
"""

import argparse
import hashlib
import json
import sqlite3
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml

from agent.abilities.knowledge.ability import is_about_records
from agent.abilities.knowledge.intake import DocumentIntake
from agent.abilities.knowledge.library import Document, Library
from agent.abilities.knowledge.models import Local
from agent.abilities.knowledge.passages import Block, cut
from agent.abilities.knowledge.search import Hit, Ranker, reranked
from agent.abilities.knowledge.thresholds import Thresholds
from agent.demo.documents import add_demo_documents
from bot.features.knowledge.settings import LOCAL_EMBEDDER, LOCAL_RERANKER
from bot.home import Home
from bot.settings import Settings

TUNING = Thresholds()


class Cached:
    """A local model that is asked nothing twice."""

    def __init__(self, name, path):
        self.name, self._model = name, Local(name)
        self._kept = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._kept.execute("CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value)")

    def embed(self, texts, *, as_query=False):
        def work(text):
            return np.float32(self._model.embed([text], as_query=as_query)[0]).tobytes()

        return [np.frombuffer(self._once(work, text), np.float32) for text in texts]

    def rerank(self, query, texts):
        return [
            self._once(lambda query, text: self._model.rerank(query, [text])[0], query, text)
            for text in texts
        ]

    def _once(self, work, *given):
        key = hashlib.sha256("\0".join((self.name, *given)).encode()).hexdigest()
        if row := self._kept.execute("SELECT value FROM kept WHERE key = ?", (key,)).fetchone():
            return row[0]
        self._kept.execute("REPLACE INTO kept VALUES (?, ?)", (key, value := work(*given)))
        return value


def load_xquad(home, path, embedder, half):
    """Each paragraph is a document with no title, and each article a space. Only the questions are halved."""
    intake, questions = DocumentIntake(Library(home.state, path.name), embedder, home.clock), []
    for number, article in enumerate(json.loads(path.read_bytes())["data"]):
        for place, paragraph in enumerate(article["paragraphs"]):
            name, passages = f"{number}.{place}", list(cut([Block(paragraph["context"])]))
            draft = Document(
                "", path.name, str(number), name, None, "", len(passages), None, False, home.clock()
            )
            document, entry = intake.indexed(draft, passages)
            intake.library.store(document, passages, entry)
            questions += [(each["question"], document) for each in paragraph["qas"] if number % 2 == half]
    return intake.library, questions


def place_of(right, hits):
    return next((place for place, hit in enumerate(hits, 1) if hit.document == right), np.inf)


def place_after_reranking(question, right, hits, reranker):
    """As if the reranker read all ten. It is spared those whose score cannot change the place."""
    known = {}
    for unread in (*sorted(hits, key=lambda hit: hit.document != right), None):
        best, worst = (
            place_of(
                right,
                reranked(hits, [known.get(id(hit), (hit.document == right) == hope) for hit in hits], TUNING),
            )
            for hope in (True, False)
        )
        if best == worst:
            return best
        known[id(unread)] = reranker.rerank(question, [unread.passage.in_context])[0]
    raise AssertionError("every candidate was read")


def show_ranks(label, places):
    places = np.array(places)
    figures = (places == 1).mean(), (places <= 3).mean(), (1 / places).mean()
    print(
        f"{label:12} recall@1 {figures[0]:.3f}  recall@3 {figures[1]:.3f}  MRR@10 {figures[2]:.3f}",
        flush=True,
    )


def measure_ranks(library, questions, embedder, reranker):
    for label, model, weight in (
        ("BM25", None, 0),
        ("vectors", embedder, 1),
        ("hybrid", embedder, TUNING.vector_weight),
    ):
        ranker = Ranker(library, model, None, replace(TUNING, vector_weight=weight))
        found = [(question, right, ranker.rank(question).hits) for question, right in questions]
        show_ranks(label, [place_of(right, hits) for _, right, hits in found])
        if weight < 1:
            show_dropped(hits[0] for _, right, hits in found if place_of(right, hits) == 1)
    show_ranks("reranked", [place_after_reranking(*each, reranker) for each in found])
    read = [
        replace(hits[0], relevance=reranker.rerank(question, [hits[0].passage.in_context])[0])
        for question, right, hits in found
        if place_of(right, hits) == 1
    ]
    show_dropped(read)


def show_dropped(firsts):
    dropped = sum(not hit.is_relevant(TUNING) for hit in firsts)
    print(f"{'':12} right and first, but dropped as not relevant: {dropped}")


def measure_relevance(home, language, half, embedder, reranker):
    labelled = yaml.safe_load(Path(__file__).with_name("relevance.yml").read_bytes())[language]
    answered, unanswered = list(labelled["answered"].items())[half::2], labelled["unanswered"][half::2]
    library = Library(home.state, language)
    add_demo_documents(library, language, home.clock)
    list(
        DocumentIntake(library, embedder, home.clock).reindex(
            [replace(each, made_up=False) for each in library.documents()]
        )
    )
    for label, models in (("no models", (None, None)), ("both models", (embedder, reranker))):
        ranker = Ranker(library, *models, TUNING)
        for use, passes in (("found", Hit.is_relevant), ("quoted", Hit.is_convincing)):
            given = {
                question: [
                    hit.passage.section for hit in ranker.rank(question).hits[:3] if passes(hit, TUNING)
                ]
                for question in (*dict(answered), *unanswered)
            }
            if use == "quoted":
                given |= {question: [] for question in given if is_about_records(question)}
            right = sum(section in " ".join(given[question]) for question, section in answered)
            stray = sum(bool(given[question]) for question in unanswered)
            print(
                f"{label:12} {use:7} right {right} of {len(answered)}, stray {stray} of {len(unanswered)}",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xquad", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--cache", default=":memory:", help="a file that keeps what the models gave")
    given = parser.parse_args()
    half = int(given.half == "held-out")
    embedder, reranker = Cached(LOCAL_EMBEDDER, given.cache), Cached(LOCAL_RERANKER, given.cache)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Settings.of({"SALESCOACH_HOME": folder}))
        for language in ("en", "zh"):
            library, questions = load_xquad(home, given.xquad / f"xquad.{language}.json", embedder, half)
            print(f"\nXQuAD, {language}, {given.half}: {len(questions)} questions")
            measure_ranks(library, questions, embedder, reranker)
            print(f"The demo's documents, {language}")
            measure_relevance(home, language, half, embedder, reranker)


if __name__ == "__main__":
    main()
