"""A question that no saved question fits: whether it is about the CRM's records, and what is missing."""

from dataclasses import dataclass

from agent.crm.saved.answering import Answering
from agent.crm.saved.library import FOLDER
from agent.crm.saved.records import Records
from agent.crm.saved.references import shortened
from agent.crm.saved.tokens import words_of
from agent.crm.saved.vocabulary import Sentence
from agent.formatting import as_text
from agent.language import Sentences

MAX_COLUMNS = 15

_ONLY_IN_RECORDS = {"pipeline", "revenue", "forecast", "quota", "win_rate", "attainment", "ranking"}
_MANY_DEALS = ("deals", "opportunities", "opps", "商机", "单子")
_KINDS = {"deal", "customer", "rep", "contact", "order", "task", "call", "won", "lost", "closing"}
_SINGLE_OUT = {"me", "team", "number", "quantity", "amount", "top", "biggest", "most", "highest", "average"}
_ASK_FOR_ROWS = ("which", "list", "show", "哪些", "哪个", "列出")
_TABLES = {
    "deal": "opportunities",
    "customer": "customers",
    "contact": "contacts",
    "order": "orders",
    "call": "conversations",
}


@dataclass(frozen=True)
class Unanswered:
    missing: str  # Markdown; empty where each word is known, and only their combination is not
    needs_only_a_model: bool  # False where the data itself is not there


def about_records(text: str, answering: Answering) -> Unanswered | None:
    """None for what a document may answer."""
    records, vocabulary = Records(answering.crm, answering.asker), answering.library.vocabulary
    sentence = Sentence(text, vocabulary, answering.calendar)
    if any(map(sentence.has, vocabulary.advice)):
        return None
    sentence.learn(records.phrases())
    unknown = sentence.unknown()
    unread = [each for each in unknown if not records.customers.mentioned_in(sentence.typed(*each))]
    said = {concept for piece in sentence.known() if piece.kind == "words" for concept in piece.value}
    if unread == unknown and not _asks_for_records(sentence, said):
        return None

    say = Sentences(FOLDER, answering.asker.language)
    left_out = answering.crm.stored.left_out(answering.asker.scope.org)
    headers = (header for table in left_out.values() for header in table)
    if named := [each for each in dict.fromkeys(headers) if _names(sentence, unknown, each)]:
        return Unanswered(say("unanswered.not_imported", columns=_listed(named, say)), False)
    if len(unread) != 1:
        return Unanswered("", True)
    words = sentence.typed(*unread[0])
    if (
        len(words) < 2
        or any(map(str.isdigit, words))
        or any(map(sentence.has, map(words_of, vocabulary.warnings)))
    ):
        return Unanswered("", True)
    parts = [say("unanswered.unread", words=as_text(shortened(words)))]
    table = next((name for kind, name in _TABLES.items() if kind in said), "opportunities")
    if columns := left_out.get(table):
        parts.append(say("unanswered.perhaps_not_imported", columns=_listed(columns, say)))
    return Unanswered(say.entry("space").join(parts), True)


def _asks_for_records(sentence: Sentence, said: set[str]) -> bool:
    def has_any(phrases: tuple[str, ...]) -> bool:
        return any(sentence.has(words_of(each)) for each in phrases)

    is_particular = any(
        piece.kind == "period" or (piece.kind == "names" and piece.value[0].slot in ("person", "region"))
        for piece in sentence.known()
    )
    singles_out = bool(said & _SINGLE_OUT) or has_any(_ASK_FOR_ROWS)
    is_mine = has_any(("my", "我的")) and len(sentence) <= 6  # "What's my commit?"
    return bool(
        is_particular
        or is_mine
        or said & _ONLY_IN_RECORDS
        or has_any(_MANY_DEALS)
        or (said & _KINDS and singles_out)
    )


def _names(sentence: Sentence, unread: list[tuple[int, int]], header: str) -> bool:
    """Its words are there, singular or plural, and are not all ours, as "region" is."""
    wanted = tuple(word.removesuffix("s") for word in words_of(header) if word.isalnum())
    said = tuple(word.removesuffix("s") for word in sentence.words)
    return bool(wanted) and any(
        said[at : at + len(wanted)] == wanted
        and any(at < end and start < at + len(wanted) for start, end in unread)
        for at in range(len(said))
    )


def _listed(headers: list[str], say: Sentences) -> str:
    quoted = (say("unanswered.column", name=as_text(shortened(each))) for each in headers[:MAX_COLUMNS])
    return str(say.entry("list_comma").join(quoted)) + "…" * (len(headers) > MAX_COLUMNS)
