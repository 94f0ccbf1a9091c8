"""What a sheet holds, and which column is which."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from agent.core.errors import InputRefused
from agent.crm.fields import TABLES
from agent.crm.importing.choices import Choices
from agent.crm.importing.messages import either, refused, say
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.vocabulary import Kind, Unreadable, kinds
from agent.text.amounts import Unit, joined_units, unit_in
from agent.text.terms import fold, squash

IGNORE = "ignore"
CONVERTED = ("converted_amount", "converted_closed_amount")
MONEY = ("amount", "closed_amount", "list_price", *CONVERTED)
SUMMED = re.compile(r"sum of |求和项[:：]", re.IGNORECASE)  # before a header, in a pivot table
# These help to read a row, and are not stored.
_EVIDENCE = ("modified", "is_active", "is_archived")

_ALSO_KEPT = "forecast_category"  # as one of the company's own

# "Amount (USD)", "金额/万元", "amount_eur", "金额万元", "Amount $"
_REMARK = re.compile(r"(.+?)\s*[(\[【]([^()]*)[)\]】]\W*|(.+)[/_ ](\S+)|(.+?)([千万亿]?[美欧]?元|[$€£¥])")
_COUNTED = re.compile(r"record count|count of |计数项[:：]|记录计?数", re.IGNORECASE)
_WEIGHTS_REVENUE = {"opportunityowner", "dealowner", "potentialowner"}  # headers of Salesforce and Zoho
_IN_OURS = re.compile(r"converted|(company|home|base)[ _]currency|\(base\)|本位币|本币", re.IGNORECASE)
_OF_CURRENCY = re.compile(r"(.+)(?:currency|币种)")
_CHINESE_UNIT = re.compile(r"[百千]?[万亿][美欧日港]?元|千[美欧日港]?元")
_UNIT_PHRASE = re.compile(
    r"(?:单位|币种|\bunits?:|\bcurrency:|\bin\b|\()(?=[\s:为是均]*([^(),;。]+?)\s*(?:[(),;。]|\.?$|\s\w+:))",
    re.IGNORECASE,
)


class NotRecognised(InputRefused):
    """The sheet is no kind of export that is known."""


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    kind: Kind
    positions: dict[str, int]  # field -> column
    choices: Choices

    def header(self, field: str) -> str:
        return self.sheet.header[self.positions[field]]

    def has(self, *fields: str) -> bool:
        """Any of them."""
        return not self.positions.keys().isdisjoint(fields)

    def unit(self, field: str) -> Unit:
        """What the header says, completed by what the title says."""
        own, stated = self.header_unit(field), stated_unit(self.sheet.captions)
        return Unit(own.scale or (None if own.sign == "元" else stated.scale), own.sign or stated.sign)

    def header_unit(self, field: str) -> Unit:
        return unit_of_header(self.header(field))

    def refusal(self, row: int, field: str | None, problem: object) -> InputRefused:
        column = self.header(field) if field in self.positions else None
        return self.sheet.refusal(row, column, problem)

    @contextmanager
    def blaming(self, row: int, field: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as problem:
            raise self.refusal(row, field, problem) from None

    @property
    def evidence(self) -> list[str]:
        return [self.header(field) for field in self.positions if field in _EVIDENCE]

    @property
    def own(self) -> list[int]:
        """The columns that are kept as the company's own fields."""
        used = {position for field, position in self.positions.items() if field != _ALSO_KEPT}
        ignored = {fold(header) for header, field in self.choices.columns.items() if field == IGNORE}
        headers = enumerate(self.sheet.header if self.kind.name in TABLES else ())
        return [at for at, header in headers if header and at not in used and fold(header) not in ignored]

    @cached_property
    def currency_column(self) -> int | None:
        """Of a record's own currency, even where its amount has been converted."""
        unused = (at for at in range(len(self.sheet.header)) if at not in self.positions.values())
        named = (at for at in unused if "currency" in _ranks("opportunities", self.sheet.header[at]))
        return next(named, self.positions.get("currency"))

    def currency_beside(self, header: str) -> int | None:
        return self._currencies_beside.get(squash(header))

    @cached_property
    def _currencies_beside(self) -> dict[str, int]:
        found = (_OF_CURRENCY.fullmatch(squash(header)) for header in self.sheet.header)
        return {each[1]: at for at, each in enumerate(found) if each}

    @property
    def missing(self) -> list[list[str]]:
        return [group for group in self.kind.needs if not self.has(*group)]


