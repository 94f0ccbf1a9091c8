"""The columns that a question may name, by any of their names, and their values in the asker's Scope."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from agent.conversation.events import Asker
from agent.core.errors import QueryRefused
from agent.crm.catalog import Catalog, built_in_catalog
from agent.crm.field_catalog import CustomColumn
from agent.crm.labels import column_heading
from agent.crm.reader import Crm
from agent.intents.tokens import Phrase, words_of
from agent.questions.grammar.combination import AMOUNT, CLOSE_DATE, CUSTOMERS, DEALS, PEOPLE, Field, quoted
from agent.questions.vocabulary import built_in_vocabulary, phrases_of
from agent.text.language import read_yaml

# The vocabulary's concepts that stand for a field, and bring it their synonyms.
CONCEPTS = ("product", "stage", "industry", "region", "competitor")

# Any other word of the vocabulary keeps its meaning: a field called Revenue is not what was won.
_MAY_BE_A_FIELD = {"score", "price", "level", "dimension", "decider", "contact", "step", "glance", "risk"}
_SAID_OTHERWISE = {"id", "name", "short_name", "status", "email", "role", "team"}
_SEARCHED = 5_000  # records
_IS_SAID = "MAX(CASE WHEN INSTR(:text, REPLACE(LOWER(NULLIF({}, '')), '-', ' ')) > 0 THEN 1 END)"
_SEVERAL = re.compile(r"\s*[;；]\s*")  # as a multiple choice is exported
_AT_COMMAS = re.compile(r"\s*[;；,，、]\s*")

Names = dict[Phrase, tuple[Field, ...]]
Values = dict[Phrase, tuple[str, list[str]]]  # by its words: a value, and the cells that hold it


@cache
def written() -> Any:
    return read_yaml(Path(__file__).with_name("words.yml"))


class Fields:
    """For one turn. Nothing is read before it is needed."""

    def __init__(self, crm: Crm, asker: Asker) -> None:
        self._crm, self._asker = crm, asker
        self._values: dict[Field, Values] = {}
        self._has_any: dict[Field, bool] = {}

    @cached_property
    def all(self) -> tuple[Field, ...]:
        """The deal's, then the customer's, then the owner's."""
        found: list[Field] = []
        for table in (DEALS, CUSTOMERS, PEOPLE):
            earlier = {_name(each) for each in found}
            found += (each._replace(qualified=_name(each) in earlier) for each in self._of(table))
        return tuple(found)

    def _of(self, table: str) -> Iterator[Field]:
        catalog: Catalog = self._crm.catalog
        if not catalog.has(table):
            return
        entry, ours = catalog.tables[table], built_in_catalog().tables[table].columns
        for name, column in entry.queryable.items():
            own = column.field if isinstance(column, CustomColumn) else None
            if not own and (name in _SAID_OTHERWISE or name.endswith("_id") or column.type == "uuid"):
                continue
            label = own.label if own else "" if name in ours else column_heading(name, "en")
            field = Field(table, name, column.type, label)
            if (table, name) == AMOUNT[:2]:
                field = AMOUNT
            elif own and own.unit:
                field = field._replace(unit="" if own.currency else own.unit, currency=own.currency or "")
            elif (table, name) == (DEALS, "probability"):
                field = field._replace(unit="percent")
            elif field.is_number and re.search(written()["never_summed"], label.casefold()):
                field = field._replace(unit="score")
            yield field
        if table == DEALS and catalog.has(DEALS, "status", "closed_on", "expected_close_on"):
            yield CLOSE_DATE

    @property
    def names(self) -> Names:
        return _names(self.all)

    def first_in_use(self, namesakes: Sequence[Field]) -> Field:
        """Where the deal, its customer and its owner each have a region, one may be empty throughout."""
        return next(filter(self._is_in_use, namesakes), namesakes[0]) if namesakes[1:] else namesakes[0]

    def _is_in_use(self, field: Field) -> bool:
        if field not in self._has_any:
            sql = f"SELECT 1 AS found FROM {field.table} WHERE {quoted(field.column)} IS NOT NULL LIMIT 1"
            self._has_any[field] = bool(self._crm.read(sql, self._asker.scope, self._asker.today).rows)
        return self._has_any[field]

    def values(self, field: Field) -> Values:
        """Of a text, the commonest first."""
        if field not in self._values:
            name, found = quoted(field.column), Values()
            sql = f"SELECT {name} FROM {field.table} GROUP BY 1 ORDER BY COUNT(*) DESC, 1"
            cells = dict.fromkeys(self._crm.values(sql, self._asker.scope, self._asker.today))
            for cell in cells:
                parts = _AT_COMMAS.split(cell)  # "Acme, Inc." is one, as neither part is a value by itself
                parts = parts if any(each in cells for each in parts) else _SEVERAL.split(cell)
                for value in dict.fromkeys((*parts, cell)):
                    if words := words_of(value):
                        found.setdefault(words, (value, []))[1].append(cell)
            self._values[field] = found
        return self._values[field]

    def with_a_value_in(self, text: str) -> Iterator[Field]:
        """One pass over some records spares reading every field's values. A rare one may be missed."""
        others = built_in_vocabulary().also_called
        said = text.casefold()
        meant = (name for name, each in others.items() if any(other in said for other in each))
        parameters = {"text": " ".join((text, said, *meant)).replace("-", " ")}
        for table in (DEALS, CUSTOMERS):
            fields = [each for each in self.all if each.table == table and _is_a_category(each)]
            tests = (
                f"{_IS_SAID.format(quoted(each.column))} AS found_{at}" for at, each in enumerate(fields)
            )
            some = (
                f"SELECT {', '.join(quoted(each.column) for each in fields)} FROM {table} LIMIT {_SEARCHED}"
            )
            sql, asker = f"SELECT {', '.join(tests)} FROM ({some}) AS searched", self._asker
            try:
                row = self._crm.read(sql, asker.scope, asker.today, parameters).rows[0] if fields else ()
            except QueryRefused:  # too slow, or too many. A value is still read after its field's name
                continue
            yield from (field for field, found in zip(fields, row, strict=True) if found)


