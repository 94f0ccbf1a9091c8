"""Which encoding a text file is in."""

import codecs
import re
from pathlib import Path

from agent.errors import InputRefused

_CHUNK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
SAVE_AS = "Save it as CSV UTF-8 or as XLSX."


def encoding_of(path: Path) -> str:
    """One that decodes the whole file, since the first accent may be in the last row."""
    with path.open("rb") as file:
        start = file.read(4096)
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and b"\0" in start:
        even, odd = start[::2].count(0), start[1::2].count(0)
        if min(even, odd) * 4 > max(even, odd) or max(even, odd) * 50 < len(start):
            raise InputRefused(f"{path.name} is not a text file or a workbook. {SAVE_AS}")
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    line = _first_bad_line(path, encoding or "utf-8")
    if line is None:
        return encoding or "utf-8"
    if encoding is None and (legacy := _legacy_encoding(path)) and not _first_bad_line(path, legacy):
        return legacy
    raise InputRefused(f"{path.name} row {line} is damaged, or is in an unknown encoding. {SAVE_AS}")


def _first_bad_line(path: Path, encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with path.open("rb") as file:
        try:
            while chunk := file.read(_CHUNK):
                line += decoder.decode(chunk).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return line + error.object[: error.start].count(b"\n")
    return None


def _legacy_encoding(path: Path) -> str | None:
    """Almost any bytes decode as either. Everyday Chinese is pairs of high bytes; accents stand alone."""
    runs: list[bytes] = []
    with path.open("rb") as file:
        while len(runs) < 5000 and (chunk := file.read(_CHUNK)):
            runs += _BEYOND_ASCII.findall(chunk)
    size = sum(map(len, runs))

    def share(encoding: str) -> float:
        whole = (run for run in runs if "\ufffd" not in run.decode(encoding, "replace"))
        return sum(map(len, whole)) / size

    if share("utf-8") > 0.5 and size > 8:
        return None  # UTF-8 with a damaged spot
    if share("gb2312") > 0.5 and not _first_bad_line(path, "gb18030"):
        return "gb18030"
    return "cp1252" if size < 2 * len(runs) + 2 else None
