"""A question that no saved question fits: whether it is about the CRM's records, and what is missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.intents.tokens import words_of
from agent.questions.answers import Answering
from agent.questions.parser import GROUPINGS, Understanding
from agent.questions.references import shortened
from agent.questions.vocabulary import Sentence, Vocabulary
from agent.text.display import as_text
from agent.text.language import Sentences
from agent.text.terms import stem

MAX_COLUMNS = 15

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
    unknown = sentence.unknown()
    unread = [each for each in unknown if not records.customers.mentioned_in(sentence.typed(*each))]
    said = {concept for piece in sentence.known() if piece.kind == "words" for concept in piece.value}
    names_a_customer = unread != unknown
    left_out = answering.crm.stored.left_out(answering.asker.scope.org)
    headers = dict.fromkeys(header for table in left_out.values() for header in table)
    named = [
        each for each in headers if _names(sentence, unknown, each) or _hints(sentence, each, vocabulary)
    ]
    if not (names_a_customer or (named and said & _RECORDS) or _asks_for_records(sentence, said, vocabulary)):
        return None

    if named:
        return Unanswered(say, say("unanswered.not_imported", columns=_listed(named, say)), True)
    if not (words := _one_term(sentence, unread, vocabulary)):
        return Unanswered(say)
    understanding = Understanding(answering.library, records, answering.calendar)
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


def _names(sentence: Sentence, unknown: Sequence[_Stretch], header: str) -> bool:
    """Its words are there, singular or plural, and are not all ours, as "region" is."""
    wanted = tuple(stem(word) for word in words_of(header) if word.isalnum())
    said = tuple(map(stem, sentence.words))
    places = (at for at in range(len(said)) if wanted and said[at : at + len(wanted)] == wanted)
    return any(at < end and start < at + len(wanted) for at in places for start, end in unknown)


def _hints(sentence: Sentence, header: str, vocabulary: Vocabulary) -> bool:
    """As "when does Acme renew?" does at Renewal Date."""
    held = set(words_of(header))
    return any(
        held.issuperset(column) and any(map(sentence.has, hints))
        for column, hints in vocabulary.columns.items()
    )


def _listed(headers: Sequence[str], say: Sentences) -> str:
    quoted = (say("unanswered.column", name=as_text(shortened(each))) for each in headers[:MAX_COLUMNS])
    return str(say.entry("list_comma").join(quoted)) + "…" * (len(headers) > MAX_COLUMNS)
