"""Whether a text names one of the people whom we sell to, in full or as colleagues call them."""

import re
from collections.abc import Iterable
from itertools import accumulate

from agent.text.language import HAN

_TITLES = ("mr", "mrs", "ms", "miss", "dr", "prof")
_HAN_TITLES = "总 董 经理 主任 老师 先生 女士 小姐 老板 院长 处长 科长 部长 工"
# First names that are everyday words too. They count only with a capital, and not as the first word.
_EVERYDAY = (
    "will may mark bill grant chase rob pat sue art max ray rich frank guy drew hope joy faith grace dawn "
    "april june august summer rose lily amber ruby crystal sky page lane chip cliff dean don gene jack "
    "miles penny hunter mason carter cash price win an he so do in on"
)


class Mentions:
    """`public` holds words that name companies, and so may go out although someone has that first name."""

    def __init__(self, text: str, public: Iterable[str]) -> None:
        import rjieba

        written = words_of(text)
        words = [word.casefold() for word in written]
        self._text = text
        self._spaced, self._squeezed = f" {' '.join(words)} ", "".join(words)
        self._edges = {0, *accumulate(map(len, rjieba.cut(text)))}
        everyday = _EVERYDAY.split()
        self._public = {word.casefold() for word in public}
        self._first_names = {
            word for at, word in enumerate(words) if word not in everyday or (at and written[at][0].isupper())
        } - self._public

    def of(self, name: str) -> str | None:
        """The part of the name that the text gives away."""
        parts = [word for word in words_of(name.casefold()) if word not in _TITLES]
        whole = "".join(parts)
        if len(whole) < 2:
            return None
        if HAN.search(whole):
            return name if whole in self._squeezed else self._chinese(whole)
        spellings = (" ".join(parts), " ".join(reversed(parts)), whole)
        if any(f" {each} " in self._spaced for each in spellings):
            return name
        first, last = (parts[-1], parts[0]) if "," in name else (parts[0], parts[-1])
        if len(first) > 1 and first in self._first_names:
            return first.title()
        return last.title() if any(f" {title} {last} " in self._spaced for title in _TITLES) else None

    def _chinese(self, name: str) -> str | None:
        """小明, 王总 or 老王, where it is not a piece of other words, as 国强 is of 中国强大."""
        family, given = (name[:-2], name[-2:]) if len(name) > 2 else (name[0], "")
        for form in (given, f"小{family}", f"老{family}", *(family + title for title in _HAN_TITLES.split())):
            if form and form in self._text and form not in self._public:
                places = re.finditer(re.escape(form), self._text)
                if any(self._edges.issuperset(place.span()) for place in places):
                    return form
        return None


def words_of(text: str) -> list[str]:
    return re.findall(rf"{HAN.pattern}|(?:(?!{HAN.pattern})[^\W\d_])+", text)
