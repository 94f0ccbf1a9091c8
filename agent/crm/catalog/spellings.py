"""Dates and numbers that a database keeps in a spelling of its own: a column's `written` in the catalog."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

ISO = "iso"
PER_SECOND = {"unix": 1, "unix_ms": 1000}
MISSPELT = "a value is not written as the catalog says, and `salescoach catalog check` shows which"
SQLITE_FUNCTION = "salescoach_read"

_EXAMPLE = re.compile(r"([^\d.,(-]*)1([,.' ]?)234(?:([.,])56)?([^\d.,)-]*)")
_DIRECTIVES = re.compile(r"(?:[^%]|%[YymdbBHIMSp])+")


class NumberSpelling(NamedTuple):
    pattern: str  # in what Python, PostgreSQL and MySQL all read alike
    point: str


@lru_cache(maxsize=64)
def number_spelling(example: str) -> NumberSpelling:
    """From how 1234.56 is written, such as $1,234.56 or 1.234,56 €."""
    if not (parts := _EXAMPLE.fullmatch(example)) or (parts[2] and parts[2] == parts[3]):
        raise ValueError('`written` must show how the column writes 1234.56, such as "$1,234.56"')
    before, after = ("".join(f"[{sign}]" for sign in parts[side].strip()) for side in (1, 4))
    point = parts[3] or ("," if parts[2] == "." else ".")
    groups = f"(([{parts[2]}][0-9]{{2,3}})*[{parts[2]}][0-9]{{3}})?" if parts[2] else ""
    digits = f"([0-9]+{groups}([{point}][0-9]+)?|[{point}][0-9]+)"
    return NumberSpelling(f"^ *[-+(]?({before})? *-?{digits} *({after})?[)]? *$", point)


def check_spelling(written: str, kind: str) -> None:
    if kind in ("number", "integer"):
        number_spelling(written)
    elif kind not in ("date", "timestamp"):
        raise ValueError("`written` needs a `type` of date, timestamp, number or integer")
    elif written not in (ISO, *PER_SECOND) and not (_DIRECTIVES.fullmatch(written) and "%d" in written):
        raise ValueError('`written` must be iso, unix, unix_ms or a pattern such as "%m/%d/%y"')


@lru_cache(maxsize=1 << 14)
def read(value: str | float | None, kind: str, written: str) -> str | float | None:
    """The value as SQLite compares it rightly. One with no digit, such as N/A, is missing.

    Raises ValueError for any other spelling: taken as missing, it would make every total too low.
    """
    if value is None or not re.search("[0-9]", text := str(value)):
        return None
    if kind in ("number", "integer"):
        return _number(value, number_spelling(written)) if isinstance(value, str) else value
    if not re.search("[1-9]", text):  # 0 and 0000-00-00 mean "never"
        return None
    moment = _moment(text.strip(), written)
    return moment.date().isoformat() if kind == "date" else moment.isoformat(" ", "seconds")


def _number(text: str, spelling: NumberSpelling) -> float:
    if not re.match(spelling.pattern, text):
        raise ValueError(text)
    size = float(re.sub(f"[^0-9{spelling.point}]", "", text).replace(",", "."))
    return -size if re.search("[-(]", text) else size


def _moment(text: str, written: str) -> datetime:
    if written in PER_SECOND:
        if not re.fullmatch(r"\d{1,13}", text):
            raise ValueError(text)
        moment = datetime.fromtimestamp(int(text) / PER_SECOND[written], UTC)
    elif written == ISO:
        moment = datetime.fromisoformat(text)
    else:
        moment = datetime.strptime(text, written)  # noqa: DTZ007
    return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
