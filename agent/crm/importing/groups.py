"""A grouped report says once what holds for many rows: in a heading, or in a column's first cell only."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice, pairwise, takewhile
from typing import NamedTuple

from agent.crm.importing.layout import SUMMED, fields_of, is_known
from agent.crm.importing.messages import say
from agent.crm.importing.report import Undecided
from agent.crm.importing.sheets import Row, Sheet, says_total
from agent.crm.importing.vocabulary import stage_meaning
from agent.text.amounts import figure_in
from agent.text.terms import squash

_SAMPLE_ROWS = 1000
_COUNT = re.compile(r"\s*[(（]\s*(?:共\s*)?([\d,]+)\s*(?:records?|deals?|items?|[条个项](?:记录)?)?\s*[)）]$")
_NAMED = re.compile(r"([^:：]+)[:：]\s*(.*)")
_GROUPED_BY = {"stage", "status", "owner", "customer", "product", "currency", "forecast_category"}
_SORTED = ("↑", "↓")  # how Salesforce marks a column that it groups by

_Key = str | int  # the name of a column, or the level of a heading that names none


class _Heading(NamedTuple):
    """As "Won (3)", "Stage: Won" or "Won", alone in its row but for the group's sums."""

    position: int
    name: str | None
    label: str
    size: str | None
    has_sums: bool

    @classmethod
    def of(cls, cells: list[str], indent: int | None) -> "_Heading | None":
        """`indent` is the column in which the records of an outline begin."""
        filled = [(position, cell) for position, cell in enumerate(cells) if cell]
        if not 0 < len(filled) < len(cells) or _texts(cells) != [filled[0][1]]:
            return None
        position, label = filled[0]
        if indent and position >= indent:
            return None
        if size := _COUNT.search(label):
            label = label[: size.start()]
        named = _NAMED.fullmatch(label)
        name, label = named.groups() if named and is_known(named[1]) else (None, label)
        return cls(position, name, label, size and size[1], len(filled) > 1)


def without_headings(sheet: Sheet) -> Sheet:
    """What the headings say goes into a column, unless the rows say it too."""
    plain = sheet.lenient()
    rows = list(islice(plain.rows(), _SAMPLE_ROWS))
    worded = [cells for _, cells in rows if _texts(cells)]
    indent = _indent(worded)
    record = next((cells for cells in worded if len(_texts(cells)) > 1 or _start(cells) == indent), None)
    headings = [_Heading.of(cells, indent) for _, cells in rows]
    first = headings[0] if headings else None
    # Where each group repeats the header, the first heading is above it.
    if any(heading and b[0] - a[0] > 1 for heading, (a, b) in zip(headings, pairwise(rows), strict=False)):
        first = first or _above(sheet)
    if not (record and _is_heading(plain, first, record)):
        return sheet
    sample = list(_under_headings(plain, iter(rows), indent))
    header, columns = list(sheet.header), {}
    for key in dict.fromkeys(key for *_, labels in sample for key in labels):
        under = [(labels[key], cells) for _, cells, labels in sample if key in labels]
        if isinstance(key, int) and all(label in cells for label, cells in under):
            continue
        name = key if isinstance(key, str) else _name_for({label for label, _ in under}, header)
        if squash(name) not in map(squash, header):
            header.append(name)
        columns[key] = list(map(squash, header)).index(squash(name))

    def labelled() -> Iterator[Row]:
        for number, cells, labels in _under_headings(plain, plain.rows(), indent):
            cells += [""] * (len(header) - len(cells))
            for key in labels.keys() & columns.keys():
                cells[columns[key]] = cells[columns[key]] or labels[key]
            yield number, cells

    return sheet.reshaped(header, labelled)


def _indent(rows: list[list[str]]) -> int | None:
    """An outline begins with a row for each level, each further to the right."""
    steps = takewhile(
        lambda pair: len(_texts(pair[0])) == 1 and _start(pair[0]) < _start(pair[1]), pairwise(rows)
    )
    return max((_start(deeper) for _, deeper in steps), default=None)


def _start(cells: list[str]) -> int:
    return next(position for position, cell in enumerate(cells) if cell)


def _above(sheet: Sheet) -> _Heading | None:
    return _Heading.of([*sheet.above, ""], None)


def _is_heading(sheet: Sheet, heading: _Heading | None, record: list[str]) -> bool:
    """A row with one word may also be a record with little filled in."""
    if heading is None or heading.position >= len(record):
        return False
    if heading.name or heading.size:
        return True
    if heading.label in record:
        return not (heading.has_sums and record[heading.position] == heading.label)
    fields = fields_of("opportunities", sheet.header)
    if "stage" in fields and not (heading.has_sums and record[heading.position]):
        return True
    return bool(fields & {"stage", "amount"}) and stage_meaning(heading.label) is not None


