"""The cells of an XLSX workbook, as the text that a CSV file would hold."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent.crm.importing.messages import refused
from agent.text.files import tidy
from agent.text.office_files import Overblown, Worksheet, check_workbook, unit_of_format, visible_sheets

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


class Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path

    def titles(self) -> list[str]:
        with self._refusing():
            check_workbook(self.path)
            return list(_sheets_of(self))

    def cells(self, title: str) -> Iterator[list[str]]:
        with self._refusing():
            for row in _sheets_of(self)[title].cells.iter_rows():
                yield [_text(cell) for cell in row]

    def merges(self, title: str) -> dict[int, list[tuple[int, int]]]:
        """Cells merged across rows. They are listed after the rows, and openpyxl skips them as it streams."""
        from openpyxl.utils import column_index_from_string

        merges, overlap = defaultdict(list), b""
        with self._refusing(), (sheet := _sheets_of(self)[title]).archive.open(sheet.part) as source:
            while chunk := source.read(1 << 20):
                for column, first, last in _MERGE.findall(overlap + chunk):
                    if first != last:
                        merges[int(first)].append((column_index_from_string(column.decode()) - 1, int(last)))
                overlap = chunk[-100:]
        return merges

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Overblown:
            raise refused("unpacks_large", name=self.path.name) from None
        except Exception as error:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise
            raise refused("damaged", name=self.path.name) from error


@lru_cache(maxsize=1)  # Opening one is slow, and holding all of an import's would take too much memory.
def _sheets_of(workbook: Workbook) -> dict[str, Worksheet]:
    return visible_sheets(workbook.path)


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
    sign, scale = unit_of_format(cell.number_format or "")
    return sign + digits + scale
