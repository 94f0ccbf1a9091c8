"""Python over query results, for what SQL does badly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.conversation.ability import Ability

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool


@dataclass(frozen=True)
class Scripts(Ability):
    seconds: float
    megabytes: int

    def tools(self) -> Sequence["BaseTool"]:
        from agent.abilities.scripts.sandbox import Sandbox
        from agent.abilities.scripts.tools import script_tool

        return [script_tool(Sandbox(self.seconds, self.megabytes))]
