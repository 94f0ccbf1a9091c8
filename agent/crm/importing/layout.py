"""What a sheet holds, and which column is which."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from agent.crm.importing.captions import stated_unit
from agent.crm.importing.choices import Choices
from agent.crm.importing.numbers import Unit, unit_in
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.vocabulary import Kind, fold, kinds, squash
from agent.errors import InputRefused

IGNORE = "ignore"
MONEY = ("amount", "closed_amount", "list_price")

# "Amount (USD)", "金额/万元", "amount_eur", "金额万元", "Amount $"
_REMARK = re.compile(r"(.+?)\s*[(\[【]([^()]*)[)\]】]\W*|(.+)[/_ ](\S+)|(.+?)([千万亿]?[美欧]?元|[$€£¥])")
_CONVERTED = re.compile(r"converted|(company|home|base)[ _]currency|\(base\)|本位币|本币", re.IGNORECASE)
_CHINESE_UNIT = re.compile(r"[百千]?[万亿][美欧日港]?元|千[美欧日港]?元")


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

    def unit(self, field: str) -> Unit:
        """What the header says, completed by what the title says."""
        own, stated = self.header_unit(field), stated_unit(self.sheet.captions)
        return Unit(own.scale or (None if own.sign == "元" else stated.scale), own.sign or stated.sign)

    def header_unit(self, field: str) -> Unit:
        return _unit_of(split_header(self.header(field))[1]) or Unit()

    def refusal(self, row: int, field: str | None, problem: object) -> InputRefused:
        column = self.header(field) if field in self.positions else None
        return self.sheet.refusal(row, column, str(problem))

    @property
    def left_out(self) -> list[str]:
        """The headers of the columns whose values are not kept."""
        kept = {self.header(field) for field in self.positions}
        return [header for header in self.sheet.header if header and header not in kept]

    @property
    def missing(self) -> list[list[str]]:
        return [group for group in self.kind.needs if not self.positions.keys() & group]


def is_known(header: str) -> bool:
    return len(header) < 80 and any(_ranks(kind, header) for kind in kinds())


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
    if not choices.kind and not (_evidence(best) and best.positions):
        raise NotRecognised(
            f"{sheet.name}: cannot tell what it holds from its columns ({columns}). "
            f'Pass --kind with one of {", ".join(kinds())}, and --map "COLUMN=FIELD" for each column.'
        )
    for header, field in choices.columns.items():
        if field != IGNORE and field not in best.kind.fields:
            raise InputRefused(
                f'{sheet.name}, "{header}": {best.kind.name} have no field {field!r}. '
                f"Choose from: {', '.join(best.kind.fields)}, {IGNORE}."
            )
    if best.missing:
        needed = best.missing[0]
        refusal = InputRefused if _evidence(best) > 3 else NotRecognised
        raise refusal(
            f"{sheet.name} looks like {best.kind.name}, but has no column for {' or '.join(needed)}. "
            f'Pass --map "COLUMN={needed[0]}", or --kind if it is something else. '
            f"Its columns: {columns}."
        )
    if ranked[1:] and _score(ranked[1]) == _score(best):
        names = best.kind.name, ranked[1].kind.name
        raise InputRefused(
            f"{sheet.name} could hold {' or '.join(names)}. Pass --kind {' or --kind '.join(names)}."
        )
    for field in best.positions:
        if sheet.header.count(best.header(field)) > 1:
            raise best.refusal(sheet.header_row, field, "two columns have this name. Rename or remove one.")
    return best


def _layout(sheet: Sheet, kind: Kind, choices: Choices) -> Layout:
    chosen = {fold(header): field for header, field in choices.columns.items()}
    candidates = sorted(
        (rank, position, order, field)
        for position, header in enumerate(sheet.header)
        for order, (field, rank) in enumerate(
            {chosen[fold(header)]: -1}.items()
            if fold(header) in chosen
            else _ranks(kind.name, header).items()
        )
        if field in kind.fields
    )
    positions: dict[str, int] = {}
    for _, position, _, field in candidates:
        if field not in positions and position not in positions.values():
            positions[field] = position
    if "currency" not in positions:  # so each deal's own amount may be in any
        for _, position, _, field in reversed(candidates):
            converted = field in MONEY and _CONVERTED.search(sheet.header[position])
            if converted and field not in chosen.values() and position not in positions.values():
                positions[field] = position
    if "closed_amount" in positions and "amount" not in positions:
        positions["amount"] = positions.pop("closed_amount")
    if "amount" in positions and _CONVERTED.search(sheet.header[positions["amount"]]):
        positions.pop("currency", None)  # the deal's own currency, which this amount is no longer in
    return Layout(sheet, kind, dict(sorted(positions.items(), key=lambda each: each[1])), choices)


@lru_cache(maxsize=1 << 14)
def _ranks(kind_name: str, header: str) -> dict[str, int]:
    """The fields that a header could be, and how far down each one's list of names it is."""
    kind = kinds()[kind_name]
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
    return (name.removesuffix(" in"), remark) if _unit_of(remark) else (header, "")


def _unit_of(remark: str) -> Unit | None:
    """Reads past other words, as in "单位：万元" and "net, in thousands of EUR"."""
    words = [*re.split(r"[\s,:;/]+", remark), *_CHINESE_UNIT.findall(remark)]
    units = [unit for word in words if word and (unit := unit_in(word))]
    scale = next((unit.scale for unit in units if unit.scale), None)
    return Unit(scale, next((unit.sign for unit in units if unit.sign), None)) if units else None


def _score(layout: Layout) -> int:
    return len(layout.positions) + _evidence(layout) - 3 * len(layout.missing)


def _evidence(layout: Layout) -> int:
    """What speaks for a kind, besides columns such as Name and Owner that any export has."""
    headers = {squash(split_header(header)[0]) for header in layout.sheet.header}
    file_name = squash(layout.sheet.name.rpartition("[")[2])
    named = any(word in file_name for word in layout.kind.called) and not layout.missing
    complete = len(layout.kind.needs) > 1 and not layout.missing
    return 2 * min(3, len(headers & layout.kind.telling)) + 2 * named + complete