def _under_headings(
    sheet: Sheet, rows: Iterator[Row], indent: int | None
) -> Iterator[tuple[int, list[str], dict[_Key, str]]]:
    """Each record with the labels that hold for it. Of several headings in a row, the last is the inmost."""
    labels: dict[_Key, str] = {}
    waiting: list[tuple[int, list[str], _Heading]] = []
    depth, first = 0, next(rows, None)
    if first and not _Heading.of(first[1], indent) and (above := _above(sheet)):
        waiting.append((sheet.header_row - 1, sheet.above, above))
    for number, cells in chain([first] if first else [], rows):
        if heading := _Heading.of(cells, indent):
            waiting.append((number, cells, heading))
        elif _is_sum(cells):
            sheet.left_out.append(number)
        else:
            headings = []
            for row, alone, heading in waiting:
                if not _is_heading(sheet, heading, cells):
                    yield row, alone, dict(labels)
                    continue
                sheet.left_out.append(row)
                if heading.size != "0":
                    headings.append(heading)
            depth = depth or len(headings)
            for level, heading in zip(range(depth, 0, -1), reversed(headings), strict=False):
                own_column = not cells[heading.position] and sheet.header[heading.position]
                labels[heading.name or (not heading.size and own_column) or level] = heading.label
            waiting.clear()
            yield number, cells, dict(labels)
    for row, alone, heading in waiting:
        if heading.name or heading.size or not heading.has_sums:
            sheet.left_out.append(row)
        else:
            yield row, alone, dict(labels)


def _name_for(labels: set[str], header: list[str]) -> str:
    meanings, fields = set(map(stage_meaning, labels)), fields_of("opportunities", header)
    if "stage" not in fields and meanings & {"open", "won", "lost"}:
        return "Stage"
    if "status" not in fields and meanings & {"won", "lost"}:
        return "Status"
    return next(name for name in ("Group", *(f"Group {n}" for n in range(2, 999))) if name not in header)


def filled_down(sheet: Sheet, blanks: str | None) -> Sheet:
    """`blanks` is the admin's word on columns that could also have plain gaps: `above` or `empty`."""
    rows = [row for row in islice(sheet.rows(), _SAMPLE_ROWS) if not _is_sum(row[1])]
    is_pivot = any(map(SUMMED.match, sheet.header))
    columns: list[int] = []
    outer, leading = None, True  # groups are as a rule the first columns, from the outermost in
    for column, name in ((column, name) for column, name in enumerate(sheet.header) if name):
        starts = _group_starts(rows, column, outer if leading else None)
        gaps, fields = len(rows) - len(starts), fields_of("opportunities", [name])
        if not (starts and gaps):
            leading = leading and _comes_in_runs([cells[column] for _, cells in rows])
        elif (leading and (is_pivot or name.endswith(_SORTED))) or (
            (leading or fields & _GROUPED_BY) and _set_apart(rows, starts)
        ):
            columns.append(column)
        elif _may_be_grouped(fields, len(starts), gaps, leading=leading) and blanks != "empty":
            if not blanks:
                row = next(number for number, cells in rows if not cells[column])
                raise Undecided(sheet.refusal(row, name, say("blanks")), "blanks", ("above", "empty"))
            columns.append(column)
        outer = column
    return sheet.reshaped(sheet.header, lambda: _filled_rows(sheet, columns)) if columns else sheet


def _filled_rows(sheet: Sheet, columns: list[int]) -> Iterator[Row]:
    above = dict.fromkeys(columns, "")
    for number, cells in sheet.rows():
        if _is_sum(cells):
            sheet.left_out.append(number)
            continue
        for column in columns:
            above[column] = cells[column] = _COUNT.sub("", cells[column]) or above[column]
        yield number, cells


def _group_starts(rows: list[Row], column: int, outer: int | None) -> list[int]:
    """The rows in which the column is filled. Empty unless it names each group once, in its first row."""
    seen: set[str] = set()
    starts = []
    for index, (_, cells) in enumerate(rows):
        begins = index == 0 or (outer is not None and cells[outer] not in ("", rows[index - 1][1][outer]))
        if begins:
            seen.clear()
        if cells[column] in seen or (begins and not cells[column]):
            return []
        if cells[column]:
            seen.add(cells[column])
            starts.append(index)
    return starts


def _comes_in_runs(cells: list[str]) -> bool:
    """As a group does that is named in each of its rows."""
    return all(cells) and len(set(cells)) == len(list(groupby(cells))) < len(cells)


def _set_apart(rows: list[Row], starts: list[int]) -> bool:
    """Whether a subtotal or an empty row parts the groups, in a sheet that is not double-spaced."""
    after_gap = [index for index, (a, b) in enumerate(pairwise(rows), 1) if b[0] - a[0] > 1]
    return len(starts) > 1 and set(starts[1:]) <= set(after_gap) and len(after_gap) < len(rows) - 1


def _may_be_grouped(fields: set[str], groups: int, gaps: int, *, leading: bool) -> bool:
    if fields & {"stage", "status"}:
        return gaps > 1 or leading
    return leading and bool(fields & _GROUPED_BY) and max(groups, gaps) > 1 and gaps * 2 >= groups


def _texts(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell and not figure_in(cell)]


def is_subtotal(cells: list[str]) -> bool:
    """As "Ann Lee, Subtotal, 300" is, and "Won (3), 300"."""
    if "" not in cells:
        return False
    texts = _texts(cells)
    others = [text for text in texts if not says_total(text.partition(":")[0])]
    return len(others) < min(len(texts), 2) or (len(texts) == 1 and bool(_COUNT.search(texts[0])))


def _is_sum(cells: list[str]) -> bool:
    """In a grouped report, figures alone are one too. A name with a count may be a record's there."""
    texts = _texts(cells)
    return "" in cells and (not texts or (is_subtotal(cells) and not _COUNT.search(texts[0])))
