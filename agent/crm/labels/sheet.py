"""A result as people read it, wherever it is shown: in the chat, in a document, in a spreadsheet."""

from dataclasses import dataclass

from agent.crm.database import Cell, Result
from agent.crm.labels import Format, Labels, words_for
from agent.text.display import as_text, cell_text, money, number
from agent.text.language import Language


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    format: Format | None
    cells: tuple[Cell, ...]  # with codes in words, and figures still as numbers

    @property
    def is_numeric(self) -> bool:
        return not any(isinstance(cell, str) for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    columns: tuple[Column, ...]
    currency: str | None

    @classmethod
    def of(cls, result: Result, labels: Labels, language: Language, currency: str | None) -> "Sheet":
        columns = []
        for place, name in enumerate(result.columns):
            if (format := labels.formats.get(name)) != "hidden":
                cells = [row[place] for row in result.rows]
                words = words_for(cells, language, format)
                worded = tuple(words.get(cell, cell) for cell in cells)
                columns.append(Column(name, labels.heading(name, language), format, worded))
        return cls(tuple(columns), currency)

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(each.heading for each in self.columns)

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(each.cells for each in self.columns), strict=True))

    def texts(self, most: int | None = None) -> list[tuple[str, ...]]:
        columns = (
            [shown_as(each.format, each.name, cell, self.currency) for cell in each.cells[:most]]
            for each in self.columns
        )
        return list(zip(*columns, strict=True))

    def markdown(self, most: int | None = None) -> str:
        rules = ("--:" if each.is_numeric else "---" for each in self.columns)
        lines = (map(as_text, self.headings), rules, *(map(as_text, row) for row in self.texts(most)))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def shown_as(unit: str | None, column: str, value: Cell, currency: str | None) -> str:
    match unit, value:
        case "money", int() | float() as amount:
            return money(amount, currency)
        case "percent", int() | float() as share:
            return f"{number(round(share, 1))}%"
        case _:
            return cell_text(column, value)
