"""The artifacts as one turn of the model sees them: the thread's, under what this turn has changed."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock
from weakref import WeakValueDictionary

from agent.conversation.artifact import Artifact
from agent.conversation.artifact_versions import latest_before, versions_before
from agent.conversation.events import Listing
from agent.core.errors import InputRefused
from agent.loop.prompts import nudge
from agent.loop.state import Runtime, TurnContext

MAX_SHOWN = 6  # by one answer

_LOCKS: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()
_HANDING_OUT = Lock()


def editing(turn: TurnContext) -> Lock:
    """Parallel tool calls run in threads, and two may edit one draft."""
    with _HANDING_OUT:
        return _LOCKS.setdefault(turn.thread.id, Lock())


def find(turn: TurnContext, object_id: str, version: int = 0) -> Artifact:
    """The latest version, unless one is named."""
    known = [*versions_before(turn.question, turn.thread), *turn.artifacts.values()]
    versions = [each for each in known if each.id == object_id]
    if not versions:
        ids = ", ".join(dict.fromkeys(each.id for each in known)) or "none"
        raise InputRefused(f"This conversation has no {object_id}. Its artifacts: {ids}.")
    if wanted := [each for each in versions if version in (0, each.version)]:
        return wanted[-1]
    raise InputRefused(f"{object_id} has versions 1 to {versions[-1].version}.")


def show(turn: TurnContext, artifact: Artifact) -> Artifact:
    """Puts it under the answer, with its queries among the sources. A change makes it the next version."""
    if artifact.id not in turn.artifacts and len(turn.artifacts) >= MAX_SHOWN:
        raise InputRefused(f"One answer shows {MAX_SHOWN} artifacts at most. Offer the rest for next time.")
    if last := latest_before(turn.question, turn.thread).get(artifact.id):
        changed = _substance(artifact) != _substance(last)
        artifact = replace(artifact, version=last.version + changed)
    turn.artifacts[artifact.id] = artifact
    for result in artifact.sources.values():
        if all(listing.result.sql != result.sql for listing in list(turn.listings.values())):
            turn.listings[f"{artifact.id}.{len(turn.listings)}"] = Listing(result, shown=False)
    return artifact


def give_way(runtime: Runtime, new: Artifact) -> list[str]:
    """Drops from this answer the earlier tries at the same thing, and gives their titles.

    What is made in the same step is no earlier try: the model has not seen it yet.
    """
    turn, results = runtime.context, "".join(each.text for each in runtime.state["messages"])
    kept_before = latest_before(turn.question, turn.thread)
    tries = [
        each
        for each in turn.artifacts.values()
        if each.id not in (new.id, *kept_before) and each.id in results and _replaces(new, each)
    ]
    return [turn.artifacts.pop(each.id).title for each in tries]


def delivered(turn: TurnContext) -> dict[str, str]:
    """The titles of all that the person will get, by id."""
    return {each.id: each.title for each in turn.artifacts.values()}


def receipt(turn: TurnContext, artifact: Artifact, replaced: Sequence[str] = ()) -> dict[str, object]:
    told: dict[str, object] = {"object_id": artifact.id, "version": artifact.version}
    if replaced:
        told |= {"replaced": replaced, "if_both_are_wanted": nudge("replaced")}
    if len(turn.artifacts) > 1:
        told |= {"delivered": delivered(turn), "if_any_is_not_wanted": nudge("delivered")}
    return told


def _replaces(new: Artifact, old: Artifact) -> bool:
    if new.kind != old.kind:
        return False
    if new.kind == "document":
        return old.stands_in_for is not None and new.stands_in_for in (None, old.stands_in_for)
    return new.kind == "dashboard" or (new.rows.sql, new.format) == (old.rows.sql, old.format)


def _substance(artifact: Artifact) -> object:
    return artifact.title, artifact.content, artifact.kind == "document" or artifact.sources
