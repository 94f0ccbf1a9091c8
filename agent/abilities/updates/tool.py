"""`propose_update`."""

from collections.abc import Sequence
from typing import Annotated

from langchain.tools import tool
from langchain_core.tools import BaseTool
from pydantic import Field

from agent.abilities.updates.ability import Updates
from agent.abilities.updates.operations import MAX_OPERATIONS, TAKES, Operation
from agent.conversation.ability import Asked
from agent.loop.state import Runtime

_DESCRIPTION = "\n".join(
    [
        "Show the person one card of CRM changes. Nothing is written unless they approve it.",
        *(
            f"{op}: {needed}".strip() + (f" [{optional}]" if optional else "")
            for op, (needed, optional) in TAKES.items()
        ),
        "`left_out`: each thing asked for that is not in `operations`, and why, in their language.",
        "`then`: what they asked you to do after that, if anything.",
    ]
)


def proposing_tool(updates: Updates) -> BaseTool:
    @tool(description=_DESCRIPTION)
    def propose_update(
        operations: Annotated[list[Operation], Field(min_length=1, max_length=MAX_OPERATIONS)],
        runtime: Runtime,
        left_out: Sequence[str] = (),
        then: Annotated[str, Field(max_length=500)] = "",
    ) -> str:
        turn = runtime.context
        asked = Asked(turn.question, turn.asker, turn.thread)
        proposal = updates.propose(asked, operations, _line(then), list(filter(None, map(_line, left_out))))
        if all(each.id != proposal.id for each in turn.proposals):
            turn.proposals.append(proposal)
        turn.evidence.dictated = True
        return "The card is shown. <proposed_updates> will say what became of it."

    return propose_update


def _line(text: str) -> str:
    return " ".join(text.split())
