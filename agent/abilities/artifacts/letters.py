"""Tells text for a customer from text for ourselves: a model that has seen our records may write none."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from agent.crm.customers import spelling
from agent.crm.lookup import Lookup
from agent.crm.people import Directory
from agent.text.language import read_yaml
from agent.text.quotes import own_words

_LONGEST_REQUEST = 1_000  # characters, after which comes what was pasted
_OPENING_LINES = 4


def asks_for_a_letter(message: str, lookup: Lookup, colleagues: Directory) -> bool:
    words = own_words(message)[:_LONGEST_REQUEST]
    if not any(each.search(words) for each in _patterns("requests")):
        return False
    reader = next(addressees(words), "")
    return not (
        any(each.search(words) for each in _patterns("internal")) or _is_ours(reader, lookup, colleagues)
    )


def reads_as_a_letter(text: str, lookup: Lookup, colleagues: Directory) -> bool:
    """It greets someone who is not one of us, or greets nobody and has a subject or a farewell."""
    lines = [line for each in text.splitlines() if (line := each.strip(" >*_#"))]
    greetings = (each.match(line) for line in lines[:_OPENING_LINES] for each in _patterns("salutations"))
    if greeting := next(filter(None, greetings), None):
        return not _is_ours(greeting["name"], lookup, colleagues)
    return any(each.match(line) for line in lines for each in _patterns("formalities"))


def addressees(words: str) -> Iterator[str]:
    """Each begins with a name, and may run on."""
    found = (each.search(words) for each in (*_patterns("requests"), *_patterns("addressees")))
    return (name.strip() for each in found if each and (name := each.groupdict().get("name")))


def _is_ours(name: str, lookup: Lookup, colleagues: Directory) -> bool:
    """A first name that a contact shares is taken for the contact's."""
    if any(each.match(name) for each in _patterns("ours")):
        return True
    first = name.split()[0] if name.strip() else ""
    if not any(spelling(first) in map(spelling, person.name.split()[:1]) for person in colleagues):
        return False
    sql = "SELECT 1 AS found FROM contacts WHERE LOWER(name) = :first OR LOWER(name) LIKE :start LIMIT 1"
    return not (
        lookup.has("contacts", "name") and lookup.rows(sql, first=first.lower(), start=f"{first.lower()} %")
    )


@cache
def _patterns(group: str) -> list[re.Pattern[str]]:
    return [
        re.compile(each, re.IGNORECASE) for each in read_yaml(Path(__file__).with_name("letters.yml"))[group]
    ]
