"""One section of a report: a saved question's rows and totals, in words that can be handed on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from pydantic import BaseModel

from agent.abilities.writing import FOLDER, sentences
from agent.conversation.events import Listing
from agent.core.errors import QueryRefused
from agent.crm.database import Cell, Result
from agent.questions.caveats import not_checked, staleness
from agent.questions.computed_tables import KEPT_ROWS
from agent.questions.queries import Queries
from agent.questions.question import Question
from agent.questions.references import shortened
from agent.questions.words import Wording
from agent.text.display import as_text, paragraphs
from agent.text.language import read_yaml

MAX_ITEMS = 8
MAX_CELL = 160


class Section(BaseModel):
    name: str
    question: Question | str
    covers: Literal["period", "ahead"] | None = None
    line: tuple[str, ...]
    is_history: bool = False  # it is read from the deals' history, which may begin late


@dataclass(frozen=True)
class Written:
    text: str  # Markdown, with no heading
    sources: tuple[Listing, ...]
    caveats: tuple[str, ...] = ()


@cache
def all_sections() -> tuple[Section, ...]:
    return tuple(map(Section.model_validate, read_yaml(FOLDER / "sections.yml")))


def write_section(section: Section, queries: Queries, wording: Wording, gap: str = "") -> Written | None:
    """None if the CRM does not record it, which is not the same as there being none.

    `gap` says which of the period's records are missing.
    """
    question, say = queries.question, sentences(queries.asker.language)
    if not question.sql or queries.lacks_data():
        return None
    try:
        results = [queries.run(sql) for sql in (question.sql, question.totals) if sql]
    except QueryRefused:
        if queries.why_off() or (question.is_about_risk and not queries.assessment.on):
            return None
        raise
    rows = results[0].records()
    totals = {column: cell for each in results[1:] for row in each.records() for column, cell in row.items()}
    lead = wording.first_that_fits(say.entry(f"sections.{section.name}.lead"), totals)
    columns = [each for each in section.line if each != "rep" or not queries.subject.is_one_person]
    nothing = "" if gap else say("no_risk" if question.is_about_risk else "none")
    parts = [
        " ".join(filter(None, (lead, *map(as_text, wording.notes(totals))))) if rows else nothing,
        "\n".join(_item(row, columns, wording) for row in rows[:MAX_ITEMS]),
        say("first_items", count=MAX_ITEMS) if len(rows) > MAX_ITEMS else "",
        gap,
    ]
    caveats = []
    if question.is_about_risk:
        parts.insert(0, staleness(queries.assessment, wording))
        caveats.append(not_checked(queries.assessment, wording))
    sources = tuple(wording.listing(_kept(each), shown=False) for each in results)
    return Written(paragraphs(*parts), sources, tuple(filter(None, caveats)))


def _item(row: Mapping[str, Cell], columns: list[str], wording: Wording) -> str:
    cells = (wording.value(column, row[column]) for column in columns if row.get(column) not in (None, ""))
    return "- " + " · ".join(as_text(shortened(cell, MAX_CELL)) for cell in cells)


def _kept(result: Result) -> Result:
    return replace(result, rows=result.rows[:KEPT_ROWS], truncated=len(result.rows) > KEPT_ROWS)
