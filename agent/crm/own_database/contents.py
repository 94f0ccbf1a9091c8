"""What a column really holds, going by its values: a declared type promises little, and in SQLite nothing."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from agent.crm.catalog import Kind
from agent.crm.catalog.spellings import ISO, read
from agent.crm.database import Cell
from agent.crm.own_database.known_names import looks
from agent.crm.own_database.samples import Samples
from agent.crm.own_database.structure import SourceColumn
from agent.text.amounts import figure_in

_DAYS = [
    *(mark.join(order.split()) for mark in "/-" for order in ("%m %d %Y", "%m %d %y")),
    *(
        mark.join(order.split())
        for mark in "/-."
        for order in ("%d %m %Y", "%d %m %y", "%Y %m %d", "%y %m %d")
    ),
    *("%Y年%m月%d日", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%y", "%d-%b-%Y"),
]
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_PATTERNS = [day + clock for day, clock in product(_DAYS, _CLOCKS)]
_COUNTED = {8: "%Y%m%d", 10: "unix", 13: "unix_ms"}  # by the number of digits
_NUMBERS = ("1234.56", "1,234.56", "1.234,56", "1 234,56", "1 234.56", "1'234.56")
_PLAIN = {
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "timestamp": re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)?"),
}
_LABEL = re.compile(r"0\d+|\+?\d{11,}")  # a postcode or a phone number


@dataclass(frozen=True)
class Contents:
    kind: Kind
    spellings: tuple[str, ...]  # that fit every value: one if all is well
    examples: tuple[Cell, ...]
    plain: bool = False  # SQLite compares them rightly as they are


def contents_of(
    samples: Samples, sql: str, column: SourceColumn, wanted: Kind | None = None
) -> Contents | None:
    """None if the declared type tells the truth. `wanted` is the kind that the column's meaning asks for."""
    is_date = wanted in _PLAIN or looks("dated", column)
    is_number = wanted in ("number", "integer")
    if column.kind == "text":
        doubtful = bool(_of_text(_with_digits(samples.first(sql)), column, wanted, is_date))
    elif samples.database.dialect == "sqlite":
        doubtful = column.kind not in ("boolean", "uuid")
    else:
        doubtful = is_date and column.kind in ("integer", "number")
    if not doubtful:
        return None
    found = samples.distinct(sql) or samples.first(sql)
    values = _with_digits(found)
    if column.kind in ("integer", "number") and not any(isinstance(value, str) for value in found):
        return _counted(values, wanted) if is_date and not is_number else None
    declared = None if column.kind == "text" else column.kind
    contents = _of_text(values, column, wanted or declared, is_date or declared in _PLAIN)
    if contents and contents.kind in _PLAIN and all(is_plain(value, contents.kind) for value in found):
        return replace(contents, plain=True)
    return contents


def is_plain(value: Cell, kind: Kind) -> bool:
    return bool(_PLAIN[kind].fullmatch(str(value))) if kind in _PLAIN else not isinstance(value, str)


def fits(value: Cell, kind: Kind, written: str) -> bool:
    try:
        read(value, kind, written)
    except (ValueError, OverflowError):
        return False
    return True


def settled(columns: Mapping[str, Contents]) -> dict[str, Contents]:
    """03/04/26 is read as the table's other columns are, where one of them leaves no doubt."""
    marks = {_order(each.spellings[0]) for each in columns.values() if len(each.spellings) == 1}
    return {name: _narrowed(contents, marks) for name, contents in columns.items()}


def _narrowed(contents: Contents, marks: Collection[str]) -> Contents:
    alike = tuple(spelling for spelling in contents.spellings if _order(spelling) in marks)
    return replace(contents, spellings=alike) if len(alike) == 1 else contents


def _order(spelling: str) -> str:
    return "".join(re.findall("%([ymd])", spelling.replace("%M", "").lower())) or spelling


