"""Which question a reading asks, by itself or together with the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.questions.grammar.combination import CUSTOMERS, STAGE
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.composition import amended, carried_on, composed
from agent.questions.grammar.fields import Fields
from agent.questions.interpretation import Reading
from agent.questions.library import Library
from agent.questions.question import Question
from agent.questions.request import Slot

GROUPINGS = {"product", "rep", "teams", "customer", "industry", "region", "stage", "month", "quarter", "year"}


@dataclass(frozen=True)
class Asking:
    library: Library
    fields: Fields
    earlier: Question | None
    in_conversation: bool

    def question(self, reading: Reading) -> Question | None:
        if not follows(reading):
            return self._alone(reading, reading.slots)
        if self.earlier:
            return self._following(reading, self.earlier)
        if self.in_conversation or reading.refers:
            return None  # it builds on something that only the model can know
        return self._alone(reading, reading.slots)

    def _alone(self, reading: Reading, slots: frozenset[Slot]) -> Question | None:
        """A saved question comes before the grammar."""
        if not reading.is_compound and (saved := self.library.find(reading.concepts, slots)):
            return saved
        it = composed(reading, slots, self.fields)
        if it and it.field and not (it.groups or it.conditions or it.order or it.measure == "average"):
            if slots == {"opportunity"} and it.status == "all":
                return self.library["deal_at_a_glance"]
            if slots == {"customer"} and it.table == CUSTOMERS:
                return self.library["customer_at_a_glance"]
        return self.library.combined(it, slots)

    def _following(self, reading: Reading, earlier: Question) -> Question | None:
        concepts, slots = reading.concepts, reading.slots
        with_record = slots | {earlier.requires} if earlier.requires else slots
        if reading.refers:
            return self._alone(reading, with_record) if with_record != slots else None
        only_counts = reading.count and concepts == ["recent" if earlier.latest else "top"]
        if not reading.is_compound and (not concepts or only_counts):
            if "stage" in slots and earlier.id == "pipeline_by_stage":
                earlier = self.library["open_deals"]  # a table of one stage would be one row
            return earlier if slots <= earlier.slots and (slots or reading.audience) else None
        if isinstance(earlier, Composed):
            return self._of_the_same_deals(reading, earlier)
        if len(concepts) == 1 and concepts[0] in GROUPINGS and not reading.is_compound:
            kept = [each for each in self.library.titles[earlier.id] if each not in GROUPINGS]
            return self.library.find([*kept, *concepts], slots) if kept else None
        if self._may_keep_split(concepts, earlier):
            return None
        return self._alone(reading, with_record) or self._alone(reading, slots)

    def _of_the_same_deals(self, reading: Reading, earlier: Composed) -> Question | None:
        """A condition that was set is never dropped unsaid."""
        before, slots = earlier.combination, reading.slots
        if changed := amended(before, reading, self.fields):
            return self.library.combined(changed, slots)
        question = self._alone(reading, slots)
        if isinstance(question, Composed):
            return self.library.combined(carried_on(before, question.combination, reading), slots)
        is_split = not (set(before.groups) <= {STAGE} or before.order) and self._can_be_split(
            reading.concepts
        )
        return None if before.conditions or is_split else question

    def _may_keep_split(self, concepts: Sequence[str], earlier: Question) -> bool:
        """After "calls by rep", "and the revenue?" may be each rep's or the whole."""
        was_split = " by " in earlier.title.en and not GROUPINGS.isdisjoint(self.library.titles[earlier.id])
        is_saved = self.library.find(concepts, frozenset())
        return was_split and GROUPINGS.isdisjoint(concepts) and (not is_saved or self._can_be_split(concepts))

    def _can_be_split(self, concepts: Sequence[str]) -> bool:
        splits = (self.library.find([*concepts, each], frozenset()) for each in GROUPINGS)
        return GROUPINGS.isdisjoint(concepts) and any(splits)


def follows(reading: Reading) -> bool:
    """A name by itself opens that record, while a period or a grouping can only follow on."""
    if reading.continues or reading.refers:
        return True
    named = len(reading.concepts) + sum(piece.kind in ("field", "total") for piece in reading.pieces)
    has_conditions = any(piece.kind in ("condition", "lost to") for piece in reading.pieces)
    if named:
        return reading.grouped and named == 1 and not reading.slots and not has_conditions
    return not has_conditions and (reading.slots == {"period"} or bool(reading.against and not reading.slots))
