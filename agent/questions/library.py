"""All the questions of one catalog, saved or combined, and which saved one a set of concepts asks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent.core.errors import InputRefused
from agent.crm.catalog import Catalog, built_in_catalog
from agent.crm.labels import column_headings
from agent.intents.tokens import Phrase
from agent.questions.grammar.combination import Combination
from agent.questions.grammar.composed import question_for
from agent.questions.grammar.named import combination_of, id_of, named_entries
from agent.questions.periods import Calendar
from agent.questions.phrasings import Phrasings, key_of
from agent.questions.question import Heading, Question
from agent.questions.request import Slot
from agent.questions.vocabulary import built_in_vocabulary
from agent.text.language import LANGUAGES, read_yaml

FOLDER = Path(__file__).parent

_ONLY_ASKS = ("glance", "quantity")  # "How is my win rate?" and 赢率多少 ask for no more than the win rate
_WHAT_WAS_SAID = {"recent", "call"}  # but "summarise my last call" asks for more than its date


class Library:
    def __init__(self, questions: Iterable[Question]) -> None:
        """Where two questions share a phrasing, the earlier one has it."""
        self.saved = {question.id: question for question in questions}
        self.catalog = built_in_catalog()
        self.composed = _composer(self.catalog)
        self.asked_by: dict[Phrase, dict[tuple[str, frozenset[str]], None]] = defaultdict(dict)
        self.concepts: dict[str, set[str]] = defaultdict(set)
        self.titles: dict[str, Phrase] = {}
        phrasings = Phrasings(built_in_vocabulary())
        for question in self.saved.values():
            try:
                self._check(question)
                self._index(question, phrasings)
            except ValueError as error:
                raise _refusal(question.id, str(error)) from error
        self.vocabulary = copy(built_in_vocabulary())
        self.vocabulary.meanings = phrasings.own_words | self.vocabulary.meanings

    def over(self, catalog: Catalog) -> "Library":
        """A company's own fields come and go."""
        if catalog is self.catalog:
            return self
        library = copy(self)
        library.catalog, library.composed = catalog, _composer(catalog)
        return library

    def __getitem__(self, name: str) -> Question:
        return self.saved.get(name) or self.composed(name)

    def __contains__(self, name: str) -> bool:
        """Not one about a field that has since been hidden or removed."""
        if name in self.saved or name in named_entries():
            return True
        combination = combination_of(name)
        return bool(combination and all(self.catalog.has(*each[:2]) for each in combination.fields()))

    @property
    def questions(self) -> dict[str, Question]:
        """Those that have a name."""
        return {name: self[name] for name in (*self.saved, *named_entries())}

    def combined(self, combination: Combination | None, slots: frozenset[Slot]) -> Question | None:
        """A company's own question takes the place of the combination whose id it has."""
        question = self[id_of(combination)] if combination else None
        return question if question and {question.requires} - {None} <= slots <= question.slots else None

    def find(self, concepts: Iterable[str], slots: frozenset[Slot]) -> Question | None:
        """The question that has a use for every concept and every slot, and lacks none that it needs."""
        said = tuple(concepts)
        fitting = [
            (len(needed), self.saved[question])
            for question, needed in self.asked_by.get(key_of(said), ())
            if needed <= slots <= self.saved[question].slots
        ]
        if fitting:
            return max(fitting, key=lambda each: each[0])[1]
        rest = [concept for concept in said if concept not in _ONLY_ASKS]
        of_one_call = set(rest) == {"call"} and "glance" in said and slots & {"customer", "opportunity"}
        if set(rest) == _WHAT_WAS_SAID or of_one_call:
            return None
        return self.find(rest, slots) if 0 < len(rest) < len(said) else None

    def _check(self, question: Question) -> None:
        for key in ("alone", "also", "past", "future", "undated"):
            if (other := getattr(question, key)) and other not in self.saved and other not in named_entries():
                raise ValueError(f"{key} names {other}, which is not a saved question")
        if question.also and self[question.also].also:
            raise ValueError(f"also names {question.also}, which has an also of its own")
        for period in filter(None, (question.period, question.only_in)):
            if not Calendar(date(2000, 1, 1)).read(period):
                raise ValueError(f"{period!r} is not a period; write one such as 'this month'")

    def _index(self, question: Question, phrasings: Phrasings) -> None:
        required = {question.requires} if question.requires else set()
        for language in LANGUAGES:
            title = question.title.of(language)
            self.titles.setdefault(question.id, next(phrasings.ways(title))[0])
            for phrasing in (title, *(question.phrasings.of(language) if question.phrasings else ())):
                for concepts, slots in phrasings.ways(phrasing):
                    if extra := slots - question.slots:
                        raise ValueError(f"{phrasing!r} has {{{min(extra)}}}, so add that to its filters")
                    if not concepts and not slots | required:
                        raise ValueError(f"{phrasing!r} can be said with no meaningful word; add one")
                    self.asked_by[key_of(concepts)][question.id, slots | required] = None
                    self.concepts[question.id].update(concepts)


def _composer(catalog: Catalog) -> Callable[[str], Question]:
    @lru_cache(maxsize=256)
    def composed(name: str) -> Question:
        combination = combination_of(name)
        assert combination, name
        return question_for(combination, catalog)

    return composed


def library_of(catalog: Catalog) -> Library:
    if not catalog.questions:
        return _built_in().over(catalog)
    ours, theirs = _built_in().saved, dict[str, Question]()
    for number, entry in enumerate(catalog.questions, 1):
        question = _parse(entry, number)
        if theirs.setdefault(question.id, question) is not question:
            raise _refusal(question.id, "two questions have this id; rename one")
    kept = (question for question in ours.values() if question.id not in theirs)
    return Library([*theirs.values(), *kept]).over(catalog)


@cache
def shared_headings() -> Mapping[str, Heading]:
    return {name: Heading.model_validate(entry) for name, entry in column_headings().items()}


@cache
def _built_in() -> Library:
    entries = (entry for path in sorted((FOLDER / "packaged").glob("*.yml")) for entry in read_yaml(path))
    return Library(_parse(entry, number) for number, entry in enumerate(entries, 1))


def _parse(entry: dict[str, Any], number: int) -> Question:
    try:
        return Question.model_validate(entry)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))} {fault['msg'].removeprefix('Value error, ')}".strip()
            for fault in error.errors()
        )
        raise _refusal(str(entry.get("id", f"number {number}")), "; ".join(faults)) from error


def _refusal(question: str, fault: str) -> InputRefused:
    return InputRefused(
        f"Saved question {question} in the catalog: {fault}. See docs/operate/customising.md."
    )
