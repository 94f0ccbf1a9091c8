"""Every way in which a template fits a message from one of its tokens on, likeliest first."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from agent.intents.courtesies import Message
from agent.intents.templates import Choice, Node, Shape, Slot, Template
from agent.intents.tokens import Phrase, tidy, tokens_and_marks_of

_LONGEST_SHAPE = 64  # tokens


class Span(NamedTuple):
    slot: str
    start: int  # an offset in the message's text
    end: int
    is_open: bool = False  # whether the slot takes any words


class Fit(NamedTuple):
    end: int  # a place among the message's tokens
    spans: tuple[Span, ...] = ()

    def to(self, end: int, *spans: Span) -> "Fit":
        return Fit(end, self.spans + spans)


def fits(node: Node, message: Message, so_far: Fit) -> Iterator[Fit]:
    at = so_far.end
    if isinstance(node, str):
        words = _words(node)
        if message.words[at : (end := at + len(words))] == words:
            yield from map(so_far.to, dict.fromkeys((message.past_an_aside(end), end)))
    elif isinstance(node, Choice):
        yield from _chosen(node, message, so_far)
    elif isinstance(node, Shape):
        yield from _shaped(_compiled(node.pattern), message, so_far)
    elif node.words:
        for fit in fits(node.words, message, so_far):
            yield fit.to(fit.end, Span(node.name, message.offset(at), message.offset(fit.end)))
    elif at >= message.first and at not in message.ends and not message.splits_a_word(at):
        for end in range(at + 1, message.last(node.name) + 1):
            if not message.splits_a_word(end):
                yield so_far.to(end, Span(node.name, message.offset(at), message.offset(end), is_open=True))


def needed_words(node: Node | None) -> list[frozenset[str]]:
    """A message that fits has a word from each of these sets, which spares trying most templates."""
    if isinstance(node, str):
        return [frozenset([word]) for word in _words(node)]
    if not isinstance(node, Choice) or node.is_optional:
        return needed_words(node.words) if isinstance(node, Slot) else []
    options = [[words for each in option for words in needed_words(each)] for option in node.options]
    if len(options) == 1:
        return options[0]
    return [frozenset[str]().union(*(each[-1] for each in options))] if all(options) else []


def _chosen(choice: Choice, message: Message, so_far: Fit) -> Iterator[Fit]:
    for option in choice.options:
        for fit in _in_a_row(option, message, so_far):
            yield from _chosen(choice, message, fit) if choice.repeats and fit.end > so_far.end else [fit]
    if choice.is_optional:
        yield so_far


def _in_a_row(template: Template, message: Message, so_far: Fit) -> Iterator[Fit]:
    if not template:
        yield so_far
        return
    for fit in fits(template[0], message, so_far):
        yield from _in_a_row(template[1:], message, fit)


def _shaped(pattern: re.Pattern[str], message: Message, so_far: Fit) -> Iterator[Fit]:
    """Its named groups are slots."""
    at, start = so_far.end, message.offset(so_far.end)
    if pattern.pattern.startswith(("(?!", "(?=", "(?<")):
        yield from [so_far] if pattern.match(message.text, start) else []
        return
    tokens = message.tokens[at : at + _LONGEST_SHAPE] if at >= message.first else []
    for end, token in enumerate(tokens, at + 1):
        if found := pattern.fullmatch(message.text, start, token.end):
            yield so_far.to(
                end, *(Span(name, *found.span(name)) for name in found.groupdict() if found[name])
            )


@cache
def _words(written: str) -> Phrase:
    return tuple(token.word for token in tokens_and_marks_of(tidy(written)))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
