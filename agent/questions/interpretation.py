"""What a row of pieces says: its concepts, its slots and whose figures it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from agent.questions.request import Audience, Named, Slot
from agent.questions.vocabulary import Piece

MAX_COUNT = 100

_TAKES_A_COUNT = {"top", "biggest", "most", "highest", "recent", "oldest", "first", "smallest"}
_WIDEST_FIRST: tuple[Audience, ...] = ("company", "team", "me")
_GRAMMAR = {*get_args(Audience), "did", "it"}


@dataclass
class Reading:
    concepts: list[str] = field(default_factory=list)
    named: dict[Slot, tuple[Named, ...]] = field(default_factory=dict)  # more than one if namesakes
    period: str | None = None
    count: int | None = None
    audience: Audience | None = None
    continues: bool = False  # it begins like "and…" or "what about…"
    grouped: bool = False  # it says "by product", not only "product"
    refers: bool = False  # it says "its" or "this customer"
    against: str | None = None  # the period to compare with
    is_compound: bool = False  # it has a field, a condition or an "and", which only the grammar can read
    pieces: tuple[Piece, ...] = ()  # those that mean something

    @property
    def slots(self) -> frozenset[Slot]:
        given: dict[Slot, object] = {"period": self.period, "count": self.count}
        return frozenset(self.named) | {slot for slot, value in given.items() if value}


def read(pieces: Sequence[Piece]) -> Reading | None:
    """None if a slot is filled twice, or a word stands where it could mean something else."""
    meaningful = [piece for piece in pieces if piece.value not in ((), ("then",))]
    if [piece.value for piece in meaningful] == [("number", "deal")]:
        return None  # "by deals" alone reorders the last answer
    reading = Reading(pieces=tuple(meaningful))
    for at, piece in enumerate(meaningful):
        before = meaningful[at - 1] if at else None
        after = meaningful[at + 1] if at + 1 < len(meaningful) else None
        if not (_add_words if piece.kind == "words" else _add_slot)(reading, before, piece, after):
            return None
    said = set(reading.concepts)
    reading.audience = (
        "own" if "own" in said else next((each for each in _WIDEST_FIRST if each in said), None)
    )
    reading.refers = "it" in said
    renamed = {"how": "glance"}
    if "deal" not in said or said & {"won", "revenue"}:
        renamed["generate"] = "make"
    if "did" in said:
        renamed |= {"close": "closed", "create": "opened"} | (
            {"hit": "attainment"} if "quota" in said else {}
        )
    reading.concepts = [renamed.get(each, each) for each in reading.concepts if each not in _GRAMMAR]
    if pieces and pieces[-1].value == ("then",) and len(reading.concepts) + bool(reading.audience) <= 1:
        reading.continues = True  # 上个季度呢
    return None if _is_in_doubt(reading, said) else reading


def _is_in_doubt(reading: Reading, said: set[str]) -> bool:
    only_glance = set(reading.concepts) == {"glance"}
    asks_for_advice = "how" in said and not only_glance and "changed" not in said  # How do I win deals?
    return (
        ("me" in said and any(not named.is_team for named in reading.named.get("person", ())))  # Ann and I
        or {"own", "team"} <= said  # my own team
        or asks_for_advice
        or (
            only_glance and not (reading.named or reading.audience or reading.refers or reading.is_compound)
        )  # details of what?
    )


def _add_words(reading: Reading, before: Piece | None, piece: Piece, after: Piece | None) -> bool:
    match piece.value:
        case ("and",):
            reading.continues |= before is None
            reading.is_compound |= before is not None
        case ("by",):  # "by product" and "by Ann", but "by March" is a deadline
            reading.grouped = True
            if after and after.kind == "names":
                return bool(after.value[0].slot == "person")
            return bool(after and after.kind in ("words", "field", "total") and after.value != ("deal",))
        case ("first",):  # 前五 is the top five, but 三月前 is before March
            reading.concepts.append("top")
            return bool(after and after.kind == "count" and after.start == piece.end)
        case ("how",) if after is None:  # 赢率如何
            reading.concepts.append("glance")
        case ("quantity",):  # 多少客户 counts them; 赢率多少 only asks
            reading.concepts.append(
                "number" if after and after.kind in ("words", "condition") else "quantity"
            )
        case concepts:
            reading.concepts += concepts
    return True


def _add_slot(reading: Reading, before: Piece | None, piece: Piece, after: Piece | None) -> bool:
    filled = reading.slots
    if piece.kind not in ("period", "count", "names"):
        is_second = piece.kind == "against" and reading.against
        reading.against = piece.value if piece.kind == "against" else reading.against
        reading.is_compound = True
        return not is_second
    if piece.kind == "period":
        reading.period = piece.value
    elif piece.kind == "count":
        beside = {
            concept for each in (before, after) if each and each.kind == "words" for concept in each.value
        }
        if not (beside & _TAKES_A_COUNT and 1 <= piece.value <= MAX_COUNT):
            return False
        reading.count = piece.value
    else:
        reading.named[piece.value[0].slot] = piece.value
    return reading.slots != filled
