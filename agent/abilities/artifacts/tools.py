import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from langchain.tools import tool
from pydantic import BeforeValidator

from agent.abilities.artifacts.content import remade
from agent.conversation.artifact import FORMATS, Artifact, Kind
from agent.conversation.artifact_versions import first_version, one_line
from agent.core.errors import InputRefused
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.loop.turn_artifacts import editing, find, give_way, receipt, show

_CORRECT = (
    "No result, source or word of the person's supports these figures. Correct or remove them, or query "
    "them and call push_to_front. Otherwise the person is warned of them."
)

# Models often send a spec as JSON, and not as a string of it.
Content = Annotated[
    str,
    BeforeValidator(lambda given: given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)),
]


@tool
def create(
    title: str,
    runtime: Runtime,
    kind: Kind = "document",
    content: Content = "",
    sql_id: str = "",
    format: str = "",
    object_id: str = "",
    keep_earlier: bool = False,
) -> str:
    """Make something that the person gets under your answer, so do not repeat it there. Never text for a
    customer or the public: write_to_customer makes that.

    A document's `content` is Markdown, in which {{sql_id}} becomes that result's table. A table or a chart
    takes its rows from `sql_id`. Give `format` only when a file is asked for: docx, md or html for a
    document, xlsx or csv for a table. With `object_id`, rewrites that artifact as its next version.
    It replaces this answer's standard report, or its chart of the same rows, unless `keep_earlier` is set.
    """
    turn, title = runtime.context, one_line(title)
    if not title:
        raise InputRefused("Give it a `title`.")
    with editing(turn):
        # A second try at the same thing takes the place of the first.
        drafts = (each for each in turn.artifacts.values() if not each.letter)
        tried = next((each for each in drafts if (each.kind, each.title) == (kind, title)), None)
        old = find(turn, object_id) if object_id else tried or first_version(kind)
        new = remade(turn, _as(format, old), title, content, sql_id)
        return _receipt(turn, new, () if keep_earlier or object_id else give_way(runtime, new))


@tool
def str_replace(object_id: str, old: str, new: str, runtime: Runtime) -> str:
    """Edit an artifact's content, in which `old` must occur once. The person gets the edited version."""
    turn = runtime.context
    with editing(turn):
        artifact = find(turn, object_id)
        first, last = artifact.content.find(old), artifact.content.rfind(old)
        if not old or first < 0:
            raise InputRefused("`old` does not occur. Call view, and copy it exactly. Nothing was changed.")
        if first != last:
            count = max(artifact.content.count(old), 2)
            raise InputRefused(f"`old` occurs {count} times. Add the words around it. Nothing was changed.")
        return _receipt(turn, remade(turn, artifact, artifact.title, artifact.content.replace(old, new)))


@tool
def push_to_front(object_id: str, runtime: Runtime, version: int = 0, format: str = "") -> str:
    """Show an artifact again: as a file of another `format`, or going back to an earlier `version`."""
    turn = runtime.context
    with editing(turn):
        artifact = replace(_as(format, find(turn, object_id, version)), stands_in_for=None)
        if artifact.unverified and not artifact.letter:  # a query may have borne them out since
            artifact = remade(turn, artifact, artifact.title, artifact.content)
        return _receipt(turn, artifact)


def _as(format: str, artifact: Artifact) -> Artifact:
    if format and format not in FORMATS[artifact.kind]:
        raise InputRefused(f"A {artifact.kind}'s `format` is one of: {', '.join(FORMATS[artifact.kind])}.")
    return replace(artifact, format=format or artifact.format)


def _receipt(turn: TurnContext, artifact: Artifact, replaced: Sequence[str] = ()) -> str:
    told = receipt(turn, show(turn, artifact), replaced)
    return as_data(
        told | ({"unverified": artifact.unverified, "next": _CORRECT} if artifact.unverified else {})
    )
