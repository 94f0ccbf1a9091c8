"""Where one case at a time is played: the real turn, in a DM that is recorded and sent nowhere."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from pathlib import Path

from rich.console import Console
from sqlalchemy import delete, inspect, table

from adapters.chat.messages import Account, Incoming, Part, Place, Reply
from adapters.chat.platform import Delivery, Posted, Profile
from adapters.terminal.platform import TerminalPlatform
from agent.conversation.events import Answer
from agent.crm.people import Person
from bot.app.assistant import open_assistant
from bot.app.wiring import join_features, services_of, steps_of
from bot.evaluation.companies import COMPANY_TABLES, Company
from bot.evaluation.response import Response
from bot.home import Home
from bot.inbox.store import Inbox
from bot.people.identity import Identities
from bot.state.engines import copy_database
from bot.turn.responder import Responder
from bot.turn.store import Turns, turn_id

_NEVER_CLEARED = {"alembic_version", *(each.name for each in COMPANY_TABLES)}


class _Recorder(TerminalPlatform):
    def __init__(self, company: Company) -> None:
        home, unseen = company.home, Console(quiet=True, force_terminal=False)
        language = "zh" if company.setting.demo == "zh" else "en"
        super().__init__("", Profile("", locale=language), unseen, home.files, home.clock)
        self.parts: list[Part] = []

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        self.parts += page.parts
        return Posted(delivery.id, delivery.place)


class Stage:
    def __init__(self, company: Company, responder: Responder, home: Home, recorder: _Recorder) -> None:
        self._company = company
        self._responder = responder
        self._recorder = recorder
        self._home = home
        self._tables = set(inspect(self._home.state).get_table_names()) - _NEVER_CLEARED
        self._proposed = self._may_have_approved = False

    def clear_for(self, person: Person) -> None:
        """Blocks. Nothing that an earlier case said, learned or changed is left."""
        with self._home.state.begin() as connection:
            for name in self._tables:
                connection.execute(delete(table(name)))
        if self._may_have_approved:
            copy_database(self._company.home.folder / "crm.db", self._home.folder / "crm.db")
        self._proposed = self._may_have_approved = False
        Identities(self._home.records).link(self._recorder.name, person.id, person)

    async def ask(self, person: Person, thread: str, text: str) -> Response:
        name = self._recorder.name
        place = Place(name, "local", person.id, thread, direct=True)
        sender = Account(name, "local", person.id)
        message = Incoming(secrets.token_hex(8), place, sender, text, self._home.clock(), True)
        self._may_have_approved |= self._proposed
        self._recorder.parts.clear()
        started = time.perf_counter()
        await self._responder.respond(message)
        seconds = time.perf_counter() - started
        turn = await asyncio.to_thread(Turns(self._home.records).get, turn_id(message))
        answer, steps = (turn.answer, turn.steps) if turn else (Answer("", "none"), ())  # "help" is no turn
        self._proposed |= bool(answer.proposals)
        return Response(answer, Reply(tuple(self._recorder.parts)), steps, seconds)


@asynccontextmanager
async def open_stage(company: Company, folder: Path) -> AsyncIterator[Stage]:
    recorder = _Recorder(company)
    with closing(await asyncio.to_thread(company.copy_to, folder)) as home, ThreadPoolExecutor(1) as arrivals:
        async with open_assistant(home) as assistant:
            services = services_of(home, assistant, [recorder], Inbox(home.records), arrivals, company.today)
            yield Stage(company, steps_of(services, join_features(services)).responder, home, recorder)
