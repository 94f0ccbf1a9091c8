"""Remembering, listing and forgetting, with no model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Final

from agent.abilities.memory.likeness import keywords
from agent.abilities.memory.memory import Memory, clip
from agent.abilities.memory.recall import Recall
from agent.conversation.events import Answer
from agent.core.errors import InputRefused
from agent.intents.imperatives import asks_for_more, is_chinese_question
from agent.intents.matcher import Match, Matcher
from agent.intents.tokens import tidy
from agent.text.display import as_text
from agent.text.numerals import value_of
from agent.text.quotes import own_words

LISTED: Final = "memories"  # in `follow_up`: the ids that an answer numbered. Every answer made here has it

_SHOWN = 20
_SHOWN_SUMMARIES = 5
_JUST_NOW = timedelta(hours=8)
_PHRASES = Matcher(Path(__file__).parent, longest=None)  # a note that is too long is refused, with the reason
_NOTES = Matcher(Path(__file__).parent, section="notes_that_are", questions=True, longest=None)


def obey(recall: Recall) -> Answer | None:
    found = _request(recall)
    if found and found.name == "remember":
        return _remember(recall, found)
    act = _REQUESTS.get(found.name) if found else None
    return act(recall, found.slots.get("about", "")) if found and act else None


def obey_loosely(recall: Recall) -> Answer | None:
    found = _request(recall, "remember_loosely")
    return _remember(recall, found) if found and not found.is_put_as_a_question else None


def _request(recall: Recall, name: str = "") -> Match | None:
    """There is none in a message that comes with someone else's words."""
    text = recall.asked.question.text
    return _PHRASES.match(text, name) if own_words(text) == text.strip() else None


def _remember(recall: Recall, request: Match) -> Answer | None:
    words = request.slots["text"]
    if request.is_put_as_a_question:
        is_question = is_chinese_question(words) or not _NOTES.match(words, "statement")
    else:
        is_question = recall.asked.question.text.rstrip().endswith(("?", "？", "吗"))
    if is_question or "?" in tidy(words) or asks_for_more(words) or _NOTES.match(words, "reminder"):
        return None
    try:
        memory = recall.note(words)
    except InputRefused as refusal:
        return _answer(str(refusal))
    text = recall.say("remembered_here" if recall.room else "remembered", text=as_text(memory.text))
    return _answer(text, recall.say("undo"))


def _list(recall: Recall, _: str) -> Answer:
    kept = recall.kept()
    outside = [each for each in recall.profile() if not each.learned_in]
    shown = _first_page(kept)
    if not (shown or outside):
        return _answer(recall.say("nothing"), *_caveats(recall))
    more = [recall.say("more", count=len(kept) - len(shown))] if len(kept) > len(shown) else []
    return _numbered(recall, "listed", [*shown, *outside], *more)


def _list_about(recall: Recall, words: str) -> Answer | None:
    if asks_for_more(words):
        return None
    found = recall.search(words, _SHOWN)
    return (
        _numbered(recall, "listed", found)
        if found
        else _answer(recall.say("nothing_about"), *_caveats(recall))
    )


def _forget_everything(recall: Recall, _: str) -> Answer:
    recall.forget_everything()
    return _forgotten(recall, recall.say("forgotten_everything"))


def _forget_last(recall: Recall, _: str) -> Answer:
    """An old memory is not lost to someone who only meant "never mind"."""
    kept, previous = recall.kept(), recall.asked.previous
    listed = previous.follow_up.get(LISTED) if previous else None
    if listed:
        meant = [each for each in kept if each.id in listed]
    else:
        since = recall.asked.question.at - _JUST_NOW
        meant = [each for each in kept if each.kind != "summary" and each.learned_at > since][:1]
    if len(meant) == 1:
        return _forget(recall, meant[0])
    return _numbered(recall, "which", meant or _first_page(kept)) if kept else _answer(recall.say("nothing"))


def _forget_number(recall: Recall, number: str) -> Answer:
    """By the list that they last saw here, so "forget 1" does not change what "forget 2" means."""
    kept = recall.kept()
    lists = (each.answer.follow_up.get(LISTED) for each in reversed(recall.asked.earlier))
    listed = next(filter(None, lists), [each.id for each in _first_page(kept)])
    place = value_of(number)
    meant = [each for each in kept if each.id in listed[place - 1 : place]]
    return _forget(recall, meant[0]) if meant else _answer(recall.say("no_such_number"))


def _forget_words(recall: Recall, words: str) -> Answer | None:
    if asks_for_more(words) or is_chinese_question(words):
        return None
    wanted = keywords(words)
    matching = [each for each in recall.kept() if wanted and wanted <= keywords(each.text)]
    if len(said := [each for each in matching if each.kind != "summary"]) > 1:
        return _numbered(recall, "which", said[:_SHOWN])
    if said:
        return _forget(recall, said[0])
    if "," in words or ";" in words or _NOTES.match(words, "records"):
        return None  # "Forget Acme, my open deals"
    if matching:  # conversations that only name it. They may have meant "never mind", and there is no undo
        return _numbered(recall, "which", matching[:_SHOWN])
    return _answer(recall.say("nothing_about"), *_caveats(recall), *_kept_outside(recall))


def _forget(recall: Recall, meant: Memory) -> Answer:
    recall.forget(meant)
    said = "forgotten_conversation" if meant.kind == "summary" else "forgotten"
    return _forgotten(recall, recall.say(said, text=as_text(meant.text)))


def _forgotten(recall: Recall, text: str) -> Answer:
    return _answer(text, recall.say("still_in_thread"), *_kept_outside(recall))


def _first_page(kept: Sequence[Memory]) -> list[Memory]:
    said = [each for each in kept if each.kind != "summary"]
    return said[:_SHOWN] + [each for each in kept if each.kind == "summary"][:_SHOWN_SUMMARIES]


def _numbered(recall: Recall, heading: str, memories: Sequence[Memory], *notes: str) -> Answer:
    """Only our own get numbers, since only they can be forgotten."""
    say, own = recall.say, [each for each in memories if each.learned_in]
    items = (
        say(
            "item",
            number=number,
            text=as_text(clip(each.text)),
            kind=say(f"kinds.{each.kind}"),
            day=each.learned_at.date(),
        )
        for number, each in enumerate(own, 1)
    )
    outside = (say("outside_item", text=as_text(each.text)) for each in memories if not each.learned_in)
    text = "\n\n".join(filter(None, (say(heading), "\n".join(items), "\n".join(outside))))
    answer = _answer(text, *notes, *([say("how_to_forget")] if own else []), *_caveats(recall))
    return replace(answer, follow_up={LISTED: [each.id for each in recall.shown(own)]})


def _caveats(recall: Recall) -> list[str]:
    return [*([recall.say("only_here")] if recall.room else []), *recall.lacked]


def _kept_outside(recall: Recall) -> list[str]:
    return [recall.say("kept_outside")] if recall.outside else []


def _answer(text: str, *notes: str) -> Answer:
    return Answer(text, "saved question", notes=notes, follow_up={LISTED: []})


_REQUESTS: dict[str, Callable[[Recall, str], Answer | None]] = {
    "list": _list,
    "list_about": _list_about,
    "forget_everything": _forget_everything,
    "forget_last": _forget_last,
    "forget_number": _forget_number,
    "forget_words": _forget_words,
}