def is_known(header: str) -> bool:
    return len(header) < 80 and any(_ranks(kind, header) for kind in kinds())


def fields_of(kind: str, headers: Iterable[str]) -> set[str]:
    """All that these columns could be."""
    return {field for header in headers for field in _ranks(kind, header)}


def own_choices(sheet: Sheet, choices: Choices) -> Choices:
    """Keeps the pairs of `--map` that name a column of this sheet, on either side of the sign."""
    headers = {fold(header): header for header in sheet.header}
    fields = {IGNORE}.union(*(kind.fields for kind in kinds().values()))
    columns = {}
    for left, right in choices.columns.items():
        if fold(left) in headers and (right in fields or left not in fields):
            columns[headers[fold(left)]] = right
        elif fold(right) in headers and left in fields:
            columns[headers[fold(right)]] = left
    return replace(choices, columns=columns)


def lay_out(sheet: Sheet, choices: Choices) -> Layout:
    offered = [kinds()[choices.kind]] if choices.kind else kinds().values()
    ranked = sorted((_layout(sheet, kind, choices) for kind in offered), key=_score, reverse=True)
    best = ranked[0]
    columns = ", ".join(filter(None, sheet.header[:30]))
    # An id and an amount fit orders, but that is too little against a file called Opportunities.
    needed_evidence = 2 if any(map(_is_named_so, ranked[1:])) else 1
    if not choices.kind and not (_evidence(best) >= needed_evidence and best.positions):
        raise NotRecognised(say("unknown_kind", name=sheet.name, columns=columns, kinds=", ".join(kinds())))
    about = {"name": sheet.name, "kind": say(f"kinds.{best.kind.name}")}
    for header, field in choices.columns.items():
        if field != IGNORE and field not in best.kind.fields:
            fields = ", ".join([*best.kind.fields, IGNORE])
            raise refused("unknown_field", **about, header=header, field=field, fields=fields)
    summed = any(SUMMED.match(header) or _COUNTED.match(header) for header in sheet.header)
    if summed and best.kind.name == "opportunities" and not best.has("id", "name"):
        raise NotRecognised(say("summary", name=sheet.name))
    if best.missing:
        needed = best.missing[0]
        refusal = InputRefused if _evidence(best) > 3 else NotRecognised
        raise refusal(say("missing_column", **about, needed=either(needed), first=needed[0], columns=columns))
    if ranked[1:] and _score(ranked[1]) == _score(best):
        names = best.kind.name, ranked[1].kind.name
        options = either(f"--kind {name}" for name in names)
        raise refused("two_kinds", **about, other=say(f"kinds.{names[1]}"), options=options)
    for field in best.positions:
        if sheet.header.count(best.header(field)) > 1:
            raise best.refusal(sheet.header_row, field, say("same_header"))
    return best


def _layout(sheet: Sheet, kind: Kind, choices: Choices) -> Layout:
    chosen = {fold(header): field for header, field in choices.columns.items()}
    given = {header: {field: -1} for header, field in chosen.items()}
    candidates = sorted(
        (rank, position, order, field)
        for position, header in enumerate(sheet.header)
        for order, (field, rank) in enumerate((given.get(fold(header)) or _ranks(kind.name, header)).items())
        if field in kind.fields
    )
    positions: dict[str, int] = {}
    for _, position, _, field in candidates:
        if field not in positions and position not in positions.values():
            positions[field] = position
    for field in {"amount", "closed_amount"} & positions.keys() - set(chosen.values()):
        columns = [position for _, position, _, each in candidates if each == field]
        _pair_with_converted(sheet.header, positions, field, columns, kind)
    expected = positions.pop("expected_revenue", None)
    if expected is not None and _WEIGHTS_REVENUE.isdisjoint(map(squash, sheet.header)):
        positions.setdefault("amount", expected)
    for field in ("closed_amount", "converted_amount"):
        if field in positions and "amount" not in positions:
            positions["amount"] = positions.pop(field)
    amounts = [sheet.header[positions[field]] for field in ("amount", "list_price") if field in positions]
    if any(map(_IN_OURS.search, amounts)):
        for field in ("currency", "rate"):  # the deal's own, which this amount is no longer in
            positions.pop(field, None)
        if "converted_currency" in positions:
            positions["currency"] = positions.pop("converted_currency")
    return Layout(sheet, kind, dict(sorted(positions.items(), key=lambda each: each[1])), choices)


