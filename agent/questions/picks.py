"""Reads "the second one", and finds the record that a table's row stands for."""

import re
from dataclasses import dataclass
from typing import Literal

from agent.conversation.events import Answer
from agent.crm.database import Result
from agent.intents.tokens import joined, words_of
from agent.questions.request import Slot
from agent.text.numerals import NUMBER, ORDINAL, value_of

MAX_ROWS = 100

_NOUNS: dict[str, Slot] = {
    **dict.fromkeys(("customer", "account", "client", "company", "客户", "家"), "customer"),
    **dict.fromkeys(("deal", "opportunity", "商机", "单", "单子", "机会"), "opportunity"),
    **dict.fromkeys(("rep", "person", "销售"), "person"),
}
_NOUN = f"(?P<noun>{'|'.join(_NOUNS)})"
_PLACE = (
    rf"(?:(?:the )?(?P<place>{ORDINAL}|last)|(?P<marked>number |no |# |option |row )?(?P<number>{NUMBER}))"
    rf"(?: one| row| option| {_NOUN})?"
)
_CHINESE_PLACE = rf"(?:(?P<place>最后一)|(?P<marked>第|# )?(?P<number>{NUMBER}))[个条行项位笔名号]?{_NOUN}?"
_AT_RISK = r"(?P<risk> (?:at |(?:at )?(?:high|medium) )risk| risky| flagged)?"
_CHINESE_AT_RISK = r"(?P<risk>[有是]?[高中]?风险高?)?"
_WHYS = tuple(
    map(
        re.compile,
        (
            rf"(?:(?:and|so|ok|but|please|tell me|explain) )*why (?:is |'s )?{_PLACE}{_AT_RISK}(?: please)?",
            rf"(?:and )?{_PLACE} why",
            rf"(?:那么?|请问)?(?:为什么|为啥|为何)是?{_CHINESE_PLACE}{_CHINESE_AT_RISK}[呢啊]?",
            rf"(?:那么?|请问)?{_CHINESE_PLACE}是?(?:为什么|为啥|为何){_CHINESE_AT_RISK}[呢啊]?",
        ),
    )
)
_OPENING = re.compile(r"open|show|view|tell|more|details|打开|展开|看|详情|情况|说说")
_PICKS = (
    re.compile(
        r"(?:(?:and|now|ok|please|can you|could you|i mean|i meant|open|show|show me|view|pick|take|choose"
        r"|tell me about|tell me more about|more on|details of|details on|what about|how about) )*"
        rf"{_PLACE}(?: please| thanks)?"
    ),
    re.compile(
        r"(?:那么?|请|帮我|我要|我选|打开|展开|查看|看看|看一下|看下|选择?|就|是|说说)*"
        rf"{_CHINESE_PLACE}(?:的?(?:详情|情况)|怎么样|看看|呢|吧|谢谢)*"
    ),
)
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
    said = joined(words_of(text))
    for pattern in (*_PICKS, *_WHYS):
        if found := pattern.fullmatch(said):
            numeral = found["place"] or found["number"]
            place = -1 if numeral in ("last", "最后一") else value_of(numeral)
            noun = _NOUNS.get(found["noun"])
            if pattern in _WHYS:
                return Pick(place, noun, False, "why at risk" if found.groupdict().get("risk") else "why")
            is_bare = bool(found["number"] and not found["marked"] and not said.startswith(("open", "打开")))
            return Pick(place, noun, is_bare, "open" if _OPENING.search(said) else None)
    return None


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
