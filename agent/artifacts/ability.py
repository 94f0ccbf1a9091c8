"""How artifacts join a turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.abilities import Ability, Asked, Background
from agent.artifacts.store import Artifacts

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_LISTED = 12


class Studio(Ability):
    def tools(self) -> Sequence["BaseTool"]:
        from agent.artifacts.tools import create, push_to_front, str_replace

        return create, str_replace, push_to_front

    def background(self, asked: Asked) -> Background:
        latest = list(Artifacts(asked.thread).latest(asked.question).values())[-_LISTED:]
        listed = [{"object_id": a.id, "kind": a.kind, "title": a.title, "version": a.version} for a in latest]
        return Background({"artifacts": listed})
