"""What a change is to: one record, a list of deals, or the deals that some words select."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.operations import MAX_DEALS
from agent.abilities.updates.phrases.subjects import Found, Subjects, bare_name
from agent.abilities.updates.records import VisibleRecords
from agent.conversation.proposal import Key, Kind
from agent.intents.matcher import Matcher
from agent.questions.selection import Selection

_BETWEEN = re.compile(r"\s*(?:,\s*(?:and\s+)?|、|;|\s(?:and|&)\s|和|跟|以及)\s*")
_MOST_NAMED = 30


class Unknown(Exception):
    """The words only looked like a change. With a name: it was an order, about a record that is not seen."""


class Several(Exception):
    """`asking` gives the words that would have named just one of them, in place of `typed`."""

    def __init__(self, typed: str, name: str, asking: dict[Found, str]) -> None:
        self.typed, self.name, self.asking = typed, name, asking


class NoneSelected(Exception):
    pass


@dataclass(frozen=True)
class Target:
    keys: tuple[Key, ...]
    selection: Selection | None = None
    closed: int = 0  # of those selected, which are left alone


@dataclass(frozen=True)
class Targets:
    records: VisibleRecords
    subjects: Subjects
    select: Callable[[str], Selection | None]
    signs: Matcher

    def named(self, words: str, kinds: Sequence[Kind], it: Sequence[Key], *, is_an_order: bool) -> Target:
        """A statement, such as "Acme is won", is taken for a change only if its names are sure."""
        if self._is_a_pronoun(words):
            return self._discussed(words, kinds, it)
        if found := self.subjects.find(words, kinds):
            return Target((_only(found, words),))
        if is_an_order:
            if "opportunities" in kinds and (many := self._listed(words) or self._selected(words)):
                return many
            if found := self.subjects.find(words, kinds, guessing=True):
                return Target((_only(found, words),))
        raise Unknown(*([words] if is_an_order else []))

    def noted(self, words: str, it: Sequence[Key]) -> Target:
        """A note goes to the customer, unless it is a deal that was named."""
        kinds: tuple[Kind, ...] = ("customers", "opportunities")
        if not self._is_a_pronoun(words) and (found := self.subjects.find(words, kinds, guessing=True)):
            customers = [each for each in found if each.key[0] == "customers"]
            return Target((_only(customers or found, words),))
        return self.named(words, kinds, it, is_an_order=True)

    def _is_a_pronoun(self, words: str) -> bool:
        return not words or bool(self.signs.match(words, "pronoun"))

    def _discussed(self, words: str, kinds: Sequence[Kind], it: Sequence[Key]) -> Target:
        if it[1:] and all(kind in kinds for kind, _ in it):
            return Target(tuple(it))
        tagged = words.rpartition(" ")[2]
        found = self.subjects.just_discussed(it[0], kinds) if len(it) == 1 else []
        if chosen := [each for each in found if each.tag == tagged]:
            return Target((chosen[0].key,))
        if not found or (found[1:] and not words):
            raise Unknown
        return Target((_only(found, words),))

    def _listed(self, words: str) -> Target | None:
        names = list(filter(None, _BETWEEN.split(words)))
        if not 1 < len(names) <= _MOST_NAMED:
            return None
        found = [self.subjects.find(each, ["opportunities"]) for each in names]
        if not all(found):
            if any(found) and not self.signs.find(words, "many"):
                raise Unknown(names[found.index([])])
            return None
        keys = []
        for place, (name, each) in enumerate(zip(names, found, strict=True)):
            try:
                keys.append(_only(each, name))
            except Several as doubt:
                asking = {
                    option: ", ".join((*names[:place], tagged, *names[place + 1 :]))
                    for option, tagged in doubt.asking.items()
                }
                raise Several(words, name, asking) from None
        return Target(tuple(dict.fromkeys(keys)))

    def _selected(self, words: str) -> Target | None:
        """Where they are of both sorts, as "Ann's deals" are, those that have closed are left alone."""
        if not (self.signs.find(words, "many") and (selection := self.select(words))):
            return None
        deals = self.records.among("opportunities", selection.ids)
        still_open = [key for key, each in deals.items() if each.get("status", "open") == "open"]
        ids = [each for each in dict.fromkeys(selection.ids) if each in set(still_open or deals)]
        if not ids:
            raise NoneSelected(words)
        if len(ids) > MAX_DEALS:
            raise Unfit("too_many", count=f"{len(ids):,}", limit=MAX_DEALS)
        return Target(tuple(("opportunities", each) for each in ids), selection, len(deals) - len(ids))


def labels(found: Sequence[Found], records: VisibleRecords) -> list[str]:
    """Each name, with what tells it from the others."""
    drawn = []
    for each in found:
        record = records.get(each.key) or {}
        above = record.get("customer_id") and records.get(("customers", str(record["customer_id"])))
        customer = str(above.get("name")) if above else ""
        details = [customer if customer.partition(" ")[0] not in each.name else "", record.get("stage")]
        drawn.append(" · ".join(map(str, filter(None, (each.name, *details)))))
    alike = Counter(drawn)
    return [f"{it} ({each.key[1]})" if alike[it] > 1 else it for it, each in zip(drawn, found, strict=True)]


def _only(found: Sequence[Found], words: str) -> Key:
    if found[1:] or not found[0].is_sure:
        raise Several(words, bare_name(words), {each: f"{words} {each.tag} " for each in found})
    return found[0].key
