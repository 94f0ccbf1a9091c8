"""A caller's tasks. A question goes the way of a chat message, and a decision the way of a button."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from a2a.utils import errors

from adapters.a2a.handler import POLL_SECONDS
from adapters.a2a.tasks import ENDED, UNDER_WAY, Page, Said, Search, Snapshot
from agent.conversation.proposal import Proposal
from agent.core.errors import InputRefused
from bot.http.a2a import replies
from bot.http.a2a.decisions import read_decision
from bot.http.a2a.runs import Runs, Standing
from bot.http.a2a.store import Received, Task, TaskStore
from bot.http.caller import Caller

log = logging.getLogger(__name__)

MAX_MESSAGES = 50  # in one task

_P = ParamSpec("_P")
_T = TypeVar("_T")


def _in_protocol_terms(
    method: Callable[_P, Coroutine[Any, Any, _T]],
) -> Callable[_P, Coroutine[Any, Any, _T]]:
    """The SDK would send the client the text of any error, a database's included."""

    @wraps(method)
    async def translated(*arguments: _P.args, **options: _P.kwargs) -> _T:
        try:
            return await method(*arguments, **options)
        except errors.A2AError:
            raise
        except InputRefused as refusal:
            raise errors.InvalidParamsError(str(refusal)) from None
        except Exception:
            log.exception("An A2A request failed")
            raise errors.InternalError("The request failed. It is safe to send it again.") from None

    return translated