def _with_digits(values: Sequence[Cell]) -> list[Cell]:
    """Unless most have none, as in a column of words with a number here and there."""
    kept = [value for value in values if re.search("[1-9]", str(value))]
    words = {value for value in values if re.fullmatch(r"\D*\w\D*", str(value))} - {0, "0"}
    return kept if len(words) <= max(1, len(set(kept)) // 2) else []


def _of_text(values: list[Cell], column: SourceColumn, wanted: Kind | None, is_date: bool) -> Contents | None:
    if not values or wanted == "text":
        return None
    if is_date and (counted := _counted(values, wanted)):
        return counted
    if wanted not in ("number", "integer") and (dates := _dates(values, wanted)):
        return dates
    if not wanted and (looks("label", column) or any(_LABEL.fullmatch(str(value)) for value in values)):
        return None
    return _numbers(values, wanted)


def _counted(values: list[Cell], wanted: Kind | None) -> Contents | None:
    lengths = {len(str(value)) for value in values}
    spelling = _COUNTED.get(lengths.pop()) if len(lengths) == 1 else None
    if not spelling or not all(fits(value, "date", spelling) for value in values):
        return None
    return Contents(wanted or ("date" if "%" in spelling else "timestamp"), (spelling,), tuple(values[:1]))


def _dates(values: list[Cell], wanted: Kind | None) -> Contents | None:
    kind: Kind = wanted or ("timestamp" if any(":" in str(value) for value in values) else "date")
    some = values[:20]
    if all(_PLAIN["date"].match(str(value)) and fits(value, kind, ISO) for value in values):
        return Contents(kind, (ISO,), tuple(values[:1]))
    likely = [each for each in _PATTERNS if any(fits(value, kind, each) for value in some)]
    spans = {each: _years(values, each) for each in likely if all(fits(v, kind, each) for v in values)}
    if spans:
        # Days mistaken for years spread over decades.
        narrow = [each for each, span in spans.items() if span <= min(spans.values()) + 5]
        return Contents(kind, _that_differ(narrow, values, kind), tuple(values[:1]))
    dated = sum(any(fits(value, kind, each) for each in likely) for value in some)
    return _mixed(values, kind, likely) if wanted or dated > len(some) / 2 else None


def _years(values: list[Cell], spelling: str) -> int:
    years = [int(str(read(value, "date", spelling))[:4]) for value in values]
    return max(years) - min(years)


def _numbers(values: list[Cell], wanted: Kind | None) -> Contents | None:
    texts = [value for value in values if isinstance(value, str)] or [str(values[0])]
    before = max((re.split(r"[\d.,]", text)[0].strip("+-( ") for text in texts), key=len)
    after = max((re.split(r"\d", text)[-1].strip(") ") for text in texts), key=len)
    figures = [text for text in texts[:50] if figure_in(text.removesuffix("%"))]
    if not wanted and len(figures) <= len(texts[:50]) * 0.9:
        return None
    is_unit = figure_in(f"{before}1{after.removesuffix('%')}") and not re.search("[kmb千万亿]", after.lower())
    likely = [f"{before}{number}{after}" for number in _NUMBERS] if is_unit else []
    fitting = [each for each in likely if all(fits(value, "number", each) for value in values)]
    if not fitting:
        return _mixed(values, "number", likely)
    return Contents("number", _that_differ(fitting, values, "number"), tuple(values[:1]))


def _that_differ(spellings: list[str], values: list[Cell], kind: Kind) -> tuple[str, ...]:
    """Of those that give the same values, the first."""
    readings = {tuple(read(value, kind, each) for value in values): each for each in reversed(spellings)}
    return tuple(each for each in spellings if each in readings.values())


def _mixed(values: list[Cell], kind: Kind, likely: list[str]) -> Contents:
    commonest = max(likely, key=lambda each: sum(fits(value, kind, each) for value in values), default=None)
    usual = next((value for value in values if commonest and fits(value, kind, commonest)), values[0])
    odd = next((value for value in values if not commonest or not fits(value, kind, commonest)), usual)
    return Contents(kind, (), tuple(dict.fromkeys((usual, odd))))


def what_to_do(contents: Contents) -> str:
    examples = " and ".join(repr(value) for value in contents.examples)
    if not contents.spellings:
        return (
            f"holds {examples}, and no one spelling of a {contents.kind} fits all its values. "
            "Correct the odd ones, or convert them in `source`."
        )
    choices = " or ".join(f'`written: "{spelling}"`' for spelling in contents.spellings)
    return f"holds values such as {examples}. Set `type: {contents.kind}` and {choices}."
