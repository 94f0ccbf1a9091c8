"""Workspaces full of reps, and a scripted model that takes its time, for `load` and `endurance`."""

import asyncio
import re
import time
from collections import defaultdict
from dataclasses import astuple, dataclass, field
from functools import partial
from itertools import count

from agent.crm import schema
from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.standins.model import Pause, sql

SAVED = "How much did I win in 2025?"

_TOTALS = sql("SELECT stage, SUM(amount) AS total FROM opportunities GROUP BY stage")
_numbers = count()


def found_companies(salescoach, workspaces, reps):
    """An organisation for each workspace, with twenty deals to a rep. Gives (workspace, user) pairs."""
    home, people = Home(Settings(home=salescoach.folder / "home")), []
    for number, slack in enumerate(workspaces):
        org = f"company-{number}"
        company.fill(home.built_in, org)
        folder = home.settings.folder_of(org)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in slack.settings().items()))
        for rep in (f"rep{each}" for each in range(reps)):
            people.append((slack, slack.add_user(rep, f"{rep}@example.com")))
            deals = [
                {"id": f"{rep}-{n}", "name": f"Deal {n}", "owner_id": rep, "amount": 1000 + n, "stage": stage}
                | {
                    "status": "won" if stage == "Won" else "open",
                    "closed_on": company.TODAY if stage == "Won" else None,
                }
                for n, stage in enumerate(["Won", "Proposal", "Discovery", "Negotiation"] * 5)
            ]
            with home.built_in.begin() as connection:
                connection.execute(
                    schema.people.insert().values(
                        org=org, id=rep, name=rep, email=f"{rep}@example.com", role="rep"
                    )
                )
                connection.execute(schema.opportunities.insert().values(org=org), deals)
    home.close()
    return people


@dataclass(frozen=True)
class Pace:
    thinking: float = 0  # seconds before each reply
    tokens: int = 100
    between_tokens: float = 0


@dataclass
class Timing:
    """Of one question, in time.monotonic(), except for `acknowledged_in`."""

    acknowledged_in: float = 0
    first_token: float = 0
    last_token: float = 0
    first_shown: float = 0
    whole: float = 0
    done: asyncio.Event = field(default_factory=asyncio.Event)


class _Calls:
    """Takes the place of a stand-in's list of calls. A call's outcome is known only after it is added."""

    def __init__(self, notice):
        self.append = partial(asyncio.get_running_loop().call_soon, notice)


class Crowd:
    """Asks, and times what the model sends and what the workspaces receive."""

    def __init__(self, model, workspaces, pace=None):
        self.timings = defaultdict(Timing)
        self.pace = pace or Pace()
        self._asking = {}
        model.otherwise = self._reply
        for slack in workspaces:
            slack._gate.calls = _Calls(partial(self._notice, slack))

    async def ask(self, slack, user, *, saved=False):
        name, chat = f"q{next(_numbers)}", slack.dm(user)
        self._asking[slack, chat], timing = name, self.timings[name]
        start = time.monotonic()
        await slack.say(user, chat, SAVED if saved else f"Which stage deserves my time, for {name}?")
        timing.acknowledged_in = time.monotonic() - start
        await timing.done.wait()

    async def warm(self, people):
        """One question each, which the model answers at once."""
        pace, self.pace = self.pace, Pace(tokens=2)
        await asyncio.gather(*(self.ask(*each) for each in people))
        self.pace = pace

    def _reply(self, request):
        thinking, tokens, gap = astuple(self.pace)
        if not request.get("tools"):
            return "They asked which stage deserves their time."  # a summary
        if request["messages"][-1]["role"] != "tool":
            return [Pause(thinking), _TOTALS]
        name = re.search(r"for (q\d+)", request["messages"][-3]["content"])[1]
        timing = self.timings[name]
        words = (each for _ in range(tokens - 2) for each in (Pause(gap), " word"))
        return [
            Pause(thinking, lambda: setattr(timing, "first_token", time.monotonic())),
            f"Begin{name}x",
            *words,
            Pause(gap, lambda: setattr(timing, "last_token", time.monotonic())),
            f" End{name}x",
        ]

    def _notice(self, slack, call):
        if call.error or not (name := self._asking.get((slack, call.arguments.get("channel")))):
            return
        timing, sent = self.timings[name], str(call.arguments)
        if f"Begin{name}x" in sent:
            timing.first_shown = timing.first_shown or call.at
        if "Show SQL" in sent or (
            f"End{name}x" in sent and "blocks" not in call.arguments and call.method == "chat.update"
        ):
            timing.whole = call.at
            timing.done.set()
