"""Salesforce has two ids for a record: 15 characters in reports, and the same with a checksum in its API."""

import re

_ID = re.compile(r"[0-9A-Za-z]{15}(?:[A-Z0-5]{3})?")
_CHECK = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345"


def twin(source_id: str | None) -> str | None:
    """The id's other form, if it can have one."""
    if not (source_id and _ID.fullmatch(source_id)):
        return None
    short = source_id[:15]
    capitals = (
        sum(each.isupper() << bit for bit, each in enumerate(short[at : at + 5])) for at in (0, 5, 10)
    )
    long = short + "".join(_CHECK[bits] for bits in capitals)
    return long if source_id == short else short if source_id == long else None


def shortest(source_id: str) -> str:
    """The same for both forms."""
    return (len(source_id) == 18 and twin(source_id)) or source_id
