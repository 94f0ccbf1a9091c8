"""The cells of an XLSX workbook, as the text that a CSV file would hold."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.utils import column_index_from_string

from agent.core.errors import InputRefused
from agent.crm.importing.messages import say
from agent.text.files import tidy
from agent.text.office_files import Overblown, check_workbook

_CURRENCY_FORMAT = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥￥₹₩])|\"\s*([A-Z]{3})\s*\"")
# 0.0"万" labels 12 as 12万. With a comma or a literal point, as in 0,"K" and 0!.0,"万", it only shortens.
_SCALE_FORMAT = re.compile(r'(?!.*[!\\"]\.)[^;]*?[0#](?:\\? )?(?:" ?|\\)?([万亿]元?|[kKM])(?:["_;].*)?')
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


def visible_sheets(path: Path) -> list[str]:
    with _opened(path, check=True) as workbook:
        return [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def cells_of(path: Path, title: str) -> Iterator[list[str]]:
    with _opened(path) as workbook:
        sheet: Any = workbook[title]
        sheet.reset_dimensions()  # some writers declare a sheet of one cell
        for row in sheet.iter_rows():
            yield [_text(cell) for cell in row]


def merges_of(path: Path, title: str) -> dict[int, list[tuple[int, int]]]:
    """Cells merged across rows. They are listed after the rows, and openpyxl skips them when it streams."""
    merges = defaultdict(list)
    with _opened(path) as workbook:
        sheet: Any = workbook[title]
        with sheet._get_source() as source:
            overlap = b""
            while chunk := source.read(1 << 20):
                for column, first, last in _MERGE.findall(overlap + chunk):
                    if first != last:
                        merges[int(first)].append((column_index_from_string(column.decode()) - 1, int(last)))
                overlap = chunk[-100:]
    return merges


@contextmanager
def _opened(path: Path, *, check: bool = False) -> Iterator[Workbook]:
    try:
        if check:
            check_workbook(path)
        with path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
                workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            yield workbook
    except Overblown:
        raise InputRefused(say("unpacks_large", name=path.name)) from None
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise
        raise InputRefused(say("damaged", name=path.name)) from error


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time.min else value.isoformat(" ", "seconds")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy(str(value))
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"
    if digits[-4:-3] == ".":
        digits += "0"  # 1.234 could be read as a thousand and more; 1.2340 cannot
    sign, scale = unit_in(cell.number_format or "")
    return sign + digits + scale


@lru_cache(maxsize=256)
def unit_in(number_format: str) -> tuple[str, str]:
    """A cell's format may be all that says it holds euros, or 万."""
    sign, scale = _CURRENCY_FORMAT.search(number_format), _SCALE_FORMAT.fullmatch(number_format)
    return "".join(sign.groups("")) if sign else "", scale[1] if scale else ""
