import json
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from agent.abilities.knowledge.intake import DocumentIntake
from agent.conversation.events import Asker
from agent.text.terms import keywords
from bot.features.knowledge.library import embedder, open_library, open_source
from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.servers import new_database, server_for

__all__ = ["new_database", "server_for"]

NO_MODELS = {"SALESCOACH_EMBEDDING_MODEL": "none", "SALESCOACH_RERANK_MODEL": "none"}


class Base:
    """One process's view of the knowledge base of `tests.company`."""

    def __init__(self, folder, **variables):
        self.folder = folder
        self.home = Home(Settings.of({"SALESCOACH_HOME": str(folder / "home"), **NO_MODELS, **variables}))
        self.library, self.source = open_library(self.home), open_source(self.home)
        self.intake = DocumentIntake(self.library, embedder(self.home), self.home.clock)

    def another(self, **variables):
        return Base(self.folder, **variables)

    def add(self, name, text, space=None):
        (self.folder / name).write_text(text, "utf-8")
        return self.intake.add(self.folder / name, name, space)

    def asker(self, person="ann", org=None, private=True, **room):
        directory = self.home.directory(org)
        who = directory.get(person)
        return Asker(who, directory.scope_of(who), directory, company.TODAY, "en", private, **room)

    def search(self, query, person="ann", **room):
        return self.source.search(query, self.asker(person, **room))

    def sources(self, query, person="ann", **room):
        return [hit.source for hit in self.search(query, person, **room).hits]


@pytest.fixture
def base(tmp_path):
    base = Base(tmp_path)
    company.fill(base.home.built_in)
    company.fill(base.home.built_in, org="rival")
    return base


class Models(BaseHTTPRequestHandler):
    """Its vectors know one synonym and no digits. Its reranker likes the word "official"."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(body)
        if self.path == "/v1/embeddings":
            reply = {
                "data": [{"index": at, "embedding": vector(text)} for at, text in enumerate(body["input"])]
            }
        else:
            scores = [0.99 if "official" in text else 0.01 for text in body["documents"]]
            reply = {
                "results": [{"index": at, "relevance_score": each} for at, each in enumerate(scores)][::-1]
            }
        status, content = self.server.fault or (200, json.dumps(reply))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *_):
        pass


def vector(text):
    numbers = [0.0] * 256
    for word in filter(str.isalpha, keywords(text.replace("automobile", "car"))):
        numbers[zlib.crc32(word.encode()) % 256] += 1
    return numbers


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Models) as server:
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.requests, server.fault = [], None
        server.embedding = {"SALESCOACH_EMBEDDING_URL": url, "SALESCOACH_EMBEDDING_MODEL": "first"}
        server.reranking = {"SALESCOACH_RERANK_URL": url, "SALESCOACH_RERANK_MODEL": "judge"}
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
