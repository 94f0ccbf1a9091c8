"""From a phrase and its slots to what is to be set, or noted, on which records."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.editing.days import day_in
from agent.abilities.updates.editing.fields import CLOSE_DATE, KINDS, Editable
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.editing.values import choice_in
from agent.abilities.updates.phrases.targets import Target, Targets, Unknown
from agent.conversation.proposal import Key, Kind
from agent.intents.imperatives import asks_for_more
from agent.intents.matcher import Match
from agent.text.amounts import figure_in

_DEALS: tuple[Kind, ...] = ("opportunities",)
_SETS = {"next_step": "next_step", "push": CLOSE_DATE, "resize": "amount"}


class RunsOn(Exception):
    """What was read as a value holds another request."""


@dataclass(frozen=True)
class Wish:
    target: Target
    typed: dict[Editable, str] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Wishes:
    draft: Draft
    targets: Targets

    def of(self, phrase: Match, it: Sequence[Key]) -> Wish:
        """`it` is what a phrase with no name in it is about."""
        said, fields = phrase.slots, self.draft.fields
        words = said.get("value") or said.get("text", "")

        def target(kinds: Sequence[Kind]) -> Target:
            return self.targets.named(said.get("record", ""), kinds, it, is_an_order="verb" in said)

        if phrase.name == "note":
            found = self.targets.noted(said.get("record", ""), it)
            if not any(map(str.isalnum, words)):
                raise Unfit("no_note")
            return Wish(found, note=words)
        if phrase.name in ("set", "clear"):
            named = fields.named(said["field"])
            found = target([each.kind for each in named])
            typed = {each: words for each in named if each.kind == found.keys[0][0]}
        elif phrase.name in ("won", "lost"):
            found, typed = target(_DEALS), {self._ours("status"): phrase.name}
            if words and self._is_a_day(words):
                raise Unknown
            typed |= {self._ours("loss_reason"): words} if words else {}
        elif phrase.name == "move":
            found = target(_DEALS)
            typed = {self._moved(words, is_an_order="verb" in said): words}
        else:
            found, typed = target(_DEALS), {self._ours(_SETS[phrase.name]): words}
        if "colon" not in said and asks_for_more(words):
            raise RunsOn
        return Wish(found, typed)

    def _ours(self, name: str) -> Editable:
        return self.draft.fields.one(name, _DEALS)

    def has_field(self, phrase: Match) -> bool:
        return bool(self.draft.fields.named(phrase.slots["field"]))

    def refuse_field(self, phrases: Sequence[Match]) -> None:
        """Of readings whose field is unknown: raises for the first whose record is not."""
        for said in (each.slots for each in phrases):
            if found := self.targets.subjects.find(said["record"], KINDS):
                kinds = [kind for kind in KINDS if any(each.key[0] == kind for each in found)]
                raise self.draft.fields.unknown(said["field"], kinds)

    def _moved(self, words: str, *, is_an_order: bool) -> Editable:
        """A deal is moved to a stage, a day, an amount, or a choice that only one field has."""
        stages = self.draft.reader.stages
        if stages.known(words):
            return self._ours("stage")
        if self._is_a_day(words):
            return self._ours(CLOSE_DATE)
        if (figure := figure_in(words)) and any(figure.unit):
            return self._ours("amount")
        taking = [
            each
            for each in self.draft.fields.of("opportunities")
            if choice_in(self.draft.fields.seen(each), words)
        ]
        if len(taking) == 1 and is_an_order:
            return taking[0]
        if is_an_order and re.search(r"\d", words) and not words.isdecimal():
            return self._ours(CLOSE_DATE)  # such as February 30
        if not is_an_order:
            try:
                stages.named(words)
            except Unfit:
                raise Unknown from None
        return self._ours("stage")

    def _is_a_day(self, words: str) -> bool:
        calendar = replace(self.draft.reader.calendar, ahead=True)
        try:
            return day_in(words, calendar, calendar.today) is not None
        except Unfit:  # it is a date, and the reader will ask which
            return True
