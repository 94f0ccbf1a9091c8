"""What the scheduler needs of whoever knows the people and the platforms."""

from typing import Protocol

from adapters.chat.messages import Place
from agent.core.scope import Scope
from agent.crm.reader import Organisation
from scheduler.briefings.composer import Edition
from scheduler.delivery.runs import Run
from scheduler.subscriptions.store import Subscription, Trouble


class Undeliverable(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble: Trouble = trouble


class Deliverer(Protocol):
    def reaches(self, subscription: Subscription) -> bool:
        """Whether this process is connected to its platform."""

    async def scope_for(self, subscription: Subscription) -> Scope:
        """What may be shown there as things stand now. Raises Undeliverable if nothing may."""

    async def deliver(self, subscription: Subscription, run: Run, edition: Edition) -> Place:
        """Post it, at most once for a run however often this is called. Gives the thread under it."""

    async def report(self, subscription: Subscription, trouble: Trouble, occasion: str) -> None:
        """Tell the subscriber, at most once for an occasion."""

    async def report_stale(self, organisation: Organisation, days: int) -> None:
        """Tell the admins, at most once for an import."""
