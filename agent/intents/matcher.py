"""Reads a message as one of a feature's phrases, which its en.yml and zh.yml hold (see templates.py)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from agent.intents.courtesies import Message
from agent.intents.templates import Choice, Grammar, Shape, Slot, Template
from agent.intents.tokens import Phrase, tidy, tokens_and_marks_of
from agent.text.language import LANGUAGES, read_yaml

TEXT = "text"  # the slot for someone's own words: it is kept as typed, and a closing "thanks" stays in it

_LONGEST_SHAPE = 64  # tokens

Spans = tuple[
    tuple[str, int, int, bool], ...
]  # a slot, its offsets in the text, and whether it takes any words
Steps = Iterator[tuple[int, Spans]]  # each place that can be reached, with the slots filled on the way


@dataclass(frozen=True)
class Match:
    name: str
    slots: dict[str, str]  # only those that were filled
    is_put_as_a_question: bool = False  # as "can you…" is
    rest: str = ""  # of a phrase that was found inside a text: the text without it


class Matcher:
    """`Matcher(folder, section="commands").match("new topic please")` gives the name `new_topic`.

    In each file, the section maps a name to a template or a list of them, and `phrase_parts` has their parts.
    A file may lack either. Names are tried in the order written. `questions` is for phrases that change
    nothing, where 吗 may be passed over. A message of over `longest` characters is none of the phrases.
    """

    def __init__(
        self, *folders: Path, section: str = "phrases", questions: bool = False, longest: int = 300
    ) -> None:
        self._folders, self._section, self._questions, self._longest = folders, section, questions, longest

    def match(self, text: str) -> Match | None:
        """The phrase that the whole message is, less its courtesies."""
        return next(self.matches(text), None)

    def matches(self, text: str) -> Iterator[Match]:
        """One for each template that fits."""
        for name, template, message in self._candidates(text):
            ways = (next(_whole(template, message, start), None) for start in message.starts)
            # Where a courtesy could be read into a slot or not, it is not.
            spans = min((way for way in ways if way is not None), key=_open_length, default=None)
            if spans is not None:
                yield Match(name, _slots(spans, message), message.is_put_as_a_question)

    def find(self, text: str) -> Match | None:
        """A phrase anywhere in the text."""
        for name, template, message in self._candidates(text):
            for start in range(len(message.words)):
                for end, spans in _choose(template, message, start, ()):
                    rest = f"{message.text[: message.offset(start)]} {message.text[message.offset(end) :]}"
                    return Match(name, _slots(spans, message), rest=rest.strip())
        return None

    @cached_property
    def templates(self) -> list[tuple[str, Choice, list[frozenset[str]]]]:
        """Each with its name, and the words that it cannot do without."""
        named: dict[str, list[Choice]] = {}
        for path in (folder / f"{language}.yml" for folder in self._folders for language in LANGUAGES):
            entries = read_yaml(path) if path.exists() else {}
            grammar = Grammar(entries.get("phrase_parts", {}))
            for name, ways in entries.get(self._section, {}).items():
                named.setdefault(name, []).extend(
                    map(grammar.read, [ways] if isinstance(ways, str) else ways)
                )
        return [(name, each, _needs(each)) for name, templates in named.items() for each in templates]

    def _candidates(self, text: str) -> Iterator[tuple[str, Choice, Message]]:
        if len(text) <= self._longest:
            message = _message(text, may_be_a_question=self._questions)
            said = set(message.words)
            for name, template, needs in self.templates:
                if not any(map(said.isdisjoint, needs)):
                    yield name, template, message


_message = lru_cache(maxsize=16)(Message)  # every feature reads the same one


def _whole(template: Choice, message: Message, start: int) -> Iterator[Spans]:
    for end, spans in _choose(template, message, start, ()):
        if end in message.ends and (end > start or message.is_blank):
            swallows = (
                (start > message.first and begin == message.offset(start))
                or (end < _last(name, message) and stop == message.offset(end))
                for name, begin, stop, is_open in spans
                if is_open
            )
            if not any(swallows):
                yield spans


def _choose(choice: Choice, message: Message, at: int, spans: Spans) -> Steps:
    for option in choice.options:
        for end, filled in _follow(option, message, at, spans):
            yield from (
                _choose(choice, message, end, filled) if choice.repeats and end > at else [(end, filled)]
            )
    if choice.is_optional:
        yield at, spans


def _follow(template: Template, message: Message, at: int, spans: Spans) -> Steps:
    if not template:
        yield at, spans
        return
    for end, filled in _step(template[0], message, at, spans):
        yield from _follow(template[1:], message, end, filled)


def _step(node: str | Choice | Slot | Shape, message: Message, at: int, spans: Spans) -> Steps:
    start = message.offset(at)
    if isinstance(node, str):
        words = _words(node)
        if message.words[at : (end := at + len(words))] == words:
            yield from ((each, spans) for each in dict.fromkeys((message.past_an_aside(end), end)))
    elif isinstance(node, Choice):
        yield from _choose(node, message, at, spans)
    elif isinstance(node, Shape):
        yield from _shaped(_compiled(node.pattern), message, at, spans)
    elif node.words:
        for end, filled in _choose(node.words, message, at, spans):
            yield end, (*filled, (node.name, start, message.offset(end), False))
    elif at >= message.first and at not in message.ends and not message.splits_a_word(at):
        for end in range(at + 1, _last(node.name, message) + 1):
            if not message.splits_a_word(end):
                yield end, (*spans, (node.name, start, message.offset(end), True))


def _shaped(pattern: re.Pattern[str], message: Message, at: int, spans: Spans) -> Steps:
    """Its named groups are slots."""
    start = message.offset(at)
    if pattern.pattern.startswith(("(?!", "(?=", "(?<")):
        yield from [(at, spans)] if pattern.match(message.text, start) else []
        return
    for end, token in enumerate(message.tokens[at : at + _LONGEST_SHAPE], at + 1):
        if found := pattern.fullmatch(message.text, start, token.end):
            groups = ((name, *found.span(name), False) for name, value in found.groupdict().items() if value)
            yield end, (*spans, *groups)


def _last(slot: str, message: Message) -> int:
    return message.last_of_text if slot == TEXT else message.last


def _open_length(spans: Spans) -> int:
    return sum(end - start for _, start, end, is_open in spans if is_open)


def _slots(spans: Spans, message: Message) -> dict[str, str]:
    typed = ((name, message.typed(start, end)) for name, start, end, _ in spans)
    return {name: words if name == TEXT else tidy(words) for name, words in typed if words}


def _needs(node: str | Choice | Slot | Shape | None) -> list[frozenset[str]]:
    """A message that fits has a word from each of these sets, which spares trying most templates."""
    if isinstance(node, str):
        return [frozenset([word]) for word in _words(node)]
    if not isinstance(node, Choice) or node.is_optional:
        return _needs(node.words) if isinstance(node, Slot) else []
    options = [[need for each in option for need in _needs(each)] for option in node.options]
    if len(options) == 1:
        return options[0]
    return [frozenset[str]().union(*(needs[-1] for needs in options))] if all(options) else []


@cache
def _words(written: str) -> Phrase:
    return tuple(token.word for token in tokens_and_marks_of(tidy(written)))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
