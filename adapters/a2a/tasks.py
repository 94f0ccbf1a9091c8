"""A task in plain values, and what the protocol needs of whoever keeps tasks."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol

from adapters.chat.messages import File

State = Literal["submitted", "working", "input_required", "completed", "failed", "canceled", "rejected"]
Content = str | dict[str, Any] | File  # Markdown, JSON values, or a file

UNDER_WAY: tuple[State, ...] = ("submitted", "working")
ENDED: tuple[State, ...] = ("completed", "failed", "canceled", "rejected")


@dataclass(frozen=True)
class Said:
    """A message from the client."""

    id: str
    text: str


@dataclass(frozen=True)
class Output:
    """What the protocol calls an artifact."""

    id: str
    name: str
    content: Content
    whole: bool = True  # False while its text is growing


@dataclass(frozen=True)
class Snapshot:
    id: str
    context: str
    state: State
    since: datetime
    status: tuple[Content, ...] = ()  # the step under way, what is wanted, or how it ended
    outputs: tuple[Output, ...] = ()
    history: tuple[Said, ...] = ()


@dataclass(frozen=True)
class Search:
    size: int
    context: str = ""
    state: str = ""
    since: datetime | None = None
    before: tuple[datetime, str] | None = None  # the `since` and `id` that the last page ended on
    with_outputs: bool = False


@dataclass(frozen=True)
class Page:
    tasks: list[Snapshot]  # the latest to have changed first
    total: int
    has_more: bool


class Tasks(Protocol):
    """One caller's. A method refuses with one of the SDK's errors, and one that acts gives a task's id."""

    async def get(self, task_id: str) -> Snapshot: ...

    async def find(self, search: Search) -> Page: ...

    async def ask(self, said: Said, context: str) -> str: ...

    async def reply(self, said: Said, context: str, task_id: str) -> str: ...

    async def cancel(self, task_id: str) -> str: ...

    async def resume(self, task_id: str) -> str: ...

    async def edit(self, task_id: str, said: Said) -> str: ...
