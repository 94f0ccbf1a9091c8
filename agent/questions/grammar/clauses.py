"""Finds the fields that a sentence names, and conditions such as "over 50k" or 竞争对手是Rivalo."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from agent.intents.tokens import Phrase, joined, words_of
from agent.questions.grammar.combination import AMOUNT, CLOSED, LOSS_REASON, OPENED, Condition, Field, Test
from agent.questions.grammar.fields import CONCEPTS, Fields, is_called, written
from agent.questions.periods import ALL_TIME, STEPS_BACK, Calendar, Period
from agent.questions.vocabulary import Piece, Sentence, built_in_vocabulary, phrases_of
from agent.text.amounts import currency_signs, figure_in
from agent.text.numerals import value_of

_MOST_VALUES = 6  # in one condition
_LONGEST = 16  # tokens, of a name or a value
_LEAST_BARE_AMOUNT = 100  # "more than 3 deals" is not about their amounts
_HAN_AMOUNT = re.compile("[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*")
_COMPARISONS: tuple[Test, ...] = ("more", "at_least", "less", "at_most")
_AFTER_A_NUMBER: dict[str, Test] = {"or_more": "at_least", "or_less": "at_most"}

_Found = Iterator[tuple[int, Condition]]  # and where it ends


@cache
def _joints(kind: str) -> frozenset[Phrase]:
    return phrases_of(written()["joints"][kind])


def mentions(sentence: Sentence, fields: Fields) -> Iterator[Piece]:
    """Of fields. A name in full rules out those of the same table that it only hints at."""
    for start in range(len(sentence)):
        for end in range(start + 1, min(len(sentence), start + _LONGEST) + 1):
            if named := fields.names.get(words := sentence.words[start:end]):
                tables = {each.table for each in named if is_called(each, words)}
                meant = (each for each in named if is_called(each, words) or each.table not in tables)
                yield Piece(start, end, "field", tuple(meant))


class Clauses:
    def __init__(self, sentence: Sentence, fields: Fields, calendar: Calendar, currency: str | None) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._fields, self._calendar, self._currency = fields, calendar, currency
        self._mentions = list(mentions(sentence, fields))
        self._periods = [piece for piece in sentence.pieces() if piece.kind == "period"]
        self._has_two_periods = sum(piece.kind == "period" for piece in sentence.known()) > 1
        self._is_of_customers = any(piece.value == ("customer",) for piece in sentence.known())

    def pieces(self, holding: Sequence[Field]) -> Iterator[Piece]:
        """Each condition comes with every field that it could be about. `holding` need not be named."""
        yield from self._comparisons()
        yield from self._steps_back()
        yield from self._reasons_for_losing()
        found: dict[tuple[int, int], dict[Field, Condition]] = defaultdict(dict)
        for mention in self._mentions:
            for field in mention.value:
                for start, end, condition in self._around(mention, field):
                    found[start, end].setdefault(field, condition)
        for start, end, condition in self._unnamed(holding):
            found[start, end].setdefault(condition.field, condition)
        for mention in self._mentions:  # 续约 is a kind of deal, and a customer's date
            if (
                self._is_of_customers
                or not mention.value[0].is_date
                or (mention.start, mention.end) not in found
            ):
                yield from self._uses(mention)
        for (start, end), conditions in found.items():
            for first in (start, *self._ahead_of(start, "also")):
                yield Piece(first, end, "condition", tuple(conditions.values()))
            rivals = self._fields.names.get(("competitor",), ())
            if named := tuple(it for field, it in conditions.items() if field in rivals and it.test == "is"):
                yield from (Piece(at, end, "condition", named) for at in self._ahead_of(start, "facing"))
                yield from (Piece(at, end, "lost to", named) for at in self._ahead_of(start, "lost_to"))
                for last in self._past(end, "competing"):
                    yield from (Piece(at, last, "condition", named) for at in self._ahead_of(start, "with"))

    def unknown_value(self) -> tuple[Field, str] | None:
        """The field and the words after its "is", if those are all that is not understood."""
        unknown = self._sentence.unknown()
        for mention in self._mentions:
            texts = [field for field in mention.value if field.type == "text"]
            for start in self._past(mention.end, "is", "not") if texts and unknown else ():
                if mention.end <= unknown[0][0] <= start < unknown[-1][1] and not unknown[2:]:
                    return self._fields.first_in_use(texts), self._sentence.typed(start, unknown[-1][1])
        return None

    def _uses(self, mention: Piece) -> Iterator[Piece]:
        meaning = built_in_vocabulary().meanings.get(self._words[mention.start : mention.end], ())
        if AMOUNT in mention.value or not set(meaning).isdisjoint(CONCEPTS):
            return  # the vocabulary reads it
        yield mention
        if numbers := tuple(field for field in mention.value if field.is_number):
            yield from (
                Piece(at, mention.end, "total", numbers) for at in self._ahead_of(mention.start, "total")
            )
            yield from (
                Piece(mention.start, at, "total", numbers) for at in self._past(mention.end, "in_total")
            )
        if dates := tuple(field for field in mention.value if field.is_date):
            yield from (
                Piece(at, mention.end, "dated", dates) for at in self._ahead_of(mention.start, "dated")
            )

    def _comparisons(self) -> Iterator[Piece]:
        for period in self._periods:
            starts = self._ahead_of(period.start, "against")
            for end in (period.end, *self._past(period.end, "by_how_much")):
                yield from (Piece(start, end, "against", period.value) for start in starts)
            for start in self._ahead_of(period.start, "with"):
                yield from (
                    Piece(start, end, "against", period.value) for end in self._past(period.end, "compared")
                )

    def _steps_back(self) -> Iterator[Piece]:
        for start, step in product(range(len(self._words)), STEPS_BACK):
            for end in self._past(start, step):
                # In 环比11月, November is the earlier period, and not the one asked about.
                if self._words[start].isascii() or all(period.start != end for period in self._periods):
                    for last in (end, *self._past(end, "growth", "by_how_much")):
                        yield Piece(start, last, "against", step)

    def _reasons_for_losing(self) -> Iterator[Piece]:
        for start in range(len(self._words)) if LOSS_REASON in self._fields.all else ():
            for at in self._past(start, "lost_on"):
                yield from (
                    Piece(start, end, "lost to", (it,)) for end, it in self._texts(at, LOSS_REASON, "or")
                )

    def _around(self, mention: Piece, field: Field) -> Iterator[tuple[int, int, Condition]]:
        start, end = mention.start, mention.end
        yield from ((start, last, condition) for last, condition in self._after(end, field))
        for first in range(max(0, start - _LONGEST), start):  # "Gold tier", "over 50k in ARR"
            found = self._numbers(first, field) if field.is_number else self._texts(first, field, "or")
            for last, condition in found:
                if start in (last, *self._past(last, "in") * field.is_number):
                    yield first, end, condition
        if field.type == "boolean":
            yield from (
                (at, end, Condition(field, "not", (True,)))
                for at in self._ahead_of(start, "except", "lacking")
            )
        else:
            yield from ((at, end, Condition(field, "empty")) for at in self._ahead_of(start, "lacking"))
            if field.type == "text":
                yield from ((at, end, Condition(field, "filled")) for at in self._ahead_of(start, "having"))

    def _after(self, at: int, field: Field) -> _Found:
        for test in ("empty", "filled"):
            yield from ((end, Condition(field, test)) for end in self._past(at, test))
        for start in (at, *self._past(at, "is")):
            yield from self._texts(start, field, "or", "and")
            yield from self._numbers(start, field, exactly=start > at)
            yield from self._days(start, field)
            for word in ("yes", "no") if field.type == "boolean" and start > at else ():
                yield from (
                    (end, Condition(field, "is", (word == "yes",))) for end in self._past(start, word)
                )
        for start in self._past(at, "not"):
            yield from ((end, it._replace(test="not")) for end, it in self._texts(start, field, "or", "and"))
            if field.type == "boolean":
                yield from ((end, Condition(field, "not", (True,))) for end in self._past(start, "yes"))

    def _unnamed(self, holding: Sequence[Field]) -> Iterator[tuple[int, int, Condition]]:
        """An amount, or a value that no field's name comes with."""
        for start in range(len(self._words)):
            for end, condition in self._numbers(start, AMOUNT):
                if max(condition.values) >= _LEAST_BARE_AMOUNT:
                    yield start, end, condition
            for field in holding:
                for end, condition in self._texts(start, field, "or", alone=True):
                    yield start, end, condition
                before = self._ahead_of(start, "except")
                for end, condition in self._texts(start, field, "or", "and", alone=True):
                    after = self._past(end, "aside")
                    spans = ((first, last) for first in (start, *before) for last in (end, *after))
                    yield from (
                        (*span, condition._replace(test="not")) for span in spans if span != (start, end)
                    )

    def _texts(
        self, at: int, field: Field, *joints: str, alone: bool = False, room: int = _MOST_VALUES
    ) -> _Found:
        """One value, or several."""
        known = self._fields.values(field) if field.type == "text" and room else {}
        for end in range(at + 1, min(len(self._words), at + _LONGEST) + 1) if known else ():
            words = self._words[at:end]
            found = next(filter(None, map(known.get, _readings(words))), None)
            if not found or (alone and not _can_stand_alone(words)):
                continue
            yield end, Condition(field, "is", (found[0],), tuple(found[1]))
            for start in self._past(end, *joints) or [end] * ("and" in joints):  # a comma leaves no token
                for last, more in self._texts(start, field, *joints, alone=alone, room=room - 1):
                    yield last, Condition(field, "is", (found[0], *more.values), (*found[1], *more.stored))

    def _numbers(self, at: int, field: Field, *, exactly: bool = False) -> _Found:
        if not field.is_number:
            return
        for test in _COMPARISONS:
            for end, value in self._amounts(self._past(at, test), field):
                yield end, Condition(field, test, (value,))
        for end, value in self._amounts([at], field):
            yield from [(end, Condition(field, "is", (value,)))] * exactly
            for joint, test in _AFTER_A_NUMBER.items():
                yield from ((last, Condition(field, test, (value,))) for last in self._past(end, joint))
        between = self._past(at, "between")
        for middle, low in self._amounts(between or [at], field):
            for end, high in self._amounts(self._past(middle, "up_to"), field):
                is_scaled_alike = 0 <= low <= high and not 0 < low * 1000 <= high  # not "between 5 and 10k"
                for last in (*self._past(end, "both"), *[end] * bool(between)) if is_scaled_alike else ():
                    yield last, Condition(field, "between", (low, high))

    def _amounts(self, starts: Iterable[int], field: Field) -> Iterator[tuple[int, float]]:
        currency = field.currency or self._currency
        for start in starts:
            for end in range(start + 1, min(len(self._words), start + 8) + 1):
                typed = self._sentence.typed(start, end)
                if field.unit == "percent" or "%" in field.label:
                    typed = typed.removesuffix("%")
                if field.column == "employees":
                    typed = typed.removesuffix("人")
                if _HAN_AMOUNT.fullmatch(typed):
                    yield end, float(value_of(typed))
                elif (figure := figure_in(typed)) and " " not in figure.digits:
                    sign = figure.unit.sign
                    if not (sign and currency) or currency in currency_signs()[sign]:
                        yield end, round(figure.value(".") * (figure.unit.scale or 1), 6)

    def _days(self, at: int, field: Field) -> _Found:
        if not field.is_date:
            return
        for end, period in self._periods_from(self._past(at, "before"), field):
            yield end, Condition(field, "before", (str(period.start),))
        for end, period in self._periods_from(self._past(at, "after"), field):
            yield end, Condition(field, "after", (str(period.last),))
        for end, period in self._periods_from((at, *self._past(at, "in")), field):
            yield from (
                (last, Condition(field, "before", (str(period.start),)))
                for last in self._past(end, "earlier")
            )
            yield from (
                (last, Condition(field, "after", (str(period.last),))) for last in self._past(end, "later")
            )
            # The only period of a question is its own, which a follow-up can change.
            if self._has_two_periods:
                yield end, Condition(field, "during", (str(period.start), str(period.last)))

    def _periods_from(self, starts: Sequence[int], field: Field) -> Iterator[tuple[int, Period]]:
        for piece in self._periods:
            if piece.start in starts and not self._calendar.is_in_doubt(piece.value):
                both = (
                    replace(self._calendar, ahead=ahead) for ahead in (False, field not in (OPENED, CLOSED))
                )
                periods = [it for each in both if (it := each.read_joined(piece.value)) and it != ALL_TIME]
                if periods:
                    yield piece.end, min(periods, key=lambda it: abs(it.start - self._calendar.today))

    def _past(self, at: int, *kinds: str) -> list[int]:
        """Where each joint of these kinds ends that begins here."""
        joints = (joint for kind in kinds for joint in _joints(kind))
        return sorted({at + len(joint) for joint in joints if self._words[at : at + len(joint)] == joint})

    def _ahead_of(self, at: int, *kinds: str) -> list[int]:
        return [start for start in range(at) if at in self._past(start, *kinds)]


def _readings(words: Phrase) -> Iterator[Phrase]:
    yield words
    yield (*words[:-1], words[-1].removesuffix("s"))
    text = joined(words)
    yield from (
        words_of(name) for name, others in built_in_vocabulary().also_called.items() if text in others
    )


def _can_stand_alone(words: Phrase) -> bool:
    """Not the Closed of a forecast category, since "not closed" means something else."""
    vocabulary, text = built_in_vocabulary(), joined(words)
    is_ours = words in vocabulary.meanings or text in vocabulary.warnings or words in _joints("yes")
    return len(text) > 1 and not is_ours and any(map(str.isalpha, text))
