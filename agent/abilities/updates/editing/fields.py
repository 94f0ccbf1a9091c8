"""The fields that a person may set, ours and the company's own, and what people call them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from agent.abilities.updates.editing.refusals import Unfit, sentences
from agent.abilities.updates.records import VisibleRecords
from agent.conversation.proposal import Kind, Values
from agent.crm import catalog
from agent.crm.fields import CustomField
from agent.intents.tokens import joined
from agent.questions.grammar.fields import written
from agent.questions.vocabulary import built_in_vocabulary
from agent.text.language import LANGUAGES, Language
from agent.text.terms import squash

KINDS: tuple[Kind, ...] = ("opportunities", "customers", "contacts")
CLOSE_DATE = "expected_close_on"


@dataclass(frozen=True)
class Editable:
    kind: Kind
    name: str
    label: str
    type: catalog.Kind = "text"
    custom: CustomField | None = None
    is_computed: bool = False
    choices: tuple[str, ...] = ()  # it takes others too, unless they are the CRM's own list

    def column(self, record: Values) -> str:
        """A deal has one close date: the day it is expected to close, and later the day it did."""
        has_closed = record.get("status") in ("won", "lost") and "closed_on" in record
        return "closed_on" if has_closed and self.is_ours(CLOSE_DATE) else self.name

    def is_ours(self, *names: str) -> bool:
        return not self.custom and self.name in names


@dataclass(frozen=True)
class Editables:
    """A hidden field is not among them."""

    records: VisibleRecords
    language: Language
    can_write: Callable[[Kind, str], bool]

    def of(self, kind: Kind) -> list[Editable]:
        return [each for each in self._all if each.kind == kind]

    def seen(self, field: Editable) -> Editable:
        """If the CRM lists no choices for it: with those that records in Scope have."""
        if field.choices or not (field.custom and field.custom.is_choice and field.type == "text"):
            return field
        if field not in self._seen:
            records = self.records
            choices = records.crm.choices(field.kind, field.custom, records.scope, records.today)
            self._seen[field] = replace(field, choices=tuple(choices))
        return self._seen[field]

    def named(self, words: str, kinds: Sequence[Kind] = KINDS) -> list[Editable]:
        """One of each kind at most. The company's own label counts for more than a nickname of ours."""
        wanted, found = squash(words), list[Editable]()
        for kind in kinds:
            fields = self.of(kind)
            fitting = (
                *(each for each in fields if each.name == words),
                *(each for each in fields if wanted in (squash(each.name), squash(each.label))),
                *(each for each in fields if not each.custom and wanted in _nicknames(each)),
                *(each for each in fields if each.custom and wanted in _synonyms(each.label)),
            )
            found += fitting[:1]
        return found

    def one(self, words: str, kinds: Sequence[Kind]) -> Editable:
        if found := self.named(words, kinds):
            return found[0]
        raise self.unknown(words, kinds)

    def unknown(self, words: str, kinds: Sequence[Kind]) -> Unfit:
        labels = (each.label for kind in kinds for each in self.of(kind) if not each.is_computed)
        return Unfit("no_field", typed=words, fields=list(dict.fromkeys(labels)))

    @cached_property
    def _seen(self) -> dict[Editable, Editable]:
        return {}

    @cached_property
    def _all(self) -> list[Editable]:
        return [*self._ours(), *self._custom()]

    def _ours(self) -> Iterator[Editable]:
        has, tables = self.records.crm.catalog.has, self.records.crm.catalog.tables
        for kind, columns in sentences(self.language).entry("fields").items():
            for name, (label, *_) in columns.items():
                if has(kind, "id", name):
                    is_computed = not self.can_write(kind, "stage" if name == "status" else name)
                    yield Editable(kind, name, label, tables[kind].columns[name].type, None, is_computed)

    def _custom(self) -> Iterator[Editable]:
        for kind in KINDS:
            for each in self.records.crm.fields(kind):
                is_computed = not (each.writable and self.can_write(kind, each.name))
                yield Editable(kind, each.name, each.label, each.type, each, is_computed, each.choices)


@lru_cache(maxsize=1024)
def _synonyms(label: str) -> set[str]:
    """As questions know them, in either language."""
    rivals = [joined(words) for words, it in built_in_vocabulary().meanings.items() if it == ("competitor",)]
    groups = ({*map(squash, names)} for names in (rivals, *(each.split(", ") for each in written()["names"])))
    return set().union(*(group for group in groups if squash(label) in group))


def _nicknames(field: Editable) -> set[str]:
    names = (sentences(each).entry("fields")[field.kind][field.name] for each in LANGUAGES)
    return {squash(name) for each in names for name in each}
