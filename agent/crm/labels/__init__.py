"""What people call the CRM's tables, columns and codes, in each language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from agent.crm.database import Cell
from agent.text.language import Language, read_yaml

Format = Literal["money", "percent", "truth", "hidden"]  # percent is 0 to 100

_FOLDER = Path(__file__).parent
_IDENTIFIER = re.compile(r"[a-z][a-z0-9_]*")


@dataclass(frozen=True)
class Labels:
    """How to show the columns of one result, each by its name."""

    headings: dict[str, str] = field(default_factory=dict)
    formats: dict[str, Format] = field(default_factory=dict)

    def heading(self, column: str, language: Language) -> str:
        return self.headings.get(column) or column_heading(column, language)


def table_name(table: str, language: Language) -> str:
    """A company's own table keeps its name."""
    return str(_entries("tables").get(table, {}).get(language, table))


def column_heading(column: str, language: Language, table: str = "") -> str:
    known = _entries("columns")
    entry = known.get(f"{table}.{column}") or known.get(column) or column_headings().get(column)
    return str(entry[language]) if entry else in_words(column, language)


def in_words(name: str, language: Language) -> str:
    """`won_amount` is "Won amount" or 赢单金额. What is no programmer's name stays as it is."""
    if not _IDENTIFIER.fullmatch(name):
        return name
    words = name.split("_")
    chinese = [_entries("words").get(word) for word in words]
    if language == "zh" and all(chinese) and len(word := "".join(chinese)) > 1:  # 总 is no word alone
        return word
    return " ".join(words).strip().capitalize()


def summary_heading(summary: str, what: str, language: Language) -> str:
    """Of a sum, avg, min, max or count."""
    heading = str(_entries("summaries")[summary][language]).format(what=what)
    return heading.capitalize() if heading.isascii() else heading


def usual_format(column: str) -> Format | None:
    """In the saved questions."""
    found: Format | None = column_headings().get(column, {}).get("format")
    return found


def words_for(cells: Iterable[Cell], language: Language, format: Format | None = None) -> dict[Cell, str]:
    """For one column's codes, such as a status. Empty if the column holds anything else."""
    used = set(cells) - {None}
    if format == "truth" and used <= {0, 1}:
        return dict(enumerate(_entries("truth")[language]))
    codes: dict[Cell, Any] = next((each for each in _entries("codes") if used and used <= each.keys()), {})
    return {code: words.get(language, code) for code, words in codes.items()}


def _entries(section: str) -> Any:
    return read_yaml(_FOLDER / "labels.yml")[section]


def column_headings() -> Any:
    return read_yaml(_FOLDER / "columns.yml")
