"""From the bytes of a file to its text."""

import codecs
import re
from pathlib import Path

from agent.core.errors import InputRefused
from agent.crm.importing.messages import say

_CHUNK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_ACCENT = re.compile(rb"(?<=[a-z])[\x80-\xff]{1,2}(?![\x80-\xff])")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\ufeff]")


def tidy(text: str) -> str:
    """Without the characters that make two cells differ while they look the same."""
    if text.rstrip("\r\n").replace("\t", "").isprintable():
        return text
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


def encoding_of(path: Path) -> str:
    """One that decodes the whole file, since the first accent may be in the last row."""
    with path.open("rb") as file:
        start = file.read(4096)
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and start.count(0) > 1 + len(start) // 50:
        even, odd = start[::2].count(0), start[1::2].count(0)
        if min(even, odd) * 4 > max(even, odd):
            raise InputRefused(say("not_text", name=path.name))
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    line = _first_bad_line(path, encoding or "utf-8")
    if line is None:
        return encoding or "utf-8"
    if encoding is None and (legacy := _legacy_encoding(path)) and not _first_bad_line(path, legacy):
        return legacy
    raise InputRefused(say("bad_encoding", name=path.name, row=line))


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
    """Almost any bytes decode as GBK and as Windows-1252, so the text has to look like one of them."""
    lines: list[bytes] = []
    with path.open("rb") as file:
        while len(lines) < 2000 and (chunk := file.read(_CHUNK)):
            lines += (line for line in chunk.splitlines() if not line.isascii())
    sample = b"\n".join(lines)
    runs = _BEYOND_ASCII.findall(sample)
    size = sum(map(len, runs))
    if sum(len(run) for run in runs if "\ufffd" not in run.decode(errors="replace")) * 2 > size:
        return None  # UTF-8 with a damaged spot
    accents = sum(map(len, _ACCENT.findall(sample)))
    chinese = re.sub(r"[\0-\x7f]", "", sample.decode("gb18030", "replace"))
    everyday = len(chinese.encode("gb2312", "ignore")) // 2
    if accents * 2 <= size and everyday * 2 > len(chinese) and not _first_bad_line(path, "gb18030"):
        return "gb18030"
    return "cp1252" if size <= 2 * len(runs) else None
