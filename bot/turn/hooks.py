"""The points at which a feature joins a turn, and the work that it does by the clock."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from adapters.chat.messages import Button, Click, Incoming
from agent.conversation.events import Answer
from agent.conversation.rewind import Rewound
from agent.core.scope import Scope
from agent.crm.people import Person
from bot.people.audience import Audience
from bot.turn.request import Request
from bot.turn.store import Turn

# Takes the request, the message, the person and the phrase's slots. It refuses by raising InputRefused.
Command = Callable[..., Awaitable[None]]
# Gives the question that the press stands for, if it is one. Anyone who works here may have pressed.
Press = Callable[[Request, Click, Person], Awaitable[Incoming | None]]
Job = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Edit:
    """An edited question, once what followed it has been taken back."""

    message: Incoming
    person: Person
    audience: Audience
    conversation: str
    rewound: Rewound


@dataclass(frozen=True)
class Hooks:
    commands: Mapping[str, Command] = field(default_factory=dict)  # by the name of its phrases
    buttons: Mapping[str, Press] = field(default_factory=dict)  # by action
    # For buttons under an answer, which only its asker may press, while their Scope still covers it.
    answer_buttons: Mapping[str, Callable[[Turn], Awaitable[None]]] = field(default_factory=dict)
    jobs: Sequence[Job] = ()  # every half minute, in one process

    # Sees a message first, and gives it back, perhaps changed, unless it has dealt with it.
    on_message: Callable[[Request, Incoming, Person], Awaitable[Incoming | None]] | None = None
    on_edit: Callable[[Request, Edit], Awaitable[None]] | None = None

    # These run in a thread, so they may block.
    opening: Callable[[Incoming, str, Scope], Answer | None] = lambda message, conversation, scope: None
    on_answer: Callable[[Turn, str], None] = lambda turn, conversation: None
    as_it_stands: Callable[[Turn], Turn] = lambda turn: turn  # for drawing an answer again

    under_answer: Callable[[Turn], Sequence[Button]] = lambda turn: ()
