"""The ids of combinations. One that named.yml lacks is its own id, written out."""

from functools import cache
from pathlib import Path
from typing import Any

from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Condition, Field
from agent.text.language import read_yaml

_FIELDS = {each.column: each for each in vars(c).values() if isinstance(each, Field)}


def named_entries() -> dict[str, dict[str, Any]]:
    return dict(read_yaml(Path(__file__).with_name("named.yml")))


def id_of(combination: Combination) -> str:
    return _ids().get(combination) or combination.key


def combination_of(question: str) -> Combination | None:
    return Combination.from_key(question) if question.startswith("[") else _named().get(question)


@cache
def _named() -> dict[str, Combination]:
    return {
        name: Combination(*entry["means"].split()).changed(
            groups=(_FIELDS[entry["by"]],) if "by" in entry else (),
            conditions=(Condition(_FIELDS[entry["empty"]], "empty"),) if "empty" in entry else (),
            dated=_FIELDS.get(entry.get("dated", "")),
            **{key: entry[key] for key in ("order", "overdue", "table") if key in entry},
        )
        for name, entry in named_entries().items()
    }


@cache
def _ids() -> dict[Combination, str]:
    return {combination: name for name, combination in _named().items()}
