"""Where the outbox sends approved changes: the company's webhook, or its CRM through a connector."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from agent.conversation.proposal import Change, Kind, Proposal, Receipt, Result, Target
from agent.core.errors import InputRefused
from agent.crm.people import Directory, Person

Event = Literal["apply", "undo"]
# The outbox reads `by`, and of each of the `changes` its `table`, `record` and `links`. Where a call is one
# record, it also reads its `position`, and whether an `attempt` may have reached the CRM.
Body = dict[str, Any]
Obstacle = Literal["no_table", "no_field", "computed", "no_choice"]

_OBSTACLES: dict[Obstacle, str] = {
    "no_table": "The company's CRM has no place for {column}.",
    "no_field": "The company's CRM has no field for {column}.",
    "computed": "The company's CRM works {column} out itself, or does not let it be changed.",
    "no_choice": "The company's CRM does not offer that value for {column}.",
}


class Unwritable(InputRefused):
    def __init__(self, column: str, why: Obstacle) -> None:
        super().__init__(_OBSTACLES[why].format(column=column))
        self.column, self.why = column, why


class Overtaken(Exception):
    """Another process has taken the call over."""


@dataclass(frozen=True)
class Call:
    """One attempt at one row of the outbox."""

    proposal_id: str
    event: Event
    body: Body
    attempts: int  # before this one
    keep: Callable[[Body], None]  # commits the body for later attempts, or raises Overtaken


@dataclass(frozen=True)
class Sent:
    receipt: Receipt
    detail: str | None = None  # is kept for good, so it has nobody's words
    result: Result | None = None  # where a call is one record
    is_outage: bool = False  # the next call would probably fare no better


Post = Callable[[Call], Sent]


class Destination(ABC):
    name: ClassVar[str]
    targets: ClassVar[tuple[Target, ...]]
    pauses: ClassVar[Sequence[float]]  # minutes after each attempt. The last one repeats

    @abstractmethod
    def bodies(
        self, proposal: Proposal, event: Event, person: Person, directory: Directory, waiting: Sequence[Body]
    ) -> list[Body]:
        """One for each call, in the order in which they go. `waiting` are the calls ahead of them."""

    @abstractmethod
    def opened(self, seconds: float) -> AbstractContextManager[Post | None]:
        """None if another process is sending there for longer than that."""

    def fit(self, change: Change) -> Change:
        """As it would be written, or raises Unwritable. It makes no request."""
        return change

    def can_write(self, kind: Kind, column: str) -> bool:
        return True

    def account(self) -> str:
        """Tells the account that it leads to now from any other."""
        return ""
