"""One record as a form's inputs, and what a submission changes.

Nothing is stored for a form. An input's name holds a digest of its field and one of the value that the
record had, so a submission tells by itself what the person changed, and from what.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from adapters.chat.messages import LONGEST_INPUT, Input
from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.editing.fields import CLOSE_DATE, Editable
from agent.abilities.updates.editing.refusals import sentences as editing_words
from agent.abilities.updates.editing.values import as_typed, is_long
from agent.abilities.updates.operations import visible
from agent.conversation.proposal import Key, Values
from agent.core.digests import digest
from agent.text.language import Sentences, sentences_beside

sentences = sentences_beside(__file__)

_MOST_EXAMPLES = 6


@dataclass
class Sheet:
    draft: Draft
    key: Key
    record: Values
    typed: dict[Editable, str] = field(default_factory=dict)  # where that is not what the record has
    faults: dict[Editable, str] = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)  # typed for a field that can no longer be set

    @property
    def name(self) -> str:
        return self.draft.names[":".join(self.key)]

    @property
    def fields(self) -> list[Editable]:
        every = self.draft.fields.of(self.key[0])
        return [each for each in every if not (each.is_computed or each.is_ours("status"))]

    def propose(self, new: Values) -> None:
        """Fills in what an earlier proposal would have written."""
        for each in self.fields:
            column = each.column(self.record | new)
            follows_the_stage = column == "closed_on" and new.get(column) == str(self.draft.asker.today)
            if column in new and not (follows_the_stage and new["status"] != self.record["status"]):
                self._type(each, as_typed(each, new[column], self.draft.asker.language))

    def take(self, entered: Iterable[tuple[str, str]]) -> None:
        fields = {_tag(each): each for each in self.fields}
        for name, words in entered:
            tag, _, seen = name.partition("_")
            is_changed, each = seen != digest(visible(words)), fields.get(tag)
            if each is None:
                self.lost += [words] if is_changed else []
                continue
            self._type(each, words if is_changed else self._now(each))
            if each in self.typed and seen != digest(self._now(each)):
                self.faults[each] = self._say("moved", value=self._now(each) or self._nothing)
        unfit = self.draft.reader.attempt(self.record, self.typed)[1]
        self.faults |= {each: fault.told(self.draft.asker.language) for each, fault in unfit.items()}

    def inputs(self, asked_for: str = "") -> list[Input]:
        """Ours, then those that matter now, since a platform may hold only so many.

        `asked_for` is the CRM's refusal, which may name a field.
        """

        def rank(each: Editable) -> int:
            is_named = each.label.casefold() in asked_for.casefold() or each.name in asked_for.split()
            return 0 if not each.custom else 1 if each in self.typed or is_named else 2

        inputs = (self._input(each) for each in sorted(self.fields, key=rank))
        return [each for each in inputs if len(each.value) <= LONGEST_INPUT]

    def _type(self, each: Editable, words: str) -> None:
        self.typed[each] = words
        if visible(words) == self._now(each):
            del self.typed[each]

    def _input(self, each: Editable) -> Input:
        now = self._now(each)
        value, choices = self.typed.get(each, now), self._choices(each)
        if choices:
            value = value or (self._nothing if now else "")
            emptying = [self._nothing] if now and not each.is_ours("stage") else []
            choices = [*dict.fromkeys(filter(None, map(visible, (*choices, now, value, *emptying))))]
        return Input(
            f"{_tag(each)}_{digest(now)}",
            self._label(each),
            value,
            tuple(choices),
            self.faults.get(each) or self._hint(each),
            is_long(each),
            each in self.faults,
        )

    def _label(self, each: Editable) -> str:
        is_money = each.is_ours("amount") or (each.custom and each.custom.unit == "money")
        currency = self.draft.reader.currency if is_money else each.custom and each.custom.currency
        is_repeated = each.custom and sum(other.label == each.label for other in self.fields) > 1
        remark = each.name if is_repeated else currency
        return f"{each.label} ({remark})" if remark else each.label

    def _choices(self, each: Editable) -> list[str]:
        if each.type == "boolean":
            return [as_typed(each, flag, self.draft.asker.language) for flag in (1, 0)]
        return self.draft.reader.stages.offered() if each.is_ours("stage") else list(each.choices)

    def _hint(self, each: Editable) -> str:
        if each.type == "date" or each.is_ours(CLOSE_DATE):
            return self._say("day_hint")
        if each.choices or not (seen := self.draft.fields.seen(each).choices):
            return ""
        return self._say("examples", values=self._say.entry("comma").join(seen[:_MOST_EXAMPLES]))

    def _now(self, each: Editable) -> str:
        value = self.record.get(each.column(self.record))
        return visible(as_typed(each, value, self.draft.asker.language))

    @property
    def _say(self) -> Sentences:
        return sentences(self.draft.asker.language)

    @property
    def _nothing(self) -> str:
        return str(editing_words(self.draft.asker.language).entry("nothing")[0])


def _tag(each: Editable) -> str:
    """A company's own field keeps its slot when it is renamed."""
    return f"f{digest(each.kind, each.custom.slot if each.custom else each.name)[:8]}"