class CallersTasks:
    """A question enters the inbox before its task is stored, so no task waits for one never asked."""

    def __init__(self, caller: Caller) -> None:
        self._act_for(caller)

    def _act_for(self, caller: Caller) -> None:
        self._caller = caller
        self._store = TaskStore(caller.services.home.records, caller.reader)
        self._runs = Runs(caller)

    @_in_protocol_terms
    async def get(self, task_id: str) -> Snapshot:
        return await asyncio.to_thread(self._confirmed, lambda: self._snapshot(self._task(task_id)))

    @_in_protocol_terms
    async def find(self, search: Search) -> Page:
        def read() -> Page:
            for task in self._store.unended():
                self._snapshot(task, with_outputs=False)  # which brings its stored state up to date
            found, total = self._store.find(search)
            page = [self._snapshot(each, with_outputs=search.with_outputs) for each in found[: search.size]]
            return Page(page, total, len(found) > search.size)

        return await asyncio.to_thread(self._confirmed, read)

    @_in_protocol_terms
    async def ask(self, said: Said, context: str) -> str:
        if context and not await asyncio.to_thread(self._store.has_conversation, context):
            raise InputRefused("You have no context with that id. Leave contextId out to start one.")
        if earlier := await self._sent_before(said, context=context):
            return earlier
        task_id, conversation = (self._store.id_for(kind, said.id) for kind in ("task", "context"))
        sent = await self._caller.ask(context or conversation, said.text, task_id)
        return await self._keep(said, sent.conversation, task_id, sent.causes[0])

    @_in_protocol_terms
    async def reply(self, said: Said, context: str, task_id: str) -> str:
        task, standing = await self._standing(task_id)
        if context not in ("", task.conversation):
            raise InputRefused("That task is in another context. Leave contextId out, or give the task's.")
        if earlier := await self._sent_before(said, task_id=task_id):
            return earlier
        if standing.state != "input_required":
            raise errors.UnsupportedOperationError(
                f"The task is {standing.state}, and waits for no reply. To ask more, give only its contextId."
            )
        presses: Sequence[str] = ()
        if decision := read_decision(said.text):
            if not (meant := [each for each in standing.waiting if decision.proposal in (None, each.id)]):
                raise InputRefused("No such proposal waits in this task. Get the task to see which do.")
            presses = await self._press(task, decision.decision, meant)
        elif len(await asyncio.to_thread(self._store.messages_of, task)) >= MAX_MESSAGES:
            raise InputRefused(f"This task has had {MAX_MESSAGES} messages. Reply approve or cancel.")
        await asyncio.to_thread(self._store.add_message, Received(task_id, said, presses))
        return task_id

    @_in_protocol_terms
    async def cancel(self, task_id: str) -> str:
        task, standing = await self._standing(task_id)
        if standing.state in ENDED and standing.state != "canceled":
            raise errors.TaskNotCancelableError(f"The task is already {standing.state}.")
        for run in standing.runs:
            if run.is_open and run.question:
                await asyncio.to_thread(self._runs.withdraw, run.question)
                await self._caller.services.stops.stop(run.question)
        while standing.state in UNDER_WAY:  # it may yet propose a change
            await asyncio.sleep(POLL_SECONDS)
            task, standing = await self._standing(task_id)
        presses = await self._press(task, "cancel", standing.waiting)
        while await asyncio.to_thread(self._caller.is_waiting, presses):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        return task_id

    @_in_protocol_terms
    async def resume(self, task_id: str) -> str:
        """An ended task never changes, so a run that was cut short goes on as a new one."""
        resumption = self._store.id_for("resumption", task_id)
        if earlier := await asyncio.to_thread(
            self._store.message, *self._store.ids_for("resumption", task_id)
        ):
            return await self.resume(earlier.task)
        task, standing = await self._standing(task_id)
        if standing.state not in ENDED or standing.state == "completed":
            return task_id
        if not (question := await asyncio.to_thread(self._runs.cut_short, task, standing)):
            raise errors.UnsupportedOperationError("Nothing of this task is left to run. Ask anew.")
        # The graph goes on from its checkpoint when a question comes again with the same id and edition.
        caller, now = self._caller, self._caller.services.home.clock()
        again = replace(question, revision=resumption, continues=question.edition, sent_at=now)
        latest = await asyncio.to_thread(self._runs.last_asked, task.conversation)
        if latest not in (task.cause, again.key):  # the second, if a request like this one got halfway
            raise errors.UnsupportedOperationError(
                "Its context has moved on. Ask anew, or use /edit_message to drop what followed."
            )
        await asyncio.to_thread(caller.platform.board.add_question, caller.reader, again)
        await caller.platform.receive(again)
        return await self._keep(Said(resumption, again.text), task.conversation, again.id, again.key)

    @_in_protocol_terms
    async def edit(self, task_id: str, said: Said) -> str:
        task = await asyncio.to_thread(self._task, task_id)
        if earlier := await self._sent_before(said, context=task.conversation):
            return earlier
        revision = self._store.id_for("task", said.id)
        sent = await self._caller.ask(
            task.conversation, said.text, task.asked_id, edit=True, revision=revision
        )
        return await self._keep(said, task.conversation, task.asked_id, sent.causes[0])

    async def _keep(self, said: Said, conversation: str, asked_id: str, cause: str) -> str:
        now = self._caller.services.home.clock()
        task = Task(self._store.id_for("task", said.id), conversation, asked_id, cause, "submitted", now)
        await asyncio.to_thread(self._store.add, task, said)
        return task.id

    async def _sent_before(self, said: Said, *, context: str = "", task_id: str = "") -> str | None:
        if not (earlier := await asyncio.to_thread(self._store.message, said.id)):
            return None
        task = await asyncio.to_thread(self._task, earlier.task)
        if earlier.said != said or context not in ("", task.conversation) or task_id not in ("", task.id):
            raise InputRefused("That messageId was used for another message. Give each a new one.")
        return task.id

    async def _press(self, task: Task, action: str, proposals: Sequence[Proposal]) -> list[str]:
        return [
            (await self._caller.press(task.conversation, action, each.id)).causes[0] for each in proposals
        ]

    async def _standing(self, task_id: str) -> tuple[Task, Standing]:
        def read() -> tuple[Task, Standing]:
            task = self._task(task_id)
            standing = self._runs.standing(task, self._store.messages_of(task))
            return self._store.note(task, standing.state), standing

        return await asyncio.to_thread(read)

    def _task(self, task_id: str) -> Task:
        if task := self._store.get(task_id):
            return task
        raise errors.TaskNotFoundError("You have no task with that id.")

    def _snapshot(self, task: Task, *, with_outputs: bool = True) -> Snapshot:
        received = self._store.messages_of(task)
        standing = self._runs.standing(task, received)
        read_file = partial(self._caller.platform.board.file, self._caller.reader)
        return Snapshot(
            task.id,
            task.conversation,
            standing.state,
            self._store.note(task, standing.state).changed_at,
            replies.status(standing),
            tuple(replies.outputs(standing, read_file)) if with_outputs else (),
            tuple(each.said for each in received),
        )

    def _confirmed(self, read: Callable[[], _T]) -> _T:
        """It is read again if their Scope has grown, since the answer may be written in the wider one."""
        found, now = read(), self._caller.now()
        if now is None:
            raise errors.TaskNotFoundError("Your token has ended, or you can no longer see those records.")
        if now.reader == self._caller.reader:
            return found
        self._act_for(now)
        return self._confirmed(read)
