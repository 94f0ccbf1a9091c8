"""Questions put to real `serve` processes while things break. benchmarks/faults.py runs a long one."""

import asyncio
import random
import re
import shutil
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import create_engine

from agent.crm import schema
from bot.home import Home
from bot.inbox.store import Inbox
from bot.settings import Settings
from bot.state.tables import OPEN
from tests import company
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.feishu import FeishuStandIn
from tests.standins.model import ModelStandIn, sql
from tests.standins.slack import SlackStandIn

LEASE_SECONDS = 6
SAVED = {"how much did I win this month?": "$1,111", "my pipeline by stage": "7,100"}
NO_LIMITS = {
    "SALESCOACH_QUESTIONS_PER_MINUTE": "1000000",
    "SALESCOACH_DAILY_TOKENS": "1000000000",
    "FEISHU_DAILY_EDITS": "1000000",
}
WAVE_SECONDS = 2
PATIENCE_SECONDS = 600


@dataclass
class Thread:
    chat: object
    user: str
    place: str
    root: str | None = None
    expected: list = field(default_factory=list)  # something that each answer must show, in order
    typing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def ask(self, text, expected, *, repeated):
        """As a platform does, the event is delivered again until it is acknowledged."""
        async with self.typing:
            self.expected.append(expected)
            in_room = self.place != self.chat.dm(self.user)
            message = await self.chat.say(self.user, self.place, text, mention=in_room, thread=self.root)
            self.root = self.root or (message if in_room else None)
            while not self.chat.acknowledged(message):
                await asyncio.sleep(1)
                await self.chat.redeliver(message)
            if repeated:
                await self.chat.redeliver(message)

    def is_right(self):
        """One finished answer to each question, in order, and nothing else."""
        seen = self.chat.messages(self.place)
        return len(seen) == len(self.expected) and all(
            expected in f"{answer.text} {answer.tables}"
            and not answer.streaming
            and "Stop" not in answer.buttons
            for expected, answer in zip(self.expected, seen, strict=True)
        )

    def __str__(self):
        seen = [(each.text[:60], each.streaming) for each in self.chat.messages(self.place)]
        return f"{self.chat.name} {self.place}: expected {self.expected}, saw {seen}"


class Deployment:
    """Without servers it is one process on SQLite. With them, each process has a home of its own, as on a
    machine of its own, and the records and the CRM are in PostgreSQL."""

    def __init__(self, folder, chats, model, stack, servers):
        self.folder, self.chats, self.stack = folder, chats, stack
        self.postgres, self.redis = servers or (None, None)
        self.processes, self.started = {}, []
        self.variables = model.settings() | NO_LIMITS  # every thread is the same person's
        for chat in chats:
            self.variables |= chat.settings()
        if servers:
            crm = self.postgres.new_database()
            schema.metadata.create_all(engine := create_engine(crm))
            company.fill(engine)
            engine.dispose()
            self.variables |= {
                "SALESCOACH_CRM_URL": str(crm),
                "SALESCOACH_STATE_URL": str(self.postgres.new_database()),
                "REDIS_URL": self.redis.new_database(),
                "SALESCOACH_LEASE_SECONDS": str(LEASE_SECONDS),
            }
        self.names = ["gateway", "worker-1", "worker-2", "scheduler"] if servers else ["all"]
        self.home = Home(Settings.of(self.variables | {"SALESCOACH_HOME": str(folder / "all/home")}))
        stack.callback(self.home.close)
        if not servers:
            company.fill(self.home.built_in)

    async def start(self, name):
        role, machine = name.partition("-")[0], self.folder / name
        if self.postgres:
            (machine / "home").mkdir(parents=True, exist_ok=True)
            shutil.copy(Path(schema.__file__).with_name("crm.yml"), machine / "home")
        listening = self.chats if role in ("all", "gateway") else ()
        arguments = ("--role", role, "--date", str(company.TODAY))
        process = serving(CommandLine(machine), *listening, arguments=arguments, **self.variables)
        self.processes[name] = await self.stack.enter_async_context(process)
        self.started.append(self.processes[name])

    def busiest_worker(self):
        running = Counter(job.worker for job in Inbox(self.home.records).listed("running"))
        workers = [name for name in self.names if name.startswith(("all", "worker"))]
        return max(workers, key=lambda name: sum(running[mark.name] for mark in self._marks(name)))

    def _marks(self, name):
        return (self.folder / name / "home/workers").iterdir()

    async def kill_worker(self):
        await self._kill(self.busiest_worker())

    async def kill_gateway(self):
        await self._kill("gateway")

    async def _kill(self, name):
        self.processes[name].kill()
        await self.processes[name].wait()
        await self.start(name)

    async def pause_worker(self):
        """For so long that its turns pass on. Then it wakes, with its half-written answers."""
        process = self.processes[self.busiest_worker()]
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(LEASE_SECONDS + 3)
        finally:
            process.send_signal(signal.SIGCONT)

    async def restart_redis(self):
        await _restart(self.redis)

    async def restart_postgres(self):
        await _restart(self.postgres)

    async def drop_sockets(self):
        slack, feishu = self.chats
        await asyncio.gather(slack.drop_sockets(), feishu.sockets.drop())


