"""What abilities share of documents: a search, who may read what it finds, and how that is quoted."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from agent.conversation.events import Asker, Citation
from agent.text.display import as_text
from agent.text.terms import keywords

_MAX_ROWS = 12
_LONGEST_EXCERPT = 400
# Any playbook is full of these words, but a question with no others is about the CRM.
_OF_RECORDS = (
    "customer account deal opportunity pipeline order call team rep manager revenue sales quota win won lost "
    "list top open last next today week month quarter year "
    "客户 商机 订单 通话 团队 经理 销售 收入 列出 今天 本周 上周"
)


@dataclass(frozen=True)
class Found:
    hits: tuple[Citation, ...] = ()  # best first, and none that is not relevant
    notes: tuple[str, ...] = ()  # for the person, in their language: what the search lacked
    convincing: tuple[Citation, ...] = ()  # the hits that can stand as an answer, with no model to judge them


class KnowledgeSource(Protocol):
    def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
        """Blocks. Gives only what everyone who will read the answer may read."""


def may_read(asker: Asker, teams: Collection[str]) -> bool:
    """`teams` is empty for a space that is open to the organisation. A room reads only its own team's."""
    if not teams:
        return asker.person.active
    own = asker.directory.scope_of(asker.person)
    readable = teams if asker.private else [team for team in teams if team == asker.team]
    return any(own.owners is None or (own & asker.directory.team_scope(team)).owners for team in readable)


def is_about_records(question: str) -> bool:
    return set(keywords(question)) <= set(keywords(_OF_RECORDS))


def excerpt(passage: str) -> str:
    """As Markdown, on one line."""
    text = " ".join(passage.split())
    return as_text(text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "…")


def quoted(passage: str, query: str) -> str:
    """As Markdown, in which nothing that the document says is markup."""
    parts = []
    for paragraph in passage.split("\n\n"):
        lines = [line for line in paragraph.splitlines() if line.strip()]
        if len(lines) > 1 and all(line.startswith("| ") and line.endswith(" |") for line in lines):
            parts.append(_table(lines, query))
        else:
            parts.append("  \n".join(f"> {as_text(line)}" for line in lines))
    return "\n\n".join(parts)


def _table(lines: list[str], query: str) -> str:
    """Of a long one, the rows that come closest to the query."""
    asked = set(keywords(query))
    closest = sorted(range(1, len(lines)), key=lambda at: -len(asked.intersection(keywords(lines[at]))))
    rows = [list(map(as_text, lines[at][1:-1].split("|"))) for at in (0, *sorted(closest[:_MAX_ROWS]))]
    rows += [["…"]] if len(closest) > _MAX_ROWS else []
    width = max(map(len, rows))
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)
