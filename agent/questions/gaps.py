"""The stretch of a question that is left when all else is understood, and which may be a name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.crm.customers import How
from agent.intents.tokens import is_han, joined
from agent.questions.request import Named, Slot
from agent.questions.vocabulary import Piece, Sentence, built_in_vocabulary

_KNOWN_IN_A_NAME = 8  # tokens that a name may have beyond those that nothing else accounts for
_NOUNS: dict[tuple[str, ...], Slot] = {("customer",): "customer", ("deal",): "opportunity"}
_MANY_DEALS = ("deals", "opportunities", "opps")  # "Acme deals" are all of them
_TAG = re.compile(r"\s*(#[0-9a-f]{6})$")
_CODE = re.compile(r"(?=.*\d)[A-Z0-9-]{5,}")
_NAME_ALONE = ((), ("glance",), ("how",), ("open",), ("and",))
_BEFORE_A_NAME = {"with", "from", "for", "at", "to", "by", "did", "has", "is", "在", "和", "跟", "与"}
_QUOTES = ('""', "“”", "「」", "''")


@dataclass(frozen=True)
class Gap:
    sentence: Sentence
    start: int
    end: int
    before: tuple[Piece, ...]
    after: tuple[Piece, ...]
    noun: Slot | None = None  # "customer Acme" and "the Acme deal" say what kind of name it is

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def name(self) -> str:
        return _TAG.sub("", self._typed)

    @property
    def is_known(self) -> bool:
        return self.sentence.cover(self.start, self.end) is not None and not any(
            map(str.isdigit, self._words)
        )

    @property
    def is_capitalised_word(self) -> bool:
        pieces = self.sentence.cover(self.start, self.end) or ()
        is_plain = all(piece.kind == "words" for piece in pieces)
        return self.start > 0 and len(self._typed) > 1 and self._typed.istitle() and is_plain

    @property
    def is_the_seller(self) -> bool:
        """What does Acme sell? That is not what we sell to Acme."""
        return self._word(self.start - 1) in ("does", "did") and self._word(self.end) in ("sell", "make")

    @property
    def is_surely_a_name(self) -> bool:
        """So that "there is no such name" is the honest answer, rather than leaving it to the model."""
        if self.is_known or self._has_a_warning:
            return False
        text, tokens = self.sentence.text, self.sentence.tokens
        around = text[: tokens[self.start].start][-1:] + text[tokens[self.end - 1].end :][:1]
        if around in _QUOTES or _TAG.search(self._typed) or self._typed.endswith("有限公司"):
            return True
        if _CODE.fullmatch(self._typed):
            return self.noun == "opportunity" or self._is_followed_by("at a glance")
        return self._typed.istitle() and self._typed.isascii() and len(self) <= 4 and self._stands_like_a_name

    @property
    def looks_like_a_name(self) -> bool:
        """By its form alone, so that a name outside the Scope reads as one that nobody has."""
        vocabulary, typed = built_in_vocabulary(), self._typed
        if self._words in vocabulary.segments or len(self) > 4 or self._word(self.start - 1) == "in":
            return False
        if not typed.isascii():
            return typed.startswith(vocabulary.surnames) and 2 <= len(typed) <= 3
        before, after = self._word(self.start - 1), self._word(self.end)
        is_placed = after in ("'s", "doing") or is_han(after) or before == "did" or bool(self.noun)
        return is_placed or (typed.istitle() and self.start > 0)

    @property
    def _stands_like_a_name(self) -> bool:
        before, after = self._word(self.start - 1), self._word(self.end)
        return (
            self._is_followed_by("at a glance")
            or bool(self.noun and before in ("customer", "account", "client", "户"))
            or bool(before in ("did", "has") and self.after)
            or (len(self) == 2 and (after == "'s" or is_han(after)))
        )

    def _is_followed_by(self, ending: str) -> bool:
        return joined(self.sentence.words[self.end :]) == ending

    @property
    def may_be_misspelt(self) -> bool:
        """Not "in Europe", nor "not Acme", whatever the customers are called."""
        return not (self.is_known or self._has_a_warning or self._word(self.start - 1) == "in")

    def may_match(self, how: How) -> bool:
        """A guess at one word is made only where a name would stand: "global revenue" is not Global Foods."""
        if how == "first letters" and not self._typed[0].isupper():
            return False
        if how == "pinyin" or len(self) > 1 or self.noun:
            return True
        before, after = self._word(self.start - 1), self._word(self.end)
        is_alone = all(piece.value in _NAME_ALONE for piece in (*self.before, *self.after))
        is_first_word = how == "beginning" and self._typed.istitle()
        return (
            is_alone
            or before in _BEFORE_A_NAME
            or after in ("'s", "的", "呢")
            or (is_first_word and self._words not in built_in_vocabulary().segments)
        )

    def accepted(self, found: Sequence[Named]) -> list[Named]:
        """Those that the tag points to, if there is one. A symbol that the name lacks is a word unread."""
        tag = _TAG.search(self._typed)
        symbols = [word for word in self._words if len(word) == 1 and not word.isalnum() and word != "&"]
        return [
            named
            for named in found
            if (not tag or tag[1] == named.tag) and all(symbol in named.name + named.id for symbol in symbols)
        ]

    @property
    def _typed(self) -> str:
        return self.sentence.typed(self.start, self.end)

    @property
    def _words(self) -> tuple[str, ...]:
        return self.sentence.words[self.start : self.end]

    def _word(self, at: int) -> str:
        return self.sentence.words[at] if 0 <= at < len(self.sentence) else ""

    @property
    def _has_a_warning(self) -> bool:
        warnings, text = built_in_vocabulary().warnings, joined(self._words)
        in_chinese = () if text.isascii() else (each in text for each in warnings if not each.isascii())
        return not warnings.isdisjoint(self._words) or any(in_chinese)


def gaps_in(sentence: Sentence) -> Iterator[Gap]:
    size = len(sentence)
    openings = {at: before for at in range(size) if (before := sentence.cover(0, at)) is not None}
    endings = {at: after for at in range(1, size + 1) if (after := sentence.cover(at, size)) is not None}
    longest = max(min(endings) - max(openings), 0) + _KNOWN_IN_A_NAME
    for start, before in openings.items():
        for end, after in endings.items():
            if 0 < end - start <= longest and sentence.words[start] != "'s":
                gap = Gap(sentence, start, end, before, after)
                yield gap
                if before and before[-1].value in _NOUNS:
                    yield replace(gap, before=before[:-1], noun=_NOUNS[before[-1].value])
                elif after and after[0].value in _NOUNS and sentence.words[end] not in _MANY_DEALS:
                    yield replace(gap, after=after[1:], noun=_NOUNS[after[0].value])
                elif after and sentence.words[end] == "这" and after[0].value == ("it",):  # 云杉这个客户
                    yield replace(gap, after=after[1:])
