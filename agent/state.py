"""What the loop keeps between questions, and what it is given for one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NotRequired

from langchain.agents import AgentState
from langchain.tools import ToolRuntime
from langchain_core.messages import AIMessage

from agent.crm.reader import Crm
from agent.events import Asker, Choice, Listing, Question
from agent.figures.evidence import Evidence
from agent.skills import Skill
from agent.threads import Thread


def _latest(_: str, new: str) -> str:
    return new


class LoopState(AgentState[None]):
    """Checkpointed. Rows stay out of it: messages hold a `sql_id` and a preview."""

    skill: NotRequired[Annotated[str, _latest]]


@dataclass
class TurnContext:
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

    listings: dict[str, Listing] = field(default_factory=dict)  # by sql_id
    choices: Sequence[Choice] = ()
    model_calls: int = 0
    tokens: int = 0
    out_of_budget: bool = False
    uncorrected: AIMessage | None = None  # the answer that was sent back over its figures


Runtime = ToolRuntime[TurnContext, LoopState]
