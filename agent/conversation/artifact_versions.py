"""A thread's artifacts. Each version is kept with the answer that showed it, and nowhere else.

So artifacts close with the thread's Scope and are erased with it, an edited question takes its versions
back, and a turn adds one version however many of its tools run, or run again.
"""

import secrets
from itertools import takewhile

from pydantic import TypeAdapter
from sqlalchemy import select

from agent.conversation.artifact import Artifact, Kind
from agent.conversation.events import Question
from agent.conversation.threads import Thread
from agent.core.rows import fetch
from agent.core.tables import exchanges

MAX_TITLE = 100

_SHOWN = TypeAdapter(list[Artifact])


def first_version(kind: Kind, title: str = "", content: str = "", format: str = "") -> Artifact:
    """Put it in `Answer.artifacts`: it is kept when the answer is."""
    return Artifact(f"obj_{secrets.token_hex(3)}", 1, kind, one_line(title), content, format)


def versions_before(question: Question, thread: Thread) -> list[Artifact]:
    """Every version shown before this question was first asked, oldest first."""
    shown = select(exchanges.c.question_id, exchanges.c.answer["artifacts"].label("artifacts"))
    rows = fetch(thread.engine, shown.filter_by(org=thread.org, thread=thread.id).order_by(exchanges.c.id))
    earlier = takewhile(lambda row: row.question_id != question.id, rows)
    return [artifact for row in earlier for artifact in _SHOWN.validate_python(row.artifacts or [])]


def latest_before(question: Question, thread: Thread) -> dict[str, Artifact]:
    """By id, with the one shown last at the end."""
    found: dict[str, Artifact] = {}
    for artifact in versions_before(question, thread):
        found.pop(artifact.id, None)
        found[artifact.id] = artifact
    return found


def one_line(title: str) -> str:
    return " ".join(title.split())[:MAX_TITLE]
