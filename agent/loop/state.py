"""What the loop keeps between questions, and what it is given for one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Annotated, Any, NotRequired

from langchain.agents import AgentState
from langchain.tools import ToolRuntime
from langchain_core.messages import AIMessage
from pydantic_core import CoreSchema, core_schema

from agent.conversation.artifact import Artifact
from agent.conversation.events import Asker, Choice, Citation, Listing, Progress, Question, Report
from agent.conversation.prompt_overrides import PromptOverrides
from agent.conversation.proposal import Proposal
from agent.conversation.threads import Exchange, Thread
from agent.crm.database import Result
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.loop.figures.evidence import Evidence
from agent.skills import FIRST_SKILL, Skill

_NUMBERING = Lock()  # parallel tool calls run in threads


def _latest(_: str, new: str) -> str:
    return new


def _furthest(old: dict[str, Any] | None, new: dict[str, Any] | None) -> dict[str, Any] | None:
    """Parallel tool calls report in the order of asking, and not of finishing."""
    behind = old and new and old["attempt"] == new["attempt"] and len(old["steps"]) > len(new["steps"])
    return old if behind else new


class LoopState(AgentState[None]):
    """Checkpointed. Rows stay out of the messages, which hold a `sql_id` and a preview."""

    skill: NotRequired[Annotated[str, _latest]]
    progress: NotRequired[Annotated[dict[str, Any] | None, _furthest]]  # only while a turn is unfinished


def skill_in(state: Mapping[str, Any]) -> str:
    return str(state.get("skill") or FIRST_SKILL)


@dataclass(kw_only=True)
class Gathered:
    """What the tools have put by for the answer."""

    listings: dict[str, Listing] = field(default_factory=dict)  # by sql_id
    choices: Sequence[Choice] = ()
    citations: list[Citation] = field(default_factory=list)
    artifacts: dict[str, Artifact] = field(default_factory=dict)  # to be shown, by id
    proposals: list[Proposal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # caveats for the person, in plain text


@dataclass
class TurnContext(Gathered):
    """Reaches every tool and middleware, and never the model: this is how the Scope travels."""

    question: Question
    asker: Asker
    thread: Thread
    crm: Crm
    skills: Mapping[str, Skill]
    currency: str | None
    fiscal_year_starts: int
    tables: Sequence[str]  # those that the prompt describes
    examples: Sequence[tuple[str, str]]
    evidence: Evidence
    earlier: Sequence[Exchange] = ()
    background: Mapping[str, object] = field(default_factory=dict)
    overrides: PromptOverrides = field(default_factory=PromptOverrides)
    out_of_budget: bool = False
    uncorrected: AIMessage | None = None  # the answer that was sent back over its figures
    written: str = ""  # the latest draft that the person has seen
    report: Report = lambda _: None

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        """Opaque among a tool's arguments: describing all that it holds would take 60 ms a tool."""
        left_out = core_schema.plain_serializer_function_ser_schema(lambda _: None)
        return core_schema.is_instance_schema(cls, serialization=left_out)

    @property
    def model_calls(self) -> int:
        return sum(step.kind == "model" for step in self.question.steps)

    @property
    def citable(self) -> list[Citation]:
        """The sources that were read in this thread, oldest first."""
        return [*(each for exchange in self.earlier for each in exchange.answer.citations), *self.citations]

    def tell(self, step: str, text: str = "") -> None:
        """Shows the person the step under way. Call it on the event loop, not from a tool's thread."""
        steps = self.overrides.steps(self.asker.language)
        self.written = text.strip() or self.written
        self.report(Progress(steps.get(step, steps["working"]), text))

    def lookup(self) -> Lookup:
        return Lookup(self.crm, self.asker.scope, self.asker.today)

    @contextmanager
    def audited_lookup(self) -> Iterator[Lookup]:
        lookup = self.lookup()
        try:
            yield lookup
        finally:
            self.audit(*lookup.results)

    def audit(self, *results: Result) -> None:
        self.question.audit(*results)

    def cite(self, citation: Citation) -> int:
        """Lets the answer draw on this source and its figures. The model cites it as [that number]."""
        self.thread.has_read([citation.document])
        with _NUMBERING:
            ref = max((each.ref for each in self.citable), default=0) + 1
            self.citations.append(replace(citation, ref=ref))
            self.evidence.add_citation(self.citations[-1])
        return ref


Runtime = ToolRuntime[TurnContext, LoopState]
