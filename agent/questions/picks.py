"""Reads "the second one", and finds the record that a table's row stands for."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from agent.conversation.events import Answer
from agent.crm.database import Result
from agent.intents.matcher import Matcher
from agent.intents.tokens import joined, words_of
from agent.questions.request import Slot
from agent.text.numerals import value_of

MAX_ROWS = 100

_PICKS = Matcher(Path(__file__).parent, section="picks", questions=True)
_CODE = re.compile(r"(?i)\b(?!no)[a-z]{2}-?\d")  # SO-2 is an order, not "so, 2"
# The names under which we, or the model, give a record's id and its name.
_COLUMNS: dict[Slot, tuple[str, str, str]] = {
    "opportunity": (
        "opportunities",
        "(opportunity|deal|opp|商机)_?(id|编号)",
        "(opportunity|deal|opp|商机)_?(name|名称?)?",
    ),
    "customer": (
        "customers",
        "(customer|account|客户)_?(id|编号)",
        "(customer|account|client|company|客户)_?(name|名称?)?",
    ),
    "person": ("people", "(owner|rep|person)_id", "(rep|owner|销售|负责人)_?(name)?"),
}

Row = list[list[str]]  # what a row stands for, likeliest first: slot, "id" or "name", value


@dataclass(frozen=True)
class Pick:
    place: int  # from 1; -1 is the last
    noun: Slot | None
    is_bare: bool  # "2" answers "which one?", and nothing else
    asks: Literal["why", "why at risk", "open"] | None  # None for "and the third?"

    def index_in(self, size: int) -> int | None:
        index = size - 1 if self.place == -1 else self.place - 1
        return index if 0 <= index < size else None


def pick_in(text: str) -> Pick | None:
    if _CODE.search(text) or not (found := _PICKS.match(joined(words_of(text)))):
        return None
    said = found.slots
    numeral = said.get("place") or said["number"]
    place = -1 if numeral in ("last", "最后一") else value_of(numeral)
    noun = next((slot for slot in _COLUMNS if slot in said), None)
    if found.name == "why":
        return Pick(place, noun, False, "why at risk" if "risk" in said else "why")
    is_bare = said.keys().isdisjoint(("place", "marked", "opens"))
    return Pick(place, noun, is_bare, "open" if said.keys() & {"opens", "shows"} else None)


def picks_a_choice(pick: Pick, answer: Answer) -> bool:
    """Where other readings are offered under a table, "2" is one of them and "the second one" is a row."""
    return bool(answer.choices) and (pick.is_bare or not any(each.shown for each in answer.listings))


def rows_of(answer: Answer) -> list[Row]:
    """Of the last table in the answer, or else of the table that the answer was opened from."""
    for listing in reversed(answer.listings):
        if listing.shown and listing.result.rows:
            columns = _record_columns(listing.result)
            return [
                [[slot, key, str(row[at])] for slot, key, at in columns if row[at] is not None]
                for row in listing.result.rows[:MAX_ROWS]
                if columns
            ]
    return list(answer.follow_up.get("rows", []))


def _record_columns(result: Result) -> list[tuple[Slot, str, int]]:
    names = [column.lower().replace(" ", "_") for column in result.columns]
    found: list[tuple[Slot, str, int]] = []
    for slot, (table, *patterns) in _COLUMNS.items():
        for key, pattern in zip(("id", "name"), patterns, strict=True):
            # A bare "name" could be of any table that was read, so it is looked for in each.
            bare = key if table in result.tables and (key == "name" or len(result.tables) == 1) else None
            found += [
                (slot, key, at)
                for at, name in enumerate(names)
                if name == bare or re.fullmatch(pattern, name)
            ]
    return found or ([("stage", "name", 0)] if names[0] == "stage" else [])
