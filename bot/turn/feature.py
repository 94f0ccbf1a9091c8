"""What a feature may bring. The core knows features only as these records."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date

from adapters.chat.platform import Platform
from adapters.chat.rates import RateBudget
from agent.assistant import Assistant
from agent.conversation.ability import Ability
from agent.conversation.documents import KnowledgeSource
from agent.crm.people import Person
from agent.intents.matcher import Matcher
from agent.questions import SavedQuestions
from bot.home import Home
from bot.inbox.store import Inbox
from bot.people.audience import Audiences
from bot.people.conversations import Conversations
from bot.settings import Settings
from bot.settings.findings import Finding
from bot.settings.sections import Section
from bot.turn.chats import Chats
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter
from bot.turn.replies import Cards
from bot.turn.stops import Stops
from bot.turn.store import Turns


@dataclass(frozen=True)
class Supplies:
    """What abilities are made from."""

    home: Home
    saved: SavedQuestions
    documents: KnowledgeSource
    stack: AsyncExitStack  # closes with the assistant


@dataclass(frozen=True, eq=False)
class Services:
    """One organisation's running parts, for a feature to pick from when it makes its hooks and routes."""

    home: Home
    assistant: Assistant
    chats: Chats
    audiences: Audiences
    conversations: Conversations
    inbox: Inbox
    stops: Stops
    turns: Turns
    presenter: Presenter
    commands: Matcher  # the phrases of every command
    day: date | None = None  # fixes "today"

    def today(self) -> date:
        return self.home.today(self.day)


@dataclass(frozen=True)
class ChatService:
    """A chat platform that a company may connect."""

    name: str
    roster_headers: str  # what a roster may call the column of its account ids, as a pattern
    connect: Callable[[Settings, RateBudget], Platform | None]  # None if it is not configured


async def _nothing(_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Feature:
    """Each part is optional. A feature's folder has it as `FEATURE` in `feature.py`."""

    settings: type[Section] | None = None
    secrets: Callable[[Settings], Iterable[str]] = lambda _: ()  # from its own files, to keep out of the log
    files: Sequence[str] = ()  # its configuration in the home. A restore leaves one that has changed since
    # Removes what it holds of a person outside the state database. Gives what the admin must still do.
    erase: Callable[[Home, Person], str | None] = lambda home, person: None
    check: Callable[[Home], Awaitable[Sequence[Finding]]] = _nothing  # for `doctor`
    abilities: Callable[[Supplies], Awaitable[Sequence[Ability]]] = _nothing
    cards: Cards = lambda answer, language: ()  # what it adds to an answer, wherever that is shown
    hooks: Callable[[Services], Hooks] = lambda _: Hooks()
    routes: str | None = None  # "module:function", given the web app and each organisation's Services
    platform: ChatService | None = None