async def _restart(server):
    await asyncio.to_thread(server.stop)
    await asyncio.sleep(1)
    await asyncio.to_thread(server.start)


@dataclass
class Report:
    questions: int
    wrong: list  # threads, in words
    taken_over: int  # events that a second process finished
    set_aside: list
    statuses: list  # of the processes that were alive at the end, after SIGTERM
    log: str


async def fault_run(folder, faults, *, wave, threads, seed, servers=None):
    """Each fault, named as a method of Deployment, strikes in the middle of a wave of that many questions."""
    chance = random.Random(seed)
    async with _stand_ins() as (model, *chats), AsyncExitStack() as stack:
        deployment = Deployment(folder, chats, model, stack, servers)
        await asyncio.gather(*map(deployment.start, deployment.names))
        everyone = [_thread(chats[number % 2], in_room=number % 4 > 1) for number in range(threads)]
        inbox = Inbox(deployment.home.records)
        for fault in faults:
            for chat in chats:
                for trouble in ("rate", "server", "lost"):
                    chat.fail(trouble)
            asking = [_question(chance, chance.choice(everyone)) for _ in range(wave)]
            striking = _after(chance.uniform(0.5, 1) * WAVE_SECONDS, getattr(deployment, fault)())
            await asyncio.wait_for(asyncio.gather(striking, *asking), PATIENCE_SECONDS)
            await _worked_down(inbox, to=wave)
        await _worked_down(inbox, to=0)
        for process in deployment.processes.values():
            process.terminate()
        statuses = [await process.wait() for process in deployment.processes.values()]
        return Report(
            questions=sum(len(thread.expected) for thread in everyone),
            wrong=[str(thread) for thread in everyone if not thread.is_right()],
            taken_over=sum(job.attempts > 1 for job in inbox.listed("done")),
            set_aside=[job.failure for job in inbox.listed("failed")],
            statuses=statuses,
            log="\n".join(process.log for process in deployment.started),
        )


async def _worked_down(inbox, *, to):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while len(inbox.listed(*OPEN)) > to:  # noqa: ASYNC110 - other processes change it
            await asyncio.sleep(0.5)


@asynccontextmanager
async def _stand_ins():
    async with ModelStandIn() as model, SlackStandIn("socket") as slack, FeishuStandIn("socket") as feishu:
        model.otherwise = _echo
        yield model, slack, feishu
        assert model.refusals == []


def _thread(chat, *, in_room):
    user = chat.add_user("Ann Archer", "ann@example.com")
    return Thread(chat, user, chat.add_room(user) if in_room else chat.dm(user))


def _question(chance, thread):
    word = "".join(chance.choices("bcdfghjklm", k=10))
    text, expected = chance.choice(
        [*SAVED.items(), *((f"{verb} the word {word}", f"It is {word}.") for verb in ("ponder", "research"))]
    )
    return _after(chance.uniform(0, WAVE_SECONDS), thread.ask(text, expected, repeated=chance.random() < 0.2))


async def _after(seconds, work):
    await asyncio.sleep(seconds)
    await work


def _echo(request):
    """Takes over a second to write, and for "research" runs a query first."""
    asked = re.findall(
        r"(ponder|research) the word (\w+)", str([m for m in request["messages"] if m["role"] == "user"])
    )
    if not asked:
        return "Nothing."
    verb, word = asked[-1]
    if verb == "research" and request["messages"][-1]["role"] != "tool":
        return sql("SELECT name FROM opportunities")
    asyncio.get_running_loop().call_later(1.5, (written := asyncio.Event()).set)
    return ["It is ", written, f"{word}."]
