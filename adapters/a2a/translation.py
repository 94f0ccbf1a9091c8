"""Between plain values and the protocol's messages."""

import json
import math
import mimetypes
from collections.abc import Iterator
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from a2a.types import a2a_pb2 as wire
from a2a.utils.errors import ContentTypeNotSupportedError, InvalidParamsError
from google.protobuf.json_format import MessageToDict, ParseDict

from adapters.a2a.tasks import Content, Output, Said, Snapshot
from adapters.chat.messages import File

Event = wire.Task | wire.TaskStatusUpdateEvent | wire.TaskArtifactUpdateEvent

_STATE = "TASK_STATE_"
_LARGEST_EXACT = 2**53  # the protocol's numbers are doubles


def said(message: wire.Message) -> Said:
    if message.role != wire.ROLE_USER:
        raise InvalidParamsError("Only a message in the user's role can be sent.")
    if any(part.HasField("raw") or part.HasField("url") for part in message.parts):
        raise ContentTypeNotSupportedError("Files are not taken. Send text or data parts.")
    return Said(message.message_id, "\n\n".join(filter(None, map(text_of, message.parts))))


def text_of(part: wire.Part) -> str:
    """Data becomes JSON, and a file nothing."""
    return json.dumps(MessageToDict(part.data), ensure_ascii=False) if part.HasField("data") else part.text


def state_name(state: int) -> str:
    if state not in wire.TaskState.values():
        raise InvalidParamsError(f"{state} is no state of a task.")
    return str(wire.TaskState.Name(state)).removeprefix(_STATE).lower()


def task(snapshot: Snapshot) -> wire.Task:
    return wire.Task(
        id=snapshot.id,
        context_id=snapshot.context,
        status=_status(snapshot),
        artifacts=[_artifact(each, each.content) for each in snapshot.outputs],
        history=[
            _message(snapshot, each.id, wire.ROLE_USER, [wire.Part(text=each.text)])
            for each in snapshot.history
        ],
    )


def changes(before: Snapshot, after: Snapshot) -> Iterator[Event]:
    """Text that has only grown is sent as its new end. Any other change replaces its artifact."""
    known = {each.id: each for each in before.outputs}
    for output in after.outputs:
        if (old := known.get(output.id)) == output:
            continue
        was, now = old and old.content, output.content
        added = (
            now[len(was) :] if isinstance(was, str) and isinstance(now, str) and now.startswith(was) else ""
        )
        yield wire.TaskArtifactUpdateEvent(
            task_id=after.id,
            context_id=after.context,
            artifact=_artifact(output, now if output.whole else added or now),
            append=bool(added) and not output.whole,
            last_chunk=output.whole,
        )
    if (before.state, before.status) != (after.state, after.status):
        yield status_update(after)


def status_update(snapshot: Snapshot) -> wire.TaskStatusUpdateEvent:
    return wire.TaskStatusUpdateEvent(
        task_id=snapshot.id, context_id=snapshot.context, status=_status(snapshot)
    )


def _status(snapshot: Snapshot) -> wire.TaskStatus:
    name = uuid5(NAMESPACE_OID, ascii((snapshot.id, snapshot.state, snapshot.status))).hex
    parts = list(map(_part, snapshot.status))
    status = wire.TaskStatus(
        state=_STATE + snapshot.state.upper(),
        message=_message(snapshot, name, wire.ROLE_AGENT, parts) if parts else None,
    )
    status.timestamp.FromDatetime(snapshot.since)
    return status


def _message(snapshot: Snapshot, name: str, role: wire.Role, parts: list[wire.Part]) -> wire.Message:
    return wire.Message(
        message_id=name, task_id=snapshot.id, context_id=snapshot.context, role=role, parts=parts
    )


def _artifact(output: Output, content: Content) -> wire.Artifact:
    return wire.Artifact(artifact_id=output.id, name=output.name, parts=[_part(content)])


def _part(content: Content) -> wire.Part:
    match content:
        case str():
            return wire.Part(text=content, media_type="text/markdown")
        case File():
            kind = mimetypes.guess_type(content.name)[0] or "application/octet-stream"
            return wire.Part(raw=content.content, filename=content.name, media_type=kind)
    part = wire.Part(media_type="application/json")
    ParseDict(_exact(content), part.data)
    return part


def _exact(value: Any) -> Any:
    """A number that a double or JSON cannot hold goes as text."""
    match value:
        case dict():
            return {name: _exact(each) for name, each in value.items()}
        case list() | tuple():
            return list(map(_exact, value))
        case int() if abs(value) > _LARGEST_EXACT:
            return str(value)
        case float() if not math.isfinite(value):
            return str(value)
    return value
