"""How a task stands, read from the inbox, the board and the proposals.

No process has to watch a task for it to end, so it survives the loss of its client and of any gateway.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from sqlalchemy import select, update

from adapters.a2a.tasks import ENDED, State
from adapters.chat.messages import Incoming
from adapters.web.board import Message
from agent.abilities.updates.proposals import Proposals
from agent.conversation.proposal import Proposal
from bot.features.updates.clicks import sequel_id
from bot.http.a2a.store import Received, Task
from bot.http.caller import Caller
from bot.inbox.store import Job
from bot.state.tables import OPEN, inbox
from bot.turn.store import Turn, turn_id_of


@dataclass(frozen=True)
class Run:
    """One question of a task: the client's, or the one that goes on with it after an approval."""

    job: Job | None  # None once it has been pruned
    stopped: bool
    replies: Sequence[Message]
    turn: Turn | None
    proposals: Sequence[Proposal]  # as they stand now
    is_a_command: bool

    @property
    def question(self) -> Incoming | None:
        return cast(Incoming, self.job.event) if self.job else None

    @property
    def is_open(self) -> bool:
        return self.job is not None and self.job.state in OPEN


@dataclass(frozen=True)
class Standing:
    state: State
    runs: Sequence[Run]  # none once an edit has replaced it
    refusals: Sequence[Message] = ()  # of the latest decision

    @property
    def waiting(self) -> list[Proposal]:
        return [each for run in self.runs for each in run.proposals if each.status == "waiting"]


class Runs:
    """Its methods block. Each reads an event's state before what it led to, so that no end is missed."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._services = caller.services
        self._board = caller.platform.board

    def standing(self, task: Task, received: Sequence[Received]) -> Standing:
        caller = self._caller
        deciding = caller.is_waiting([key for each in received for key in each.presses])
        runs = [self._run(task, task.cause)]
        for run in runs:  # which grows
            for proposal in run.proposals:
                if proposal.then and proposal.status != "waiting" and run.turn:
                    busy = caller.is_busy(task.conversation)  # it may have been approved in the console
                    sequel = replace(run.turn.message, id=sequel_id(proposal), revision=None)
                    following = self._run(task, sequel.key)
                    if following.job or following.replies:
                        runs.append(following)
                    elif proposal.status == "applied" and task.state not in ENDED:
                        deciding |= busy
        if self._board.message(caller.reader, task.cause) is None:
            return Standing(task.state if task.state in ENDED else self._when_replaced(task), ())
        presses = received[-1].presses if received else ()
        refusals = self._board.conversation(caller.reader, task.conversation, presses) if presses else ()
        return Standing("working" if deciding else _state(task, runs), runs, refusals)

    def cut_short(self, task: Task, standing: Standing) -> Incoming | None:
        """The question that it ended on, unless that got as far as proposing a change."""
        last = standing.runs[-1] if standing.runs else self._run(task, task.cause)
        return None if last.proposals else last.question

    def last_asked(self, conversation: str) -> str | None:
        """The key of its latest question."""
        shown = self._board.conversation(self._caller.reader, conversation)
        return next((each.cause for each in reversed(shown) if each.asked_id), None)

    def withdraw(self, question: Incoming) -> None:
        """One that no worker has begun is never begun."""
        unbegun = update(inbox).filter_by(
            org=self._services.home.org, key=question.key, state="waiting", worker=""
        )
        with self._services.home.state.begin() as connection:
            connection.execute(unbegun.values(state="done", stopped=True))

    def _run(self, task: Task, cause: str) -> Run:
        caller, home = self._caller, self._services.home
        with home.state.connect() as connection:
            row = connection.execute(select(inbox).filter_by(org=home.org, key=cause)).first()
        replies = self._board.conversation(caller.reader, task.conversation, [cause])
        turn = caller.turn(replies[0]) if replies and replies[0].finished else None
        job, stopped = (Job.of(row), row.stopped) if row else (None, False)
        command = self._services.commands.match(cast(Incoming, job.event).text) if job else None
        return Run(job, stopped, replies, turn, self._proposals(turn) if turn else (), bool(command))

    def _proposals(self, turn: Turn) -> list[Proposal]:
        store = Proposals(self._services.home.state, self._services.home.org)
        return [stored.proposal for each in turn.answer.proposals if (stored := store.get(each.id))]

    def _when_replaced(self, task: Task) -> State:
        """The board has closed its replies, but it may have been answered before anyone looked."""
        turn = self._services.turns.get(turn_id_of(task.cause))
        if turn is None or turn.answer.answered_by == "none":
            return "canceled"
        statuses = [each.status for each in self._proposals(turn)]
        return "completed" if not statuses or "applied" in statuses else "canceled"


def _state(task: Task, runs: Sequence[Run]) -> State:
    first, last = runs[0], runs[-1]
    proposals = [each for run in runs for each in run.proposals]
    statuses = {each.status for each in proposals}
    if first.job and first.job.state == "waiting" and not first.job.worker:
        return "submitted"
    if any(run.is_open for run in runs) or "applying" in statuses:
        return "working"
    if "waiting" in statuses:
        return "input_required"
    if last.job is None and task.state in ENDED:
        return task.state
    if last.job and last.job.state == "failed":
        return "failed"
    if any(each.has_failed for each in proposals):
        return "failed"
    if last.proposals:
        return (
            "canceled"
            if all(each.status in ("cancelled", "void") for each in last.proposals)
            else "completed"
        )
    if last.turn and last.turn.answer.answered_by != "none":
        return "completed"
    if last.stopped:
        return "canceled"
    if last.turn or not last.question:
        return "failed"
    return "completed" if last.is_a_command else "rejected"  # as when asking too fast
