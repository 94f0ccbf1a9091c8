from dataclasses import replace
from threading import Lock

from langchain.tools import tool

from agent.artifacts.artifact import FORMATS, Artifact, Kind
from agent.artifacts.drafts import drafted
from agent.artifacts.store import Artifacts, one_line
from agent.artifacts.workbench import find, show
from agent.errors import InputRefused
from agent.prompts import as_data
from agent.state import Runtime, TurnContext

_EDITING = Lock()  # parallel tool calls run in threads, and two may edit one draft
_CORRECT = (
    "No result, source or word of the person's supports these figures. Correct or remove them, or query "
    "them and call push_to_front. Otherwise the person is warned of them."
)


@tool
def create(
    title: str,
    runtime: Runtime,
    kind: Kind = "document",
    content: str = "",
    format: str = "",
    object_id: str = "",
) -> str:
    """Make something that the person gets under your answer, so do not repeat it there.

    A document's `content` is Markdown, where {{sql_id}} becomes that result's table. `format` only if a
    file is asked for: docx, md or html. With `object_id`, rewrites that one as its next version.
    """
    turn = runtime.context
    if format and format not in FORMATS[kind]:
        raise InputRefused(f"A {kind}'s `format` is one of: {', '.join(FORMATS[kind])}.")
    with _EDITING:
        old = find(turn, object_id) if object_id else Artifacts(turn.thread).create(kind, title, "")
        new = replace(old, title=one_line(title), format=format or old.format)
        return _receipt(turn, drafted(turn, new, content))


@tool
def str_replace(object_id: str, old: str, new: str, runtime: Runtime) -> str:
    """Edit an artifact: `old` must occur exactly once. The person gets the edited version."""
    turn = runtime.context
    with _EDITING:
        artifact = find(turn, object_id)
        if (count := artifact.content.count(old) if old else 0) != 1:
            advice = "Add the words around it." if count else "Call view, and copy the text exactly."
            raise InputRefused(f"`old` must occur once, and occurs {count} times. {advice} Nothing changed.")
        return _receipt(turn, drafted(turn, artifact, artifact.content.replace(old, new)))


@tool
def push_to_front(object_id: str, runtime: Runtime) -> str:
    """Show an earlier artifact again."""
    turn = runtime.context
    with _EDITING:
        return _receipt(turn, find(turn, object_id))


def _receipt(turn: TurnContext, artifact: Artifact) -> str:
    artifact = show(turn, artifact)
    receipt = {"object_id": artifact.id, "version": artifact.version}
    if artifact.unverified:
        receipt |= {"unverified": artifact.unverified, "next": _CORRECT}
    return as_data(receipt)
