"""From the bytes of a person's file to its text."""

import re
from itertools import islice
from pathlib import Path

GUESSES = {"gb18030": "GBK", "cp1252": "Windows-1252"}  # almost any bytes are valid in these
# With Big5 and Shift-JIS among them, the ’s of "Macy’s" in Windows-1252 is often taken for one character.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *GUESSES)
_UNASSIGNED = re.compile(r"[\ue000-\uf8ff]")  # what GBK makes of Big5
_HARMLESS_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")  # the end of a DOS file, and a terminal's colours
_BLOCK = 1 << 16
_FAR_FROM_ACCENTS = re.compile(rb"(?<=[\x01-\x7f]{2})(?:[\x01-\x7f]{4})+(?=[\x01-\x7f]{2})")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\ufeff]")


def tidy(text: str) -> str:
    """Without the characters that make two cells differ while they look the same."""
    if text.rstrip("\r\n").replace("\t", "").isprintable():
        return text
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


def read_text(path: Path) -> str:
    """Raises UnicodeError if it is not text, or is damaged."""
    return path.read_text(encoding_of(path))


def encoding_of(path: Path) -> str:
    """Raises UnicodeError if there is none. Damaged text is UTF-8, so that reading it shows where."""
    import chardet

    sample = _sample(path)
    encoding = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )["encoding"]
    if not encoding or (encoding in GUESSES and _UNASSIGNED.search(sample.decode(encoding, "ignore"))):
        raise UnicodeError(f"{path.name} is not text in a known encoding")
    return encoding


def _sample(path: Path) -> bytes:
    """chardet weighs only the start of what it is given, and the first accent may be in the last row."""
    with path.open("rb") as file:
        telling = (block for block in iter(lambda: file.read(_BLOCK), b"") if not block.isascii())
        sample = _FAR_FROM_ACCENTS.sub(b"", b"".join(islice(telling, 16)))
        file.seek(0)
        return (sample or file.read(_BLOCK)).translate(_HARMLESS_CONTROLS)
