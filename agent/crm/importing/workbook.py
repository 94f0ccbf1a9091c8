"""The cells of an XLSX workbook, as the text that a CSV file would hold."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook

from agent.crm.importing.encoding import tidy
from agent.errors import InputRefused

MAX_UNPACKED_MB = 500

_CURRENCY_FORMAT = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥￥₹₩])|\"\s*([A-Z]{3})\s*\"")


def visible_sheets(path: Path) -> list[str]:
    with _opened(path) as workbook:
        return [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def cells_of(path: Path, title: str) -> Iterator[list[str]]:
    with _opened(path) as workbook:
        sheet: Any = workbook[title]
        sheet.reset_dimensions()  # some writers declare a sheet of one cell
        for row in sheet.iter_rows():
            yield [_text(cell) for cell in row]


@contextmanager
def _opened(path: Path) -> Iterator[Workbook]:
    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_MB << 20:
                raise InputRefused(f"{path.name} unpacks to more than {MAX_UNPACKED_MB} MB. Save it as CSV.")
            with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
                workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            yield workbook
    except InputRefused:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise
        raise InputRefused(
            f"{path.name} is damaged, or is not an XLSX workbook. Export it again as XLSX or CSV."
        ) from error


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
    return _currency_in(cell.number_format or "") + digits


@lru_cache(maxsize=256)
def _currency_in(number_format: str) -> str:
    """A cell's format may be all that says it holds euros."""
    found = _CURRENCY_FORMAT.search(number_format)
    return "".join(found.groups("")) if found else ""
