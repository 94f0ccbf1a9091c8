"""The sentences that go with artifacts, and how their cells are written."""

from pathlib import Path

from agent.crm.database import Cell
from agent.formatting import cell_text, money, number
from agent.language import Language, Sentences


def sentences(language: Language) -> Sentences:
    return Sentences(Path(__file__).parent, language)


def shown_as(unit: str | None, column: str, value: Cell, currency: str | None) -> str:
    match unit, value:
        case "money", int() | float() as amount:
            return money(amount, currency)
        case "percent", int() | float() as share:
            return f"{number(round(share, 1))}%"
        case _:
            return cell_text(column, value)
