"""Where a field's name or value could be read in another way."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from agent.questions.grammar.clauses import mentions
from agent.questions.grammar.combination import DEALS, Condition, Field
from agent.questions.grammar.fields import Fields, are_namesakes
from agent.questions.interpretation import Reading
from agent.questions.vocabulary import Piece, Sentence

_MOST_READINGS = 16
_SHORT = 8  # tokens, as a follow-up is
_LEAD_IN = {"and", "then", "me", "team"}
_SUBJECTS = {
    "deal", "customer", "pipeline", "open", "won", "lost", "closed", "closing", "revenue", "win_rate",
    "cycle", "ranking", "amount", "product", "rep",
}  # fmt: skip


def may_have_clauses(sentence: Sentence, fields: Fields) -> bool:
    """Looking for values reads every deal in Scope, which a greeting is not worth."""
    said = {concept for piece in sentence.pieces() if piece.kind == "words" for concept in piece.value}
    is_terse = len(sentence) <= _SHORT and (said & _LEAD_IN or "in" in sentence.words)  # What's in commit?
    return bool(is_terse or said & _SUBJECTS) or any(mentions(sentence, fields))


def regions_of_deals(sentence: Sentence) -> Iterator[Piece]:
    """A region's name is the customer's only where the deals have none of their own."""
    own = {
        (piece.start, piece.end)
        for piece in sentence.pieces()
        if piece.kind == "condition" and any(each.field[:2] == (DEALS, "region") for each in piece.value)
    }
    named = (
        piece for piece in sentence.pieces() if piece.kind == "names" and piece.value[0].slot == "region"
    )
    return (piece for piece in named if (piece.start, piece.end) in own)


def readings_by_field(reading: Reading) -> Iterator[Reading]:
    """One for each field that a piece may be about. Namesakes in other tables are no doubt: see `terms`."""
    for pieces in (
        islice(product(*map(_narrowed, reading.pieces)), _MOST_READINGS) if reading.is_compound else ()
    ):
        yield replace(reading, pieces=pieces)


def _narrowed(piece: Piece) -> list[Piece]:
    if piece.kind not in ("field", "total", "dated", "condition", "lost to"):
        return [piece]
    fields: list[Field] = [each.field if isinstance(each, Condition) else each for each in piece.value]
    is_a_value = piece.kind == "condition" and fields[0].type == "text"
    # A name is the deal's field before it is the customer's. A value has no such order.
    rivals = [each for each in fields if is_a_value or each.table == fields[0].table]
    ways = (
        tuple(value for value, field in zip(piece.value, fields, strict=True) if are_namesakes(field, each))
        for each in rivals
    )
    narrowed = [piece._replace(value=way) for way in dict.fromkeys(ways)]
    return narrowed if narrowed[1:] else [piece]
