"""The records that some words name, among those in Scope."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agent.abilities.updates.records import VisibleRecords
from agent.conversation.events import Asker
from agent.conversation.proposal import Key, Kind
from agent.core.digests import digest
from agent.crm.customers import Match, find_customers, spelling
from agent.intents.matcher import Matcher
from agent.intents.tokens import words_of
from agent.questions.records import Records
from agent.text.language import HAN

_NOUNS = Matcher(Path(__file__).parent, section="nouns", longest=None)

_TAG = re.compile(r"(.*?)\s*(#[0-9a-f]{6})")
_MOST_WORDS = 8
_MOST_FOUND = 200


@dataclass(frozen=True)
class Found:
    key: Key
    name: str
    is_open: bool = True
    is_sure: bool = True  # else the person is asked, even if it is the only one

    @property
    def tag(self) -> str:
        """Written after the words that found it, it tells it from the others that they fit."""
        return f"#{digest(*self.key)[:6]}"


class Subjects:
    def __init__(self, records: VisibleRecords, asker: Asker) -> None:
        self._records, self._named = records, Records(records.crm, asker)
        self._has = records.crm.catalog.has

    def find(self, words: str, kinds: Sequence[Kind], *, guessing: bool = False) -> list[Found]:
        """`guessing` lets a customer's name be misspelt."""
        if tagged := _TAG.fullmatch(words):
            return [
                Found(each.key, each.name, each.is_open)
                for each in self.find(tagged[1], kinds, guessing=True)
                if each.tag == tagged[2]
            ]
        ways = [(words, kinds)]
        for noun in _NOUNS.matches(words):
            narrowed = [each for each in kinds if each == noun.name] if noun.name != "any" else kinds
            ways.append((noun.slots["name"], narrowed))
        found = (self._of_kinds(name, wanted, guessing) for name, wanted in ways if wanted)
        return next(filter(None, found), [])

    def just_discussed(self, key: Key, kinds: Sequence[Kind]) -> list[Found]:
        if not (record := self._records.get(key)):
            return []
        if key[0] in kinds:
            return [Found(key, str(record.get("name")))]
        if key[0] == "customers" and "opportunities" in kinds:
            return self._deals_of([key[1]])
        above = record.get("customer_id")
        return self.just_discussed(("customers", str(above)), kinds) if above else []

    def _of_kinds(self, words: str, kinds: Sequence[Kind], guessing: bool) -> list[Found]:
        matches = find_customers(self._records.crm, self._records.scope, words)[:_MOST_FOUND]
        matches = [each for each in matches if guessing or each.how != "near spelling"]
        found = self._deals(words, matches) if "opportunities" in kinds else []
        if "customers" in kinds:
            customers = [Found(("customers", each.id), each.name) for each in matches]
            found = [*customers, *(each for each in found if each.is_sure or not customers)]
        return found + (self._contacts(words) if "contacts" in kinds else [])

    def _deals(self, words: str, customers: Sequence[Match]) -> list[Found]:
        ids = [each.id for each in self._named.deals([words]).get(words, ())][:_MOST_FOUND]
        named = self._where("o.id IN (:ids)", ids=ids) if ids else []
        theirs = self._deals_of([each.id for each in customers]) if customers else []
        if named:  # a deal may be called what its customer is
            is_shared = any(each.how in ("name", "short name") for each in customers)
            fitting = list(dict.fromkeys((*named, *(each for each in theirs if is_shared and each.is_sure))))
            return [each for each in fitting if each.is_open] or named
        return theirs or self._with_words(words)

    def _deals_of(self, customers: list[str]) -> list[Found]:
        if not self._has("opportunities", "customer_id"):
            return []
        return _open_or_unsure(self._where("o.customer_id IN (:ids)", ids=customers))

    def _with_words(self, words: str) -> list[Found]:
        """As in "the Acme renewal", where each word is in the deal's name or its customer's."""
        parts = re.findall(r"[^\W_的\u3400-\u9fff]+|(?:(?!的)[\u3400-\u9fff])+", re.sub("'s\\b", "", words))
        if not 0 < len(parts) <= _MOST_WORDS or len(spelling(words)) < 2:
            return []
        patterns = {f"word{n}": f"%{each.lower()}%" for n, each in enumerate(parts)}
        tests = (f"(LOWER(o.name) LIKE :{each} OR LOWER({self._customer}) LIKE :{each})" for each in patterns)
        whole = {word for each in parts if not HAN.match(each) for word in words_of(each)}
        return _open_or_unsure(self._where(" AND ".join(tests), whole, **patterns))

    def _where(self, test: str, words: set[str] | None = None, /, **values: str | list[str]) -> list[Found]:
        if not self._has("opportunities", "id", "name"):
            return []
        status = "o.status" if self._has("opportunities", "status") else "'open'"
        join = "LEFT JOIN customers AS c ON c.id = o.customer_id" if self._customer == "c.name" else ""
        rows = self._records.read(
            f"SELECT o.id, o.name, {status} AS state, {self._customer} AS customer "
            f"FROM opportunities AS o {join} WHERE {test} ORDER BY o.name, o.id",
            **values,
        )
        return [
            Found(("opportunities", str(row["id"])), str(row["name"] or row["id"]), row["state"] == "open")
            for row in rows
            if not words or words <= set(words_of(f"{row['name']} {row['customer']}"))
        ]

    @property
    def _customer(self) -> str:
        is_joined = self._has("opportunities", "customer_id") and self._has("customers", "id", "name")
        return "c.name" if is_joined else "o.name"

    def _contacts(self, words: str) -> list[Found]:
        if not self._has("contacts", "id", "name"):
            return []
        rows = self._records.read(
            "SELECT id, name FROM contacts WHERE name = :name OR LOWER(name) = LOWER(:name) "
            f"OR LOWER(name) LIKE LOWER(:first) ORDER BY name, id LIMIT {_MOST_FOUND}",
            name=words,
            first=f"{words} %" if words.isalpha() else "",
        )
        return [Found(("contacts", str(row["id"])), str(row["name"])) for row in rows]


def bare_name(words: str) -> str:
    """The Acme of "the Acme deal"."""
    return next((each.slots["name"] for each in _NOUNS.matches(words) if each.name != "any"), words)


def _open_or_unsure(deals: list[Found]) -> list[Found]:
    return [each for each in deals if each.is_open] or [
        Found(each.key, each.name, is_open=False, is_sure=False) for each in deals
    ]
