"""Whether a column should stay hidden until an admin has looked at it."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from agent.crm.fields import Concern
from agent.text.language import read_yaml

_RESIDENT_ID = re.compile(r"(?<!\d)[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx](?!\d)")  # China's
_CARD = re.compile(r"'?[2-6]\d{3}([ -]?\d){11,15}")
_IBAN = re.compile(r"[A-Z]{2}\d\d( ?[A-Z\d]){11,30}")


def snake(name: str) -> str:
    parted = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name)
    return re.sub(r"[\W_]+", "_", parted).strip("_").lower() or "unnamed"


def looks_secret(text: str) -> bool:
    """Of a name in snake case, or of a comment."""
    return bool(re.search(_patterns()["secret"], text))


def concern_of_label(label: str, table: str) -> Concern | None:
    plain = unicodedata.normalize("NFKC", label)
    names = f"{snake(plain)}\n{snake(plain.lower())}"  # DateOfBirth, and PassWord
    if any(map(looks_secret, names.split())) or _any_of("personal").search(names):
        return "label"
    topics = {"deals", table} & _patterns()["others"].keys() if table != "opportunities" else ()
    return "others" if any(_any_of("others", topic).search(names) for topic in topics) else None


def holds_secrets(values: Collection[str]) -> bool:
    """One long id in ten passes for a card's number, so of those it takes most of a column."""
    text = "\n".join(value for value in values if len(value) > 4)
    if _any_of("values").search(text) or any(map(_is_resident_id, _RESIDENT_ID.findall(text))):
        return True
    return 2 * sum(_is_card(value) or _is_iban(value) for value in values if len(value) > 14) > len(values)


def _is_resident_id(number: str) -> bool:
    digits = [10 if each in "Xx" else int(each) for each in number]
    return sum(digit << place for place, digit in enumerate(reversed(digits))) % 11 == 1


def _is_card(value: str) -> bool:
    if not _CARD.fullmatch(value):
        return False
    digits = [int(each) for each in reversed(value) if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _is_iban(value: str) -> bool:
    if not (value.isascii() and _IBAN.fullmatch(value)):
        return False
    return int("".join(str(int(each, 36)) for each in value[4:] + value[:4] if each != " ")) % 97 == 1


@cache
def _any_of(topic: str, table: str | None = None) -> re.Pattern[str]:
    patterns = _patterns()[topic]
    return re.compile("|".join(patterns[table] if table else patterns), re.MULTILINE)


def _patterns() -> Any:
    return read_yaml(Path(__file__).with_name("concerns.yml"))
