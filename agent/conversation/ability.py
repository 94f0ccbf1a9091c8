"""What the assistant can do beyond querying the CRM. Each ability joins a turn at the points it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from agent.conversation.events import Answer, Asker, Question
from agent.conversation.prompt_overrides import PromptOverrides
from agent.conversation.threads import Exchange, RecordIds, Thread

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

Tools = Sequence["BaseTool"]


@dataclass(frozen=True)
class Asked:
    """A question in its setting."""

    question: Question
    asker: Asker
    thread: Thread
    earlier: Sequence[Exchange] = ()

    @property
    def previous(self) -> Answer | None:
        return self.earlier[-1].answer if self.earlier else None


@dataclass(frozen=True)
class Background:
    """What the model should know before it starts."""

    facts: Mapping[str, object] = field(default_factory=dict)  # JSON values, by the tag to put them in
    notes: tuple[str, ...] = ()  # for the person: what could not be fetched


@dataclass(frozen=True)
class Call:
    """One that the model made of a tool."""

    tool: str
    arguments: Mapping[str, Any]
    round: int  # the calls of one round were made without sight of each other's results
    failed: bool


class Ability:
    """Every method may block: they run in a thread. `answer` and `finish` run on every turn."""

    def tools(self) -> Tools:
        """Called only when there is a model, so LangChain is imported here and no sooner.

        A skill offers the tools that it lists, and those whose `metadata["skills"]` lists it.
        """
        return ()

    def answer(self, asked: Asked) -> Answer | None:
        """For a request that it fully understands, and so needs no model for."""
        return None

    def answer_unaided(self, asked: Asked) -> Answer | None:
        """The best that it can do for a question that wanted a model, when there is none or it is down."""
        return None

    def background(self, asked: Asked) -> Background:
        return Background()

    def review(self, asked: Asked, answer: Answer, calls: Sequence[Call]) -> Answer:
        """The model's answer, beside all that it tried on the way."""
        return answer

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        """The last word on an answer, whoever gave it."""
        return answer

    def withholds(self, read: RecordIds, asker: Asker) -> bool:
        """Whether any of these, which the asker has read from, has since been removed or closed to them."""
        return False

    def overrides(self) -> PromptOverrides | None:
        """Texts to use in place of the packaged ones. This one method must not block."""
        return None


def overrides_by(abilities: Sequence[Ability]) -> PromptOverrides:
    return next(filter(None, (each.overrides() for each in abilities)), PromptOverrides())
