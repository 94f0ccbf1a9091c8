"""The protocol's methods. A request only watches a task, so its end changes nothing for the task."""

import asyncio
from collections.abc import AsyncGenerator, Collection
from datetime import UTC, datetime, timedelta
from typing import Any, NoReturn

from a2a.server.context import ServerCallContext
from a2a.server.request_handlers.request_handler import RequestHandler, validate_request_params
from a2a.types import a2a_pb2 as wire
from a2a.utils import errors
from a2a.utils import task as rules

from adapters.a2a import translation
from adapters.a2a.tasks import ENDED, UNDER_WAY, Search, Snapshot, State, Tasks
from adapters.a2a.translation import Event

POLL_SECONDS = 0.2
IDLE_POLL_SECONDS = 1  # while a person decides
PAGE_SIZE = 50

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


async def settled(tasks: Tasks, task_id: str) -> Snapshot:
    """Once it has ended, or needs a decision."""
    while (now := await tasks.get(task_id)).state in UNDER_WAY:  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)
    return now


async def events(
    tasks: Tasks,
    first: Snapshot,
    during: Collection[State] = UNDER_WAY,
    asked: wire.SendMessageConfiguration | None = None,
) -> AsyncGenerator[Event]:
    """The task, and then each change. The last event is always the status that it ended on."""
    yield rules.apply_history_length(translation.task(first), asked)
    if first.state not in during:
        yield translation.status_update(first)
    before = first
    while before.state in during:
        await asyncio.sleep(POLL_SECONDS if before.state in UNDER_WAY else IDLE_POLL_SECONDS)
        after = await tasks.get(first.id)
        for event in translation.changes(before, after):
            yield event
        before = after


class Handler(RequestHandler):
    """It finds the caller's Tasks in the context's `state["tasks"]`."""

    @validate_request_params
    async def on_message_send(self, params: wire.SendMessageRequest, context: ServerCallContext) -> wire.Task:
        tasks, asked = _tasks(context), params.configuration
        task_id = await _send(tasks, params)
        now = await (tasks.get(task_id) if asked.return_immediately else settled(tasks, task_id))
        return rules.apply_history_length(translation.task(now), asked)

    @validate_request_params
    async def on_message_send_stream(
        self, params: wire.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        tasks = _tasks(context)
        first = await tasks.get(await _send(tasks, params))
        async for event in events(tasks, first, asked=params.configuration):
            yield event

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: wire.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        tasks = _tasks(context)
        if (first := await tasks.get(params.id)).state in ENDED:
            raise errors.UnsupportedOperationError(f"The task is {first.state}. Get it instead.")
        async for event in events(tasks, first, (*UNDER_WAY, "input_required")):
            yield event

    @validate_request_params
    async def on_get_task(self, params: wire.GetTaskRequest, context: ServerCallContext) -> wire.Task:
        rules.validate_history_length(params)
        return rules.apply_history_length(translation.task(await _tasks(context).get(params.id)), params)

    @validate_request_params
    async def on_cancel_task(self, params: wire.CancelTaskRequest, context: ServerCallContext) -> wire.Task:
        tasks = _tasks(context)
        if (now := await settled(tasks, await tasks.cancel(params.id))).state != "canceled":
            raise errors.TaskNotCancelableError(f"It was too late: the task is {now.state}. Get it again.")
        return translation.task(now)

    @validate_request_params
    async def on_list_tasks(
        self, params: wire.ListTasksRequest, context: ServerCallContext
    ) -> wire.ListTasksResponse:
        rules.validate_history_length(params)
        search = _search(params)
        page = await _tasks(context).find(search)
        return wire.ListTasksResponse(
            tasks=[rules.apply_history_length(translation.task(each), params) for each in page.tasks],
            next_page_token=_page_token(page.tasks[-1]) if page.has_more else "",
            page_size=search.size,
            total_size=page.total,
        )

    async def on_get_extended_agent_card(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError("There is no card but the open one.")

    async def _no_push(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _no_push


def _tasks(context: ServerCallContext) -> Tasks:
    tasks: Tasks = context.state["tasks"]
    return tasks


async def _send(tasks: Tasks, params: wire.SendMessageRequest) -> str:
    rules.validate_history_length(params.configuration)
    if params.configuration.HasField("task_push_notification_config"):
        raise errors.PushNotificationNotSupportedError
    message, said = params.message, translation.said(params.message)
    if message.task_id:
        return await tasks.reply(said, message.context_id, message.task_id)
    return await tasks.ask(said, message.context_id)


def _search(params: wire.ListTasksRequest) -> Search:
    size = params.page_size if params.HasField("page_size") else PAGE_SIZE
    rules.validate_page_size(size)
    return Search(
        size,
        params.context_id,
        translation.state_name(params.status) if params.status else "",
        params.status_timestamp_after.ToDatetime(UTC) if params.HasField("status_timestamp_after") else None,
        _ended_on(params.page_token) if params.page_token else None,
        params.include_artifacts,
    )


def _page_token(last: Snapshot) -> str:
    return f"{(last.since - _EPOCH) // _MICROSECOND}-{last.id}"


def _ended_on(token: str) -> tuple[datetime, str]:
    moment, _, task_id = token.partition("-")
    if not (token.isascii() and moment.isdigit() and len(moment) <= 17 and task_id.isalnum()):
        raise errors.InvalidParamsError("That is no page token. Give the last page's nextPageToken.")
    return _EPOCH + int(moment) * _MICROSECOND, task_id
