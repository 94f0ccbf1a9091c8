"""One message, read as an instruction to change the CRM."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.phrases.subjects import Subjects, bare_name
from agent.abilities.updates.phrases.targets import NoneSelected, Several, Targets, Unknown, labels
from agent.abilities.updates.phrases.wishes import RunsOn, Wish, Wishes
from agent.conversation.ability import Asked
from agent.conversation.events import Answer, Choice
from agent.conversation.proposal import Key, Proposal, links_in
from agent.intents.imperatives import is_no_name
from agent.intents.matcher import Match, Matcher
from agent.intents.tokens import tidy
from agent.questions.choices import MAX_CHOICES
from agent.questions.phrase_ability import meant
from agent.questions.selection import Selection, record_shown
from agent.text.display import as_text, paragraphs
from agent.text.language import agent_sentences, sentences_beside
from agent.text.quotes import own_words

sentences = sentences_beside(__file__)

_FOLDER = Path(__file__).parent
_PHRASES = Matcher(_FOLDER, section="changes", longest=300)
_DICTATED = Matcher(_FOLDER, section="dictated", longest=2_400)
_CLAUSES = Matcher(_FOLDER, section="clauses", longest=300)
_SIGNS = Matcher(_FOLDER, section="signs", longest=None)
_MOST_READINGS = 8
_MOST_CLAUSES = 4
_MOST_SPLITS = 10
_SURE = ("computed", "not_owner", "unchanged", "too_many", "read_only")  # no model would do better


class Outcome(NamedTuple):
    answer: Answer
    is_sure: bool  # else a model may do better, and this is the answer where there is none


@dataclass(frozen=True)
class Instruction:
    asked: Asked
    new_draft: Callable[[], Draft]
    keep: Callable[[Draft], Proposal]
    select: Callable[[str], Selection | None]

    def outcome(self) -> Outcome | None:
        text = meant(self.asked)
        if own_words(text) != text or not _phrases(text):
            return None
        draft = self.new_draft()
        subjects = Subjects(draft.records, self.asked.asker)
        wishes = Wishes(draft, Targets(draft.records, subjects, self.select, _SIGNS))
        say = sentences(self.asked.asker.language)
        try:
            return Outcome(self._proposed(draft, _read(text, wishes, self._discussed())), is_sure=True)
        except Several as doubt:
            return Outcome(self._which(doubt, text, draft), is_sure=True)
        except NoneSelected as empty:
            return Outcome(Answer(say("none_selected", words=as_text(empty)), "saved question"), is_sure=True)
        except Unfit as refusal:
            return Outcome(Answer(as_text(refusal.told(say.language)), "none"), refusal.why in _SURE)
        except RunsOn:
            return Outcome(Answer(say("runs_on"), "none"), is_sure=False)
        except Unknown as unknown:
            name = bare_name(str(unknown))
            if name and not is_no_name(name):
                return Outcome(Answer(say("not_found", name=as_text(name)), "none"), is_sure=False)
            is_many = _SIGNS.find(name, "many")
            return Outcome(Answer(say("which_deals"), "none"), is_sure=False) if is_many else None

    def _proposed(self, draft: Draft, wishes: Sequence[Wish]) -> Answer:
        language = self.asked.asker.language
        for wish in wishes:
            if wish.note:
                draft.note(wish.target.keys, wish.note)
            else:
                draft.fill(wish.target.keys, wish.typed)
        proposal, target, say = self.keep(draft), wishes[0].target, sentences(language)
        text, notes = agent_sentences(language)("review"), []
        if target.selection:
            self.asked.question.audit(*(each.result for each in target.selection.answer.listings))
            text = paragraphs(target.selection.answer.text, text)
            notes += [say("closed_left", count=target.closed)] if target.closed else []
            if same := len(target.keys) - len(proposal.changes):
                notes += [say("same_left", count=same)] if same > 0 else []
        return Answer(text, "saved question", notes=tuple(notes), proposals=(proposal,))

    def _which(self, doubt: Several, text: str, draft: Draft) -> Answer:
        found, say = list(doubt.asking), sentences(self.asked.asker.language)
        typed = re.compile(rf"(?<![A-Za-z]){re.escape(doubt.typed)}(?![A-Za-z])")
        text = text if typed.search(text) else tidy(" ".join(text.split()))
        before, after = [*typed.split(text, maxsplit=1), ""][:2]
        choices = tuple(
            Choice(label, f"{before}{doubt.asking[each]}{after}")
            for each, label in zip(found, labels(found[:MAX_CHOICES], draft.records), strict=False)
        )
        question = (
            "none_open" if not found[0].is_sure else "which_of_many" if found[MAX_CHOICES:] else "which"
        )
        return Answer(say(question, name=as_text(doubt.name)), "saved question", choices=choices)

    def _discussed(self) -> list[Key]:
        """What "it" stands for: the record on the last card."""
        if not (previous := self.asked.previous):
            return []
        if shown := record_shown(previous):
            return [("opportunities" if shown[0] == "opportunities" else "customers", shown[1])]
        changes = (change for proposal in previous.proposals for change in proposal.changes)
        keys = (key for each in changes for key in ([each.key] if each.before else links_in(each.new)[-1:]))
        return list(dict.fromkeys(keys))


@lru_cache(maxsize=16)
def _phrases(text: str) -> tuple[Match, ...]:
    """Less those that would take a question for an order."""
    mark = text.rstrip()[-1:] if text.rstrip().endswith(("?", "？")) else ""
    kept = []
    for found in (*_DICTATED.readings(text), *_PHRASES.readings(text)):
        said = found.slots
        if {"verb", "colon", "text"} <= said.keys():  # what follows the colon is theirs, whatever it says
            ending = "" if found.is_put_as_a_question else mark
            kept.append(replace(found, slots=said | {"text": said["text"] + ending}))
        elif "verb" in said if found.is_put_as_a_question else not (mark or _is_a_question(text, said)):
            kept.append(found)
    return tuple(kept)


def _is_a_question(text: str, said: dict[str, str]) -> bool:
    around = text.replace(said["text"], " ") if "colon" in said and "text" in said else text
    value = said.get("text") or said.get("value", "")
    return _has_sign(around, "question") or _has_sign(value.partition(" ")[0], "asking")


@lru_cache(maxsize=64)
def _has_sign(text: str, sign: str) -> bool:
    return bool(_SIGNS.find(text, sign))


def _read(text: str, wishes: Wishes, it: Sequence[Key], depth: int = 1) -> list[Wish]:
    """Raises the doubt of the reading that got furthest."""
    phrases, doubts = _phrases(text), list[Exception]()
    is_dictated = any("colon" in each.slots and each.name != "lost" for each in phrases)
    if depth < _MOST_CLAUSES and not is_dictated and (split := _split(text)):
        with suppress(Unknown):
            first = _read(split[0], wishes, it, _MOST_CLAUSES)
            return [*first, *_read(split[1], wishes, first[0].target.keys, depth + 1)]
    known = [each for each in phrases if "field" not in each.slots or wishes.has_field(each)]
    for phrase in sorted(known, key=_ends_early)[:_MOST_READINGS]:
        try:
            return [wishes.of(phrase, it)]
        except (Unknown, Unfit, RunsOn, Several) as doubt:
            doubts.append(doubt)
    if all(isinstance(each, Unknown) for each in doubts):
        others = [each for each in phrases if each not in known and _names_a_field(each)]
        others.sort(key=lambda each: len(each.slots["field"]))
        wishes.refuse_field(others[:_MOST_READINGS])
    raise min(doubts, key=_vagueness, default=Unknown())


def _split(text: str) -> tuple[str, str] | None:
    """At the first "and" or comma that has a change on either side."""
    splits = [(each.slots["first"], each.slots["text"]) for each in _CLAUSES.readings(text)]
    splits.sort(key=lambda each: (len(each[0]), len(each[1])))
    return next((each for each in splits[:_MOST_SPLITS] if all(map(_phrases, each))), None)


def _names_a_field(phrase: Match) -> bool:
    """In "move Acme West to Proposal", West is more likely a part of the name."""
    said = phrase.slots
    return bool(
        "record" in said and said["field"][0].isalnum() and _SIGNS.match(said.get("verb", ""), "setting")
    )


def _ends_early(phrase: Match) -> bool:
    """In "move Road to Growth to Proposal" the first "to" is in the name, if a deal has that name."""
    return "colon" in phrase.slots or " to " not in phrase.slots.get("record", "")


def _vagueness(doubt: Exception) -> tuple[int, int]:
    if isinstance(doubt, Unknown):
        return 2 if doubt.args else 3, len(str(doubt))
    return 0, 0
