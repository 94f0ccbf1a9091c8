"""A question that no saved question fits: whether it is about the CRM's records, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.intents.tokens import words_of
from agent.questions.answers import Answering
from agent.questions.asking import GROUPINGS
from agent.questions.grammar import sentences
from agent.questions.grammar.clauses import Clauses
from agent.questions.grammar.combination import Field
from agent.questions.grammar.descriptions import label_of
from agent.questions.parser import Understanding
from agent.questions.records import Records
from agent.questions.references import shortened
from agent.questions.vocabulary import Sentence, Vocabulary
from agent.text.display import as_text
from agent.text.language import Sentences

MAX_VALUES = 15

_MEASURES = {"pipeline", "revenue", "forecast", "quota", "win_rate", "attainment", "ranking"}
_RECORDS = {"deal", "customer", "rep", "contact", "order", "task", "call", "won", "lost", "closing"}
_ROWS = _RECORDS | GROUPINGS
_FOLLOW_ON = {"and", "then", "it", "by"}
_SINGLE_OUT = {"me", "team", "number", "quantity", "amount", "top", "biggest", "most", "highest", "average"}
_ASK_FOR_ROWS = tuple(map(words_of, ("which", "list", "show", "哪些", "哪个", "列出")))
_MINE = tuple(map(words_of, ("my", "我的")))
_SHORT = 6  # tokens

_Stretch = tuple[int, int]


@dataclass(frozen=True)
class Unanswered:
    say: Sentences
    missing: str = ""  # nothing where each word is known, and only their combination is not
    is_absent: bool = False  # from the records, so a model would do no better

    def explained(self, no_model: str) -> str:
        sentences = (self.missing,) if self.is_absent else (no_model, self.missing)
        return str(self.say.entry("space").join(filter(None, sentences)))


def about_records(text: str, answering: Answering) -> Unanswered | None:
    """None for what a document may answer."""
    records, vocabulary, say = answering.records, answering.library.vocabulary, answering.say
    sentence = Sentence(text, vocabulary, answering.calendar)
    if any(map(sentence.has, vocabulary.advice)):
        return None
    sentence.learn(records.phrases)
    understanding = Understanding(answering.library, records, answering.calendar)
    clauses = Clauses(sentence, records.fields, answering.calendar, records.currency)
    list(understanding.adding_clauses(sentence))
    unknown = sentence.unknown()
    unread = [each for each in unknown if not records.customers.mentioned_in(sentence.typed(*each))]
    said = {concept for piece in sentence.known() if piece.kind == "words" for concept in piece.value}
    names_a_customer = unread != unknown
    has_a_field = any(piece.kind in ("field", "total", "condition", "lost to") for piece in sentence.known())
    if (lacking := clauses.unknown_value()) and (
        said & _RECORDS or _asks_for_records(sentence, said, vocabulary)
    ):
        return Unanswered(say, _no_such_value(*lacking, records, say), True)
    if not (
        names_a_customer or (has_a_field and said & _RECORDS) or _asks_for_records(sentence, said, vocabulary)
    ):
        return None

    if unread and sentence.words[unread[0][0] - 1] == "where":
        unread = unread[:1]  # the value of a field that there is not
    if not (words := _one_term(sentence, unread, vocabulary)):
        return Unanswered(say)
    if understanding.would_take_as_a_name(sentence, words) and not records.customers.loosely(words):
        return Unanswered(say, say("not_found", name=as_text(shortened(words))), True)
    return Unanswered(say, say("unanswered.unread", words=as_text(shortened(words))))


def _asks_for_records(sentence: Sentence, said: set[str], vocabulary: Vocabulary) -> bool:
    is_particular = any(
        piece.kind == "period" or (piece.kind == "names" and piece.value[0].slot in ("person", "region"))
        for piece in sentence.known()
    )
    singles_out = said & _SINGLE_OUT or any(map(sentence.has, _ASK_FOR_ROWS))
    return bool(
        is_particular
        or (said & _FOLLOW_ON and said & _ROWS and not sentence.unknown())  # And by product?
        or said & _MEASURES
        or (said & _RECORDS and singles_out)
        or any(map(sentence.has, vocabulary.of_records))
        or (len(sentence) <= _SHORT and any(map(sentence.has, _MINE)))  # What's my commit?
    )


def _one_term(sentence: Sentence, unread: Sequence[_Stretch], vocabulary: Vocabulary) -> str | None:
    """What alone was not understood, unless that is a comparison or a negation, which no column holds."""
    words = sentence.typed(*unread[0]) if len(unread) == 1 else ""
    is_logic = any(map(str.isdigit, words)) or any(
        sentence.has(words_of(each)) for each in vocabulary.warnings
    )
    return words if len(words) > 1 and not is_logic else None


def _no_such_value(field: Field, typed: str, records: Records, say: Sentences) -> str:
    known = [value for value, _ in records.fields.values(field).values()]
    values = say.entry("list_comma").join(as_text(shortened(each)) for each in known[:MAX_VALUES])
    ours = sentences(say.language)
    return ours(
        "no_such_value" if known else "no_values",
        field=as_text(label_of(field, ours)),
        typed=as_text(shortened(typed)),
        values=values + "…" * (len(known) > MAX_VALUES),
    )