def _name(field: Field) -> Phrase:
    return tuple(word for word in words_of(field.label or field.column) if word.isalnum())


def _is_a_category(field: Field) -> bool:
    return field.type == "text" and not re.search(written()["prose"], " ".join(_name(field)))


@lru_cache(maxsize=8)
def _names(fields: tuple[Field, ...]) -> Names:
    """Those whose very name it is come first, and those that it only hints at after them."""
    vocabulary = built_in_vocabulary()
    alike = [set(map(words_of, line.split(", "))) for line in written()["names"]]
    alike += [
        {words for words, meaning in vocabulary.meanings.items() if meaning == (each,)} for each in CONCEPTS
    ]
    exact: dict[Phrase, dict[Field, None]] = defaultdict(dict)
    hinted: dict[Phrase, dict[Field, None]] = defaultdict(dict)
    for field in fields:
        own = {_name(field), words_of(field.label), words_of(re.sub(r"\(.*\)|（.*）", "", field.label))} - {
            ()
        }
        own |= (
            {words_of(column_heading(field.column, "zh"))}
            if not field.label and field.type == "text"
            else set()
        )
        own = {each for each in own if field == AMOUNT or _is_free(each)}
        others = _with_synonyms(own, alike) - own
        for name in own:
            for words in (name, _plural(name)) if _is_free(_plural(name)) else (name,):
                exact[words][field] = None
        for words in others:
            if field.label and not _is_free(words):
                continue
            (hinted if field.label and words not in vocabulary.meanings else exact)[words][field] = None
        if field.label or field.table != DEALS:
            for whose in phrases_of(written()["whose"][field.table]):
                for name in own | others:
                    exact[(*whose, *name)][field] = None
        last = _name(field)[-1:]
        is_telling = last and len(last[0]) > 2 and last not in vocabulary.meanings
        if field.label and is_telling and not field.is_date and last[0] not in vocabulary.warnings:
            hinted[last][field] = None
    return {words: tuple(exact.get(words, {}) | hinted.get(words, {})) for words in {*exact, *hinted}}


def is_called(field: Field, words: Phrase) -> bool:
    return words in (_name(field), _plural(_name(field)))


def are_namesakes(one: Field, other: Field) -> bool:
    return _name(one) == _name(other)


def _with_synonyms(names: set[Phrase], alike: Iterable[set[Phrase]]) -> set[Phrase]:
    for group in alike:
        names = names | group if names & group else names
    return names


def _is_free(words: Phrase) -> bool:
    meaning = built_in_vocabulary().meanings.get(words)
    return meaning is None or (len(meaning) == 1 and meaning[0] in {*CONCEPTS, *_MAY_BE_A_FIELD})


def _plural(words: Phrase) -> Phrase:
    if not words or not words[-1].isascii():
        return words
    return (*words[:-1], re.sub("(?<![aeiou])y$", "ie", words[-1]) + "s")
