"""Sorts a question's pieces by the part that each plays: a grouping, a condition, a date, a figure."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Condition, Field
from agent.questions.grammar.fields import CONCEPTS, Fields, are_namesakes
from agent.questions.interpretation import Reading
from agent.questions.vocabulary import Piece

_GROUPS = {
    "rep": c.REP, "teams": c.TEAM, "customer": c.CUSTOMER, "month": c.MONTH, "quarter": c.QUARTER,
    "year": c.YEAR, "product": c.PRODUCT, "stage": c.STAGE, "region": c.REGION,
    "industry": c.INDUSTRY,
}  # fmt: skip
_FILLS = {c.REP: "person", c.CUSTOMER: "customer", c.PRODUCT: "product", c.STAGE: "stage", c.REGION: "region"}
_NOT_OF_A_DEAL = {("cycle",), ("win_rate",), ("average",), ("number",), ("weighted",)}


class Unreadable(Exception):
    """The words do not go together in the one way that the grammar knows."""


@dataclass
class Terms:
    words: set[str]  # the concepts that play none of these parts
    by: list[Field] = field(default_factory=list)
    nouns: list[Field] = field(default_factory=list)  # they could group, and come with no "by"
    numbers: list[Field] = field(default_factory=list)
    by_number: Field | None = None  # "by ARR" ranks, unless something else is measured
    conditions: list[Condition] = field(default_factory=list)
    dated: Field | None = None


def terms_of(reading: Reading, fields: Fields, table: str) -> Terms:
    terms, pieces = Terms(set(reading.concepts)), reading.pieces
    is_grouping = False
    for at, piece in enumerate(pieces):
        before, after = pieces[at - 1] if at else None, pieces[at + 1] if pieces[at + 1 :] else None
        follows_a_group = is_grouping and not (before and before.value == ("by",))
        if piece.kind in ("condition", "lost to"):
            meant = _meant([each.field for each in piece.value], fields, table)
            condition = next(each for each in piece.value if each.field == meant)
            if meant.is_number and meant.table == c.DEALS and before:  # or is it the group's total?
                need(not follows_a_group and before.value not in _NOT_OF_A_DEAL and before.kind != "field")
            terms.conditions.append(condition)
            terms.words |= {"lost"} if piece.kind == "lost to" else set()
        elif candidates := _candidates(piece, fields):
            terms.words -= set(piece.value) if piece.kind == "words" else set()
            named = _meant(candidates, fields, table)
            beside = [each for each in (before, after) if each]
            is_grouping = _add(terms, named, piece, beside, is_grouping=is_grouping)
            continue
        elif piece.value == ("and",) and before:
            joins_groups = (
                follows_a_group and after and (after.value == ("by",) or _candidates(after, fields))
            )
            need(joins_groups or (before.kind == "condition" and (not after or after.kind == "condition")))
            is_grouping = bool(joins_groups)
            continue
        elif piece.value == ("where",):
            need(after and (after.kind in ("condition", "field") or _candidates(after, fields)))
        is_grouping = piece.value == ("by",) or (is_grouping and piece.value in (("close",), ("closing",)))
    # "With competitor Rivalo" does not also say that there is one.
    tested = {each.field for each in terms.conditions if each.test == "is"}
    terms.conditions = [
        each for each in terms.conditions if each.test != "filled" or each.field not in tested
    ]
    return terms


def _add(terms: Terms, named: Field, piece: Piece, beside: Sequence[Piece], *, is_grouping: bool) -> bool:
    """Whether it groups, so that the next may too."""
    is_by = any(each.value == ("by",) and each.end <= piece.start for each in beside)
    if named.is_date and (
        piece.kind == "dated" or (not is_by and any(each.kind == "period" for each in beside))
    ):
        need(not terms.dated)
        terms.dated = named
    elif named.is_number:
        if is_by:
            need(not terms.by_number)
            terms.by_number = named
        else:
            terms.numbers.append(named)
        terms.words |= {"total"} if piece.kind == "total" else set()
    elif not is_by and any(_names_one(named, each) for each in beside):
        pass  # "owner is Ann"
    elif is_grouping or named == c.TEAM:
        terms.by.append(named)
        return True
    elif named.type == "boolean":
        terms.conditions.append(Condition(named, "is", (True,)))
    elif named == c.CUSTOMER and any(map(_is_of_customers, beside)):
        terms.words.add("such customers")  # "revenue from Gold customers"
    else:
        terms.nouns.append(named)
    return False


def _names_one(noun: Field, piece: Piece) -> bool:
    return piece.kind == "names" and piece.value[0].slot == _FILLS.get(noun) and not piece.value[0].is_team


def _is_of_customers(piece: Piece) -> bool:
    if piece.kind == "names":
        return bool(piece.value[0].slot == "region")
    return piece.kind == "condition" and any(each.field.table == c.CUSTOMERS for each in piece.value)


def _candidates(piece: Piece, fields: Fields) -> Sequence[Field]:
    if piece.kind in ("field", "total", "dated"):
        return tuple(piece.value)
    if piece.kind != "words" or len(piece.value) != 1:
        return ()
    named = fields.names.get(piece.value, ()) if piece.value[0] in CONCEPTS else ()
    return named or ([_GROUPS[piece.value[0]]] if piece.value[0] in _GROUPS else ())


def _meant(candidates: Sequence[Field], fields: Fields, table: str) -> Field:
    """A customer has many deals, so a deal's field says nothing of one."""
    usable = [each for each in candidates if table == c.DEALS or each.table != c.DEALS]
    need(usable)
    return fields.first_in_use([each for each in usable if are_namesakes(each, usable[0])])


def need(is_so: object) -> None:
    if not is_so:
        raise Unreadable
