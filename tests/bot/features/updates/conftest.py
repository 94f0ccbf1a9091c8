import asyncio
import json
import secrets
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread as Worker

import pytest

from agent.abilities.updates.operations import Operation
from agent.conversation.ability import Asked
from agent.conversation.events import Asker, Question
from agent.conversation.threads import Thread
from agent.core.scope import Scope
from bot.features.updates.feature import abilities
from bot.home import Home
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from bot.settings import Settings
from bot.turn.feature import Supplies
from tests import company


class Floor:
    """The ability and its approvals, with no model and no chat."""

    def __init__(self, folder, **variables):
        self.folder, self.now = folder, datetime(2025, 6, 18, 10, tzinfo=UTC)
        variables |= {"SALESCOACH_HOME": str(folder / "home"), "SALESCOACH_TIME_ZONE": "UTC"}
        self.home = Home(Settings.of(variables), lambda: self.now)
        [self.updates] = asyncio.run(abilities(Supplies(self.home, None, None, None)))
        self.approvals = self.updates.approvals

    def asked(self, person, text="Please", question_id=None, private=True):
        directory = self.home.directory()
        who = directory.find(person)
        asker = Asker(who, directory.scope_of(who), directory, company.TODAY, "en", private)
        question = Question(question_id or secrets.token_hex(4), f"{who.id}:{private}", text)
        return Asked(question, asker, Thread.open(self.home.state, asker, question.thread))

    def propose(self, person, *operations, **options):
        asked = self.asked(person, **options)
        return self.updates.propose(asked, [Operation.model_validate(each) for each in operations])

    def decide(self, action, proposal, person):
        return self.approvals.decide(
            action, proposal.id, self.home.directory().find(person).id, company.TODAY, "here"
        )

    def apply(self, person, *operations):
        decision = self.decide("approve", self.propose(person, *operations), person)
        assert (decision.refusal, decision.proposal.status) == (None, "applied")
        return decision.proposal

    def rows(self, sql):
        return list(self.home.crm.query(sql, Scope.whole(self.home.org), company.TODAY).rows)

    def audited(self):
        return [entry.action for entry in self.home.audit.latest(100)]

    def load(self, files, **options):
        for name, text in files.items():
            (self.folder / name).write_text(text, "utf-8")
        paths = tuple(self.folder / name for name in files)
        return run_import(self.home, Request(self.home.org, paths, Options(**options), "here"))


@pytest.fixture
def new_floor(tmp_path):
    floors = []

    def make(**variables):
        floors.append(Floor(tmp_path, **variables))
        return floors[-1]

    yield make
    for each in floors:
        each.home.close()


@pytest.fixture
def floor(new_floor):
    made = new_floor()
    company.fill(made.home.built_in)
    return made


@pytest.fixture
def webhook():
    """Answers with each of `statuses`, and then with 200."""

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            content = self.rfile.read(int(self.headers["content-length"]))
            server.calls.append((self.headers, content, json.loads(content)))
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.calls, server.statuses, server.secret = [], [], "a secret of some length"
        server.settings = {
            "SALESCOACH_UPDATES_WEBHOOK_URL": f"http://127.0.0.1:{server.server_port}/crm",
            "SALESCOACH_UPDATES_WEBHOOK_SECRET": server.secret,
        }
        Worker(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()
