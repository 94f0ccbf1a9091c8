"""Search over 100,000 passages, and what one more document costs.

python benchmarks/search.py [PASSAGES]

Words are made up, with the frequencies of real ones. Vectors are random, so no model's time is counted.
"""

import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from statistics import quantiles

import numpy as np

from agent.abilities.knowledge.intake import DocumentIntake
from agent.abilities.knowledge.library import Document, Library
from agent.abilities.knowledge.passages import Passage
from agent.abilities.knowledge.sources import OwnDocuments
from agent.abilities.knowledge.thresholds import Thresholds
from agent.conversation.events import Asker
from agent.crm.people import Directory, Person
from bot.home import Home
from bot.settings import Settings

PASSAGES = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
PER_DOCUMENT, WORDS, WIDTH = 50, 80, 384

random = np.random.default_rng(1)
vocabulary = np.array(["".join(each) for each in random.choice(list("abcdefghiklmnoprstuw"), (50_000, 7))])
frequencies = np.cumsum(1 / np.arange(1, len(vocabulary) + 1))


class RandomVectors:
    name = "random"

    def embed(self, texts, *, as_query=False):
        return random.standard_normal((len(texts), WIDTH), np.float32)


def text(words):
    return " ".join(vocabulary[frequencies.searchsorted(random.random(words) * frequencies[-1])].tolist())


def add(intake, number):
    passages = [Passage(text(WORDS)) for _ in range(PER_DOCUMENT)]
    space = "west" if number % 10 == 9 else "general"
    draft = Document(
        "", "default", space, f"{number}.md", None, "", PER_DOCUMENT, None, False, intake.clock()
    )
    document, entry = intake.indexed(draft, passages)
    intake.library.store(document, passages, entry)


@contextmanager
def timed(label):
    wall, processor = time.perf_counter(), time.process_time()
    yield
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{label:42}{wall * 1000:9,.0f} ms ({processor * 1000:,.0f} ms of processor)", flush=True)


def main():
    rep = Person("ann", "Ann", team="East")
    directory = Directory("default", [rep])
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Settings.of({"SALESCOACH_HOME": folder}))
        asker = Asker(rep, directory.scope_of(rep), directory, home.clock().date(), "en", private=True)
        library = Library(home.state, "default")
        library.limit("west", ["West"])
        intake = DocumentIntake(library, RandomVectors(), home.clock)
        with timed(f"adding {PASSAGES:,} passages"):
            for number in range(PASSAGES // PER_DOCUMENT):
                add(intake, number)
        source = OwnDocuments("default", library, RandomVectors(), None, Thresholds())
        with timed("first search, which loads the index"):
            source.search(text(8), asker)
        for label, clock in (("wall", time.perf_counter), ("processor", time.process_time)):
            spans = []
            for _ in range(100):
                query, start = text(8), clock()
                source.search(query, asker)
                spans.append((clock() - start) * 1000)
            cuts = quantiles(spans, n=20)
            print(f"search, {label} time: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
        with timed("adding one more document"):
            add(intake, PASSAGES)
        with timed("the search after it, which catches up"):
            source.search(text(8), asker)
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
