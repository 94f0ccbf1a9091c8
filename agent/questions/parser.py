"""From a question's text to a Request, only if every meaningful word is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.intents.tokens import words_of
from agent.questions.gaps import Gap, gaps_in
from agent.questions.interpretation import Reading, read
from agent.questions.library import Library
from agent.questions.periods import Calendar
from agent.questions.question import Question
from agent.questions.records import Records, as_named
from agent.questions.request import Named, Request, Slot
from agent.questions.time_frame import (
    asked_of_the_past,
    period_kept,
    periods_meant,
    readings_by_tense,
    readings_of,
)
from agent.questions.vocabulary import Piece, Sentence

GROUPINGS = {
    "product",
    "rep",
    "teams",
    "customer",
    "industry",
    "region",
    "stage",
    "month",
    "quarter",
    "year",
}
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
class Ambiguous:
    """The request lacks one slot, which any of the options could fill."""

    request: Request
    typed: str
    options: tuple[Named, ...]


@dataclass(frozen=True)
class NotFound:
    """It can only be a name, and nothing in Scope has it."""

    typed: str


Outcome = Understood | Ambiguous | WhichPeriod | NotFound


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
        # Even where every word is known, one may be a name: "How much did I win with Total?"
        gaps = [gap for gap in gaps_in(sentence) if not plain or gap.is_capitalised_word]
        fits = [fit for gap in gaps for fit in self._fits(gap)]
        return self._by_name(fits) or plain or self._by_guess(fits) or _not_found(fits)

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
        """The question that the reading asks, by itself or together with the one before."""
        if not self._follows(reading):
            return self.library.find(reading.concepts, reading.slots)
        if self.earlier:
            return self._following(reading, self.library.questions[self.earlier.question])
        if self.in_conversation or reading.refers:
            return None  # it builds on something that only the model can know
        return self.library.find(reading.concepts, reading.slots)

    def _following(self, reading: Reading, earlier: Question) -> Question | None:
        concepts, slots = reading.concepts, reading.slots
        with_record = slots | {earlier.requires} if earlier.requires else slots
        if reading.refers:
            return self.library.find(concepts, with_record) if with_record != slots else None
        if not concepts or (reading.count and concepts == ["recent" if earlier.latest else "top"]):
            if "stage" in slots and earlier.id == "pipeline_by_stage":
                earlier = self.library.questions["open_deals"]  # a table of one stage would be one row
            return earlier if slots <= earlier.slots and (slots or reading.audience) else None
        if len(concepts) == 1 and concepts[0] in GROUPINGS:
            kept = [each for each in self.library.titles[earlier.id] if each not in GROUPINGS]
            return self.library.find([*kept, *concepts], slots) if kept else None
        if self._may_keep_split(concepts, earlier):
            return None
        return self.library.find(concepts, with_record) or self.library.find(concepts, slots)

    def _may_keep_split(self, concepts: Sequence[str], earlier: Question) -> bool:
        """After "revenue by team", "and the win rate?" may be each team's or the whole."""
        splits = GROUPINGS - {"stage"}  # a pipeline is by stage without being asked
        was_split = " by " in earlier.title.en and not splits.isdisjoint(self.library.titles[earlier.id])
        return (
            was_split
            and GROUPINGS.isdisjoint(concepts)
            and any(self.library.find([*concepts, each], frozenset()) for each in splits)
        )

    def _follows(self, reading: Reading) -> bool:
        """A name by itself opens that record, while a period or a grouping can only follow on."""
        if reading.continues or reading.refers:
            return True
        if reading.concepts:
            return reading.grouped and len(reading.concepts) == 1 and not reading.slots
        return reading.slots == {"period"}

    def _settle(
        self, question: Question, reading: Reading, sentence: Sentence, **typed: str
    ) -> Outcome | None:
        is_past = not _PAST_TENSE.isdisjoint(sentence.words)
        if is_past and reading.period:
            if not (of_the_past := asked_of_the_past(question, self.library)):
                return None
            question = of_the_past
        earlier = self.earlier if self.earlier and self._follows(reading) else Request(question.id)
        named = {slot: each for slot, each in earlier.named.items() if slot in question.slots}
        if reading.audience:
            named.pop("person", None)
        named |= {slot: options[0] for slot, options in reading.named.items()}
        kept = period_kept(earlier, self.library.questions[earlier.question], question, self.calendar)
        periods = periods_meant(reading.period, question, self.calendar, kept) if reading.period else [kept]
        if not periods:
            return None
        count = reading.count or (earlier.count if earlier.question == question.id else None)
        audience = reading.audience or (None if "person" in reading.named else earlier.audience)
        request, *others = (Request(question.id, named, period, count, audience) for period in periods)
        doubts = [(slot, options) for slot, options in reading.named.items() if len(options) > 1]
        if len(doubts) > 1:
            return None
        if doubts:
            return Ambiguous(request, (_typed_names(sentence) | typed)[doubts[0][0]], doubts[0][1])
        if reading.period and self.calendar.is_in_doubt(reading.period):
            return WhichPeriod((request, *others))
        if question.undated and not request.period and self._leaves_open_which(reading, question):
            request, *narrower = readings_by_tense(request, question, is_past=is_past)
        else:
            request, *narrower = readings_of(request, question, self.calendar)
        return Understood(request, others=(*narrower, *others))

    def _leaves_open_which(self, reading: Reading, question: Question) -> bool:
        """Its whole title, or a follow-up such as "and Ann?", asks for the question itself."""
        return bool(reading.concepts) and not set(self.library.titles[question.id]) <= set(reading.concepts)


def _typed_names(sentence: Sentence) -> dict[str, str]:
    named = (piece for piece in sentence.pieces() if piece.kind == "names")
    return {piece.value[0].slot: sentence.typed(piece.start, piece.end) for piece in named}


def _not_found(fits: list[_Fit]) -> NotFound | None:
    sure = [fit.gap for fit in fits if fit.gap.is_surely_a_name]
    shortest = min((len(fit.gap) for fit in fits), default=0)
    return next((NotFound(gap.name) for gap in sure if len(gap) == shortest), None)