def _pair_with_converted(
    header: list[str], positions: dict[str, int], field: str, columns: list[int], kind: Kind
) -> None:
    """Of the columns that could be this amount, one may be the CRM's conversion of another."""

    def is_converted(column: int) -> bool:
        names_a_currency = unit_of_header(header[column]).sign
        return bool(_IN_OURS.search(header[column]) or ("currency" in positions and names_a_currency))

    free = [column for column in columns if column == positions[field] or column not in positions.values()]
    own, converted = ([each for each in free if is_converted(each) == it] for it in (False, True))
    if own and converted and f"converted_{field}" in kind.fields:
        # Not "Amount (USD)" and "Estimated value", which are two amounts.
        names = [squash(split_header(header[each])[0]) for each in (own[0], converted[0])]
        if _IN_OURS.search(header[converted[0]]) or names[0] == names[1]:
            positions[field] = own[0]
            positions.setdefault(f"converted_{field}", converted[0])


@lru_cache(maxsize=1 << 14)
def _ranks(kind_name: str, header: str) -> dict[str, int]:
    """The fields that a header could be, and how far down each one's list of names it is."""
    kind, header = kinds()[kind_name], SUMMED.sub("", header, 1)
    ranks: dict[str, int] = {}
    for penalty, spelling in ((0, squash(header)), (100, squash(split_header(header)[0]))):
        bare = [spelling.removeprefix(prefix) for prefix in kind.called if spelling.startswith(prefix)]
        for field, names in kind.fields.items():
            # "Name" comes before "Username", which is a name only once its prefix is gone.
            if found := [
                2 * names.index(name) + (name != spelling) for name in (spelling, *bare) if name in names
            ]:
                ranks.setdefault(field, penalty + min(found))
    return ranks


def split_header(header: str) -> tuple[str, str]:
    """A header's name, and its unit or other remark."""
    found = _REMARK.fullmatch(unicodedata.normalize("NFKC", header))
    if found and found[1]:
        return found[1], found[2]
    name, remark = (found[3] or found[5], found[4] or found[6]) if found else (header, "")
    return (name.removesuffix(" in"), remark) if any(_unit_of(remark)) else (header, "")


def unit_of_header(header: str) -> Unit:
    return _unit_of(split_header(header)[1])


def is_in_our_currency(header: str) -> bool:
    return bool(_IN_OURS.search(header))


def _unit_of(remark: str) -> Unit:
    """Reads past other words, as in "单位：万元" and "net, in thousands of EUR"."""
    words = [*re.split(r"[\s,:;/]+", remark), *_CHINESE_UNIT.findall(remark)]
    return joined_units(filter(None, map(unit_in, words)))


def stated_unit(captions: Iterable[str]) -> Unit:
    """As "Amounts in $000s". The phrase must be all unit: "(over $1 million)" and "Team (B)" say nothing."""
    units: list[Unit] = []
    for caption in captions:
        for phrase in _UNIT_PHRASE.findall(unicodedata.normalize("NFKC", caption)):
            words = [unit_in(word) for word in phrase.split() if word.lower() != "of"]
            if all(words) and not re.fullmatch("[A-Za-z]", phrase):
                units += filter(None, words)
    return joined_units(units)


def _score(layout: Layout) -> int:
    return len(layout.positions) + _evidence(layout) - 3 * len(layout.missing)


def _evidence(layout: Layout) -> int:
    """What speaks for a kind, besides columns such as Name and Owner that any export has."""
    headers = {squash(split_header(header)[0]) for header in layout.sheet.header}
    named = _is_named_so(layout) and not layout.missing
    complete = len(layout.kind.needs) > 1 and not layout.missing
    return 2 * min(3, len(headers & layout.kind.telling)) + 2 * named + complete


def _is_named_so(layout: Layout) -> bool:
    file_name = squash(layout.sheet.name.rpartition("[")[2])
    return any(word in file_name for word in layout.kind.called)
