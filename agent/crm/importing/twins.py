"""Salesforce has two ids for a record: 15 characters in reports, and the same with a checksum in its API."""

import re

_ID = re.compile(r"[0-9A-Za-z]{15}(?:[A-Z0-5]{3})?")
_CHECK = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345"
_CAPITALS = bytes(b"01"[chr(code).isupper()] for code in range(256))


def twin(source_id: str | None) -> str | None:
    """The id's other form, if it can have one."""
    if not (source_id and _ID.fullmatch(source_id)):
        return None
    short = source_id[:15]
    capitals = int(short[::-1].encode().translate(_CAPITALS), 2)  # a bit for each character
    long = short + _CHECK[capitals & 31] + _CHECK[capitals >> 5 & 31] + _CHECK[capitals >> 10]
    return long if source_id == short else short if source_id == long else None


def shortest(source_id: str) -> str:
    """The same for both forms."""
    return (len(source_id) == 18 and twin(source_id)) or source_id
