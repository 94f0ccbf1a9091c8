"""What people ask that fails, and what they liked, with like questions together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from agent.text.language import agent_sentences
from agent.text.terms import keywords
from bot.evaluation.history import History
from bot.evaluation.response import MODEL_FAILURES, SQL_TOOLS, count_unverified, excuse_of
from bot.features.feedback.ratings import DOWN, UP, Ratings
from bot.state.records import Records
from bot.turn.store import Turn

_ALIKE = 0.5  # the share of their words that two questions have in common


@dataclass(frozen=True)
class Asked:
    turn: str  # its id
    at: datetime
    person: str
    question: str
    signs: tuple[str, ...]


Group = list[Asked]


@dataclass(frozen=True)
class Insights:
    turns: int
    failing: list[Group]  # the most asked first
    liked: list[Group]  # the model's answers, which a saved question could give for nothing


def gather(records: Records, since: datetime) -> Insights:
    thumbs = {each.turn_id: each.value for each in Ratings(records).all()}
    count, failing, liked = 0, [], []
    for turn in History(records).since(since):
        count += 1
        if signs := tuple(_troubles(turn, thumbs.get(turn.id))):
            failing.append(_asked(turn, signs))
        if thumbs.get(turn.id) == UP and turn.answer.answered_by == "model" and turn.answer.listings:
            liked.append(_asked(turn, ("thumbs-up",)))
    return Insights(count, _grouped(failing), _grouped(liked))


def _troubles(turn: Turn, thumb: int | None) -> Iterator[str]:
    answer, stopped = turn.answer, agent_sentences(turn.language)("stopped")
    if excuse_of(answer) in MODEL_FAILURES:
        yield "model failed"
    elif answer.answered_by == "none" and stopped not in (answer.text, *answer.notes):
        yield "declined"
    if count_unverified(answer):
        yield "unverified figures"
    if any(step.failed and step.name in SQL_TOOLS for step in turn.steps):
        yield "refused SQL"
    if thumb == DOWN:
        yield "thumbs-down"


def _asked(turn: Turn, signs: tuple[str, ...]) -> Asked:
    return Asked(turn.id, turn.message.sent_at, turn.asker, turn.message.text, signs)


def _grouped(questions: Iterable[Asked]) -> list[Group]:
    """Each joins the group whose first question is most like it."""
    groups: dict[frozenset[str], Group] = defaultdict(list)
    groups_with: dict[str, set[frozenset[str]]] = defaultdict(set)
    for asked in questions:
        words = frozenset(keywords(asked.question) or [asked.question])
        shared = Counter(first for word in words for first in groups_with[word])
        likeness = {first: count / len(first | words) for first, count in shared.items()}
        nearest = max(likeness, key=lambda first: (likeness[first], sorted(first)), default=words)
        chosen = nearest if likeness.get(nearest, 0) >= _ALIKE else words
        groups[chosen].append(asked)
        for word in chosen:
            groups_with[word].add(chosen)
    return sorted(groups.values(), key=len, reverse=True)
