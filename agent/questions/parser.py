"""From a question's text to a Request, only if every meaningful word is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.intents.tokens import words_of
from agent.questions.asking import Asking, follows
from agent.questions.gaps import Gap, gaps_in
from agent.questions.grammar.clauses import Clauses, mentions
from agent.questions.grammar.combination import AMOUNT, DEALS
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.doubts import may_have_clauses, readings_by_field, regions_of_deals
from agent.questions.interpretation import Reading, read
from agent.questions.library import Library
from agent.questions.periods import Calendar, Period
from agent.questions.question import Question
from agent.questions.records import Records, as_named
from agent.questions.request import Named, Request, Slot
from agent.questions.time_frame import (
    asked_of_the_past,
    period_kept,
    periods_compared,
    periods_meant,
    readings_by_tense,
    readings_of,
)
from agent.questions.vocabulary import Piece, Sentence

_PAST_TENSE = {"was", "were", "did"}
_MAX_TOKENS = 64
_DEAL_NAMES = 40  # how many of the shortest gaps are looked for among the deals
_GUESSES = 3  # how many of the shortest gaps are tried as a misspelt name


@dataclass(frozen=True)
class Understood:
    request: Request
    guessed_from: tuple[str, str] | None = None  # what was typed, and the name that it was taken for
    others: tuple[Request, ...] = ()  # less likely readings, to offer beside the answer


@dataclass(frozen=True)
class WhichPeriod:
    """The requests differ in their periods, and none is the likelier."""

    readings: tuple[Request, ...]


@dataclass(frozen=True)
class WhichField:
    """A name or a value is that of several fields."""

    readings: tuple[Request, ...]


@dataclass(frozen=True)
class Ambiguous:
    """The request lacks one slot, which any of the options could fill."""

    request: Request
    typed: str
    options: tuple[Named, ...]


@dataclass(frozen=True)
class NotFound:
    """It can only be a name, and nothing in Scope has it."""

    typed: str


Outcome = Understood | Ambiguous | WhichPeriod | WhichField | NotFound


@dataclass(frozen=True)
class _Fit:
    """A question that the text asks, provided that the gap names a record for the slot."""

    gap: Gap
    slot: Slot
    reading: Reading
    question: Question


@dataclass(frozen=True)
class Understanding:
    library: Library
    records: Records
    calendar: Calendar
    earlier: Request | None = None  # what the thread's last answer was to, if a saved question gave it
    in_conversation: bool = False  # whether there was a last answer at all

    def of(self, text: str) -> Outcome | None:
        if not 0 < len(words_of(text)) <= _MAX_TOKENS:
            return None
        sentence = Sentence(text, self.library.vocabulary, self.calendar)
        plain = self._plainly(sentence)
        if not plain:
            sentence.learn(self.records.phrases)
            plain = self._plainly(sentence)
        if sentence.is_command:
            return None
        usual, fits = self._with_names(sentence, plain)
        is_settled = usual and not self._may_mean_a_field(usual, sentence)
        for _ in () if is_settled else self.adding_clauses(sentence):
            found, more = self._with_names(sentence, self._plainly(sentence))
            if found:
                return found
            fits += more
        return usual or self._by_guess(fits) or _not_found(fits)

    def adding_clauses(self, sentence: Sentence) -> Iterator[None]:
        """First those that name their field, and only then values alone, which take a search."""
        fields = self.records.fields
        if not may_have_clauses(sentence, fields):
            return
        clauses = Clauses(sentence, fields, self.calendar, self.records.currency)
        is_in_a_region = any(it.kind == "names" and it.value[0].slot == "region" for it in sentence.pieces())
        regions = fields.names.get(("region",), ()) if is_in_a_region else ()
        earlier: list[Piece] = []
        for holding in (regions, fields.with_a_value_in(sentence.text)):
            pieces = [it for it in clauses.pieces(list(holding)) if not self._is_a_customer(it, sentence)]
            if pieces != earlier:
                sentence.drop(earlier)
                sentence.add(earlier := pieces)
                sentence.drop(regions_of_deals(sentence))
                yield

    def _is_a_customer(self, piece: Piece, sentence: Sentence) -> bool:
        """Alone, Acme is the customer, even if it is also another's parent company."""
        typed = sentence.typed(piece.start, piece.end)
        is_a_value = piece.kind == "condition" and piece.value[0].field.type == "text"
        return is_a_value and bool(self.records.customers.exactly(typed))

    def _may_mean_a_field(self, outcome: Outcome, sentence: Sentence) -> bool:
        """Where every word is ours and yet some are a field's name, as in "by customer region"."""
        if not isinstance(outcome, Understood) or not isinstance(
            self.library[outcome.request.question], Composed
        ):
            return False
        fields, meanings = self.records.fields, self.library.vocabulary.meanings
        return any(
            AMOUNT not in each.value and sentence.words[each.start : each.end] not in meanings
            for each in mentions(sentence, fields)
        ) or (
            "region" in outcome.request.named
            and any(it.table == DEALS for it in fields.names.get(("region",), ()))
        )

    def _with_names(self, sentence: Sentence, plain: Outcome | None) -> tuple[Outcome | None, list[_Fit]]:
        # Even where every word is known, one may be a name: "How much did I win with Total?"
        gaps = [gap for gap in gaps_in(sentence) if not plain or gap.is_capitalised_word]
        fits = [fit for gap in gaps for fit in self._fits(gap)]
        return self._by_name(fits) or plain, fits

    def would_take_as_a_name(self, sentence: Sentence, words: str) -> bool:
        """Whether these words look like a name, and the question would be answered if a record had it."""
        gaps = (gap for gap in gaps_in(sentence) if gap.name == words and gap.looks_like_a_name)
        return any(any(self._fits(gap)) for gap in gaps)

    def _plainly(self, sentence: Sentence) -> Outcome | None:
        reading = read(sentence.cover(0, len(sentence)) or ())
        question = reading and self._question(reading)
        if not reading or not question:
            return None
        return self._settle(question, reading, sentence)

    def _fits(self, gap: Gap) -> Iterator[_Fit]:
        if gap.name.isdigit() and not gap.noun:
            return  # "deal 500" may be an id, but "deals over 500" and "last 500 calls" are not
        slots: Sequence[Slot] = (gap.noun,) if gap.noun else ("customer", "opportunity", "person")
        for slot in slots:
            if slot == "customer" and gap.is_the_seller:
                continue
            placeholder = Piece(gap.start, gap.end, "names", (Named(slot, "", ""),))
            reading = read((*gap.before, placeholder, *gap.after))
            if reading and (question := self._question(reading)):
                yield _Fit(gap, slot, reading, question)

    def _by_name(self, fits: list[_Fit]) -> Outcome | None:
        """The longest name that a record has exactly."""
        longest = sorted(fits, key=lambda fit: -len(fit.gap))
        for fit in longest:
            matches = self.records.customers.exactly(fit.gap.name) if fit.slot == "customer" else []
            if found := fit.gap.accepted(as_named("customer", matches)):
                return self._fill(fit, found)
        of_deals = [fit for fit in longest if fit.slot == "opportunity" and not fit.gap.is_known]
        of_deals = of_deals[-_DEAL_NAMES:]
        deals = self.records.deals([fit.gap.name for fit in reversed(of_deals)]) if of_deals else {}
        for fit in of_deals:
            if found := fit.gap.accepted(deals.get(fit.gap.name) or self._deals_of_customer(fit.gap)):
                return self._fill(fit, found)
        return None

    def _deals_of_customer(self, gap: Gap) -> list[Named]:
        """For "the Acme deal"."""
        found = self.records.customers.find(gap.name) if gap.noun else []
        sure = ("name", "short name", *(["beginning"] if gap.name.isascii() else []))
        customers = as_named("customer", [each for each in found if each.how in sure])
        return [deal for each in gap.accepted(customers)[:5] for deal in self.records.open_deals_of(each)]

    def _by_guess(self, fits: list[_Fit]) -> Outcome | None:
        for slot in ("customer", "person"):
            open_to_doubt = [fit for fit in fits if fit.slot == slot and fit.gap.may_be_misspelt]
            for fit in sorted(open_to_doubt, key=lambda fit: len(fit.gap))[:_GUESSES]:
                names = self.records.customers if slot == "customer" else self.records.people
                matches = [each for each in names.loosely(fit.gap.name) if fit.gap.may_match(each.how)]
                if found := fit.gap.accepted(as_named(fit.slot, matches)):
                    outcome = self._fill(fit, found)
                    guess = (fit.gap.name.removeprefix("the "), found[0].name)
                    return (
                        replace(outcome, guessed_from=guess) if isinstance(outcome, Understood) else outcome
                    )
        return None

    def _fill(self, fit: _Fit, found: Sequence[Named]) -> Outcome | None:
        reading = replace(fit.reading, named={**fit.reading.named, fit.slot: tuple(found)})
        return self._settle(fit.question, reading, fit.gap.sentence, **{fit.slot: fit.gap.name})

    def _question(self, reading: Reading) -> Question | None:
        earlier = self.library[self.earlier.question] if self.earlier else None
        return Asking(self.library, self.records.fields, earlier, self.in_conversation).question(reading)

    def _settle(
        self, question: Question, reading: Reading, sentence: Sentence, **typed: str
    ) -> Outcome | None:
        ways = {it.id: (it, each) for each in readings_by_field(reading) if (it := self._question(each))}
        if len(ways) < 2:
            return self._requested(question, reading, sentence, **typed)
        outcomes = [self._requested(it, each, sentence, **typed) for it, each in ways.values()]
        requests = tuple(each.request for each in outcomes if isinstance(each, Understood))
        return WhichField(requests) if requests[1:] else None

    def _requested(
        self, question: Question, reading: Reading, sentence: Sentence, **typed: str
    ) -> Outcome | None:
        is_past = not _PAST_TENSE.isdisjoint(sentence.words)
        if is_past and reading.period:
            if not (of_the_past := asked_of_the_past(question, self.library)):
                return None
            question = of_the_past
        earlier = self.earlier if self.earlier and follows(reading) else Request(question.id)
        named = {slot: each for slot, each in earlier.named.items() if slot in question.slots}
        if reading.audience:
            named.pop("person", None)
        named |= {slot: options[0] for slot, options in reading.named.items()}
        kept = period_kept(earlier, self.library[earlier.question], question, self.calendar)
        periods = periods_meant(reading.period, question, self.calendar, kept) if reading.period else [kept]
        if not periods:
            return None
        count = reading.count or (earlier.count if earlier.question == question.id else None)
        audience = reading.audience or (None if "person" in reading.named else earlier.audience)
        request, *others = (Request(question.id, named, period, count, audience) for period in periods)
        if not (compared := self._compared(request, reading, earlier.against if kept else None)):
            return None
        request = compared
        doubts = [(slot, options) for slot, options in reading.named.items() if len(options) > 1]
        if len(doubts) > 1:
            return None
        if doubts:
            return Ambiguous(request, (_typed_names(sentence) | typed)[doubts[0][0]], doubts[0][1])
        if reading.period and self.calendar.is_in_doubt(reading.period):
            return WhichPeriod((request, *others))
        if request.against:
            return Understood(request)
        if question.undated and not request.period and self._leaves_open_which(reading, question):
            request, *narrower = readings_by_tense(request, question, is_past=is_past)
        else:
            request, *narrower = readings_of(request, question, self.calendar)
        return Understood(request, others=(*narrower, *others))

    def _compared(self, request: Request, reading: Reading, earlier: Period | None) -> Request | None:
        if not reading.against:
            return request if reading.period else replace(request, against=earlier)
        both = periods_compared(reading.against, request.period, self.calendar)
        is_clear = not (reading.period and self.calendar.is_in_doubt(reading.period))
        return replace(request, period=both[0], against=both[1]) if both and is_clear else None

    def _leaves_open_which(self, reading: Reading, question: Question) -> bool:
        """Its whole title, or a follow-up such as "and Ann?", asks for the question itself."""
        said = set(reading.concepts)
        title = set(self.library.titles.get(question.id, ["open_or_won"]))
        return bool(said) and "open_or_won" not in said and not title <= said


def _typed_names(sentence: Sentence) -> dict[str, str]:
    named = (piece for piece in sentence.pieces() if piece.kind == "names")
    return {piece.value[0].slot: sentence.typed(piece.start, piece.end) for piece in named}


def _not_found(fits: list[_Fit]) -> NotFound | None:
    sure = [fit.gap for fit in fits if fit.gap.is_surely_a_name]
    shortest = min((len(fit.gap) for fit in fits), default=0)
    return next((NotFound(gap.name) for gap in sure if len(gap) == shortest), None)
