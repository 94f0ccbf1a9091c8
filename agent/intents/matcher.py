"""Reads a message as one of a feature's phrases, which its en.yml and zh.yml hold (see templates.py)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from agent.intents.courtesies import TEXT, Message, courtesy_parts
from agent.intents.fits import Fit, fits, needed_words
from agent.intents.templates import Choice, Grammar
from agent.intents.tokens import tidy
from agent.text.language import LANGUAGES, read_yaml
from agent.text.numerals import NUMBER, ORDINAL

_MOST_WAYS = 60
_SHAPES = {"number": f"/{NUMBER}/", "ordinal": f"/{ORDINAL}/", "tag": "/(?P<tag>#[0-9a-f]{6})/"}


@dataclass(frozen=True)
class Match:
    name: str
    slots: dict[str, str]  # only those that were filled
    is_put_as_a_question: bool = False  # as "can you…" is
    rest: str = ""  # of a phrase that was found inside a text: the text without it


class Matcher:
    """`Matcher(folder, section="commands").match("new topic please")` gives the name `new_topic`.

    In each file, the section maps a name to a template or a list of them, and `phrase_parts` has their parts,
    beside <number>, <ordinal>, <tag> and the courtesies. A file may lack either. Names are tried in the
    order written. `questions` is for phrases that change nothing, after which 吗 may be passed over.
    A message of over `longest` characters is none of the phrases.
    """

    def __init__(
        self, *folders: Path, section: str = "phrases", questions: bool = False, longest: int | None = 300
    ) -> None:
        self._folders, self._section, self._questions, self._longest = folders, section, questions, longest

    def match(self, text: str, name: str = "") -> Match | None:
        """The phrase that the whole message is, less its courtesies. With a name, only that one is tried."""
        return next(self.matches(text, name), None)

    def matches(self, text: str, name: str = "") -> Iterator[Match]:
        """One for each template that fits."""
        for each, template, message in self._candidates(text, name):
            ways = (next(_whole(template, message, start), None) for start in message.starts)
            # Where a courtesy could be read into a slot or not, it is not.
            if fit := min(filter(None, ways), key=_open_length, default=None):
                yield Match(each, _slots(fit, message), message.is_put_as_a_question)

    def readings(self, text: str) -> Iterator[Match]:
        """The ways in which each template fits, for a caller that can tell where a name ends."""
        for each, template, message in self._candidates(text, ""):
            ways = (fit for start in message.starts for fit in _whole(template, message, start))
            for fit in sorted(islice(ways, _MOST_WAYS), key=_open_length):
                yield Match(each, _slots(fit, message), message.is_put_as_a_question)

    def find(self, text: str, name: str = "") -> Match | None:
        """The first phrase anywhere in the text, and of those that begin there the longest."""
        found = [
            (start, fit, each, message)
            for each, template, message in self._candidates(text, name)
            for start in range(len(message.words))
            for fit in fits(template, message, Fit(start))
            if not (message.splits_a_word(start) or message.splits_a_word(fit.end))
        ]
        if not found:
            return None
        start, fit, name, message = min(found, key=lambda way: (way[0], -way[1].end))
        before, after = message.text[: message.offset(start)], message.text[message.offset(fit.end) :]
        return Match(name, _slots(fit, message), rest=f"{before} {after}".strip())

    def without(self, text: str, name: str = "") -> str:
        """What is left when every such phrase is taken out."""
        while found := self.find(text, name):
            text = found.rest
        return text.strip()

    @cached_property
    def templates(self) -> list[tuple[str, Choice, list[frozenset[str]]]]:
        """Each with its name, and the words that it cannot do without."""
        named: dict[str, list[Choice]] = {}
        for folder in self._folders:
            for language in LANGUAGES:
                entries = read_yaml(path) if (path := folder / f"{language}.yml").exists() else {}
                grammar = Grammar(_SHAPES | courtesy_parts(language) | entries.get("phrase_parts", {}))
                for name, ways in entries.get(self._section, {}).items():
                    written = [ways] if isinstance(ways, str) else ways
                    named.setdefault(name, []).extend(map(grammar.read, written))
        return [(name, each, needed_words(each)) for name, templates in named.items() for each in templates]

    def _candidates(self, text: str, name: str) -> Iterator[tuple[str, Choice, Message]]:
        if self._longest is None or len(text) <= self._longest:
            message = _message(text, may_be_a_question=self._questions)
            said = set(message.words)
            for each, template, needs in self.templates:
                if name in ("", each) and not any(map(said.isdisjoint, needs)):
                    yield each, template, message


_message = lru_cache(maxsize=16)(Message)  # every feature reads the same one


def _whole(template: Choice, message: Message, start: int) -> Iterator[Fit]:
    for fit in fits(template, message, Fit(start)):
        if fit.end in message.ends and (fit.end > start or message.is_blank):
            cuts_a_slot_short = (
                (start > message.first and span.start == message.offset(start))
                or (fit.end < message.last(span.slot) and span.end == message.offset(fit.end))
                for span in fit.spans
                if span.is_open
            )
            if not any(cuts_a_slot_short):
                yield fit


def _open_length(fit: Fit) -> int:
    return sum(span.end - span.start for span in fit.spans if span.is_open)


def _slots(fit: Fit, message: Message) -> dict[str, str]:
    typed = ((span.slot, message.typed(span.start, span.end)) for span in fit.spans)
    return {slot: words if slot == TEXT else tidy(words) for slot, words in typed if words}
