"""What the model tried to put on a card and then gave up, so that the asker is told whatever it says."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from pydantic import ValidationError

from agent.abilities.updates.dictation import Dictation, Impossible
from agent.abilities.updates.operations import MAX_OPERATIONS, TAKES, Operation
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.conversation.ability import Call
from agent.conversation.proposal import Kind
from agent.text.language import Sentences

_ABOUT: dict[str, tuple[Kind, ...]] = {
    "deal_id": ("opportunities",),
    "customer_id": ("customers",),
    "id": ("contacts", "tasks"),
}
_CHANGED_BY = {"change_deal": "deal_id", "change_contact": "id"}
_LONGEST_VALUE = 80


@dataclass(eq=False)
class _Wish:
    """An operation as the model wrote it, which may not be a valid one."""

    op: str
    values: dict[str, Any]
    round: int

    def shared_with(self, other: "_Wish") -> int:
        return sum(other.values.get(field) == value for field, value in self.values.items())

    def may_have_become(self, other: "_Wish") -> bool:
        is_other_field = self.op == "set_field" and self.values.get("value") != other.values.get("value")
        if is_other_field and self.values.get("field") != other.values.get("field"):
            return False
        return self.op == other.op and (other.round > self.round or self.values == other.values)

    def lacking_in(self, other: "_Wish") -> dict[str, Any]:
        """A field that does not exist may have come back under its right name."""
        lost = {field: value for field, value in self.values.items() if field not in other.values}
        gained = [value for field, value in other.values.items() if field not in self.values]
        return {
            field: value
            for field, value in lost.items()
            if field not in _ABOUT and len(gained) < len(lost) and value not in gained
        }


def omissions(
    calls: Sequence[Call], new_draft: Callable[[], Dictation], records: VisibleRecords, say: Sentences
) -> Iterator[str]:
    """A line of plain text for each thing in a refused call that no accepted call made good."""
    accepted = _wishes([call for call in calls if not call.failed])
    for call in (call for call in calls if call.failed):
        wishes, draft = _wishes([call]), new_draft()
        repairs = _repairs(wishes, accepted)
        for wish in wishes:
            why = _refusal(wish, draft) or ("limit" if len(_operations(call)) > MAX_OPERATIONS else "dropped")
            lacking = wish.lacking_in(repairs[wish]) if wish in repairs else wish.values
            if lacking or wish not in repairs:
                reason = say(f"left_out.why.{why}", limit=MAX_OPERATIONS)
                yield say("left_out.line", what=_described(wish, lacking, records, say), why=reason)


def _operations(call: Call) -> list[dict[str, Any]]:
    given = call.arguments.get("operations")
    return [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []


def _wishes(calls: Sequence[Call]) -> list[_Wish]:
    """Changes to one record are one wish, however they were split."""
    wishes: dict[object, _Wish] = {}
    for call in calls:
        for operation in _operations(call):
            values = {field: value for field, value in operation.items() if value not in (None, "", [])}
            op = str(values.pop("op", ""))
            record = values.get(_CHANGED_BY.get(op, ""))
            key = (op, str(record), call.round) if record else len(wishes)
            wishes.setdefault(key, _Wish(op, {}, call.round)).values.update(values)
    return list(wishes.values())


def _repairs(wishes: Sequence[_Wish], accepted: Sequence[_Wish]) -> dict[_Wish, _Wish]:
    """The most alike are paired first, and each accepted one stands for one wish."""
    pairs = [(wish, other) for wish, other in product(wishes, accepted) if wish.may_have_become(other)]
    repairs: dict[_Wish, _Wish] = {}
    for wish, other in sorted(pairs, key=lambda pair: -pair[0].shared_with(pair[1])):
        if wish not in repairs and other not in repairs.values():
            repairs[wish] = other
    return repairs


def _refusal(wish: _Wish, draft: Dictation) -> str | None:
    try:
        draft.add(Operation.model_validate({"op": wish.op, **wish.values}))
    except ValidationError:
        taken = " ".join(TAKES.get(wish.op, ())).split()
        return "invalid" if taken and wish.values.keys() <= set(taken) else "unsupported"
    except Impossible as refusal:
        return refusal.why
    return None


def _described(wish: _Wish, lacking: dict[str, Any], records: VisibleRecords, say: Sentences) -> str:
    labels = say.entry("left_out.labels")

    def label(name: str) -> str:
        return str(labels.get(name, name.replace("_", " ")))

    names = (
        str(record[NAMED_BY[kind]])
        for field, kinds in _ABOUT.items()
        for kind in kinds
        if field in wish.values and (record := records.get((kind, str(wish.values[field]))))
    )
    values = (
        f"{label(field)} {str(value)[:_LONGEST_VALUE]}".strip()
        for field, value in lacking.items()
        if field not in _ABOUT
    )
    return " · ".join(filter(None, (label(wish.op), next(names, ""), *values)))
