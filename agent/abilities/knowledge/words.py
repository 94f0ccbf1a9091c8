"""The knowledge base's sentences, and a passage as a quotation."""

from agent.text.display import as_text
from agent.text.language import sentences_beside
from agent.text.terms import keywords

_MAX_ROWS = 12
sentences = sentences_beside(__file__)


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
