"""Python over query results, for what SQL does badly."""

from dataclasses import dataclass

from agent.conversation.ability import Ability, Tools


@dataclass(frozen=True)
class Scripts(Ability):
    seconds: float
    megabytes: int

    def tools(self) -> Tools:
        from agent.abilities.scripts.sandbox import Sandbox
        from agent.abilities.scripts.tools import script_tool

        return [script_tool(Sandbox(self.seconds, self.megabytes))]
