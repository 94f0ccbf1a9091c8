"""Finding a customer by what people call it, among those in Scope."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.core.scope import Scope
from agent.crm.database import Cell
from agent.crm.reader import Crm
from agent.text.language import HAN

How = Literal["name", "short name", "pinyin", "initials", "beginning", "near spelling", "first letters"]

MAX_NAME = 200
MAX_CUSTOMERS = 1_000_000

_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")
_ACCENT = re.compile(r"[\u0300-\u036f']")
_LEGAL_FORM = re.compile(
    r"^the |(?: (?:and )?(?:inc|incorporated|ltd|limited|llc|llp|plc|corp|corporation|co|company|gmbh|ag|sa"
    r"|bv|pty|group|holdings))+$|(?: ?(?:股份|有限|责任|控股|集团|公司))+$"
)
_PLACES = (
    "中国|北京|上海|天津|重庆|香港|澳门|广州|深圳|杭州|南京|苏州|成都|武汉|西安|长沙|郑州|青岛|济南|合肥|福州|厦门|"
    "宁波|无锡|常州|南通|温州|东莞|佛山|珠海|大连|沈阳|长春|哈尔滨|石家庄|太原|南昌|昆明|贵阳|南宁|海口|兰州|"
    "西宁|银川|拉萨|乌鲁木齐|呼和浩特|烟台|徐州|绍兴|嘉兴|泉州|惠州|洛阳|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|"
    "安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|陕西|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆"
)
_PLACE = re.compile(rf"^(?:(?:{_PLACES})[省市]? ?)+| (?:{_PLACES})(?= |$)")
_REGION = re.compile(rf"(?:{_PLACES})[省市]?|华[东南西北中]|[东西][南北]")
_AREA = re.compile(
    r"(north|south|east|west|central)+(ern)?|(north|south|latin)?americas?|europe|asia|africa|emea|apac|latam"
    r"|china|india|japan|canada|france|germany|usa?|uk|eu"
)


@dataclass(frozen=True)
class Match:
    id: str
    name: str
    how: How


def find_customers(crm: Crm, scope: Scope, name: str) -> list[Match]:
    """The customers that the name fits in the surest way that fits any, best first."""
    return customer_names(crm, scope).find(name) if len(name) <= MAX_NAME else []


def surely_named(crm: Crm, scope: Scope, name: str) -> list[Match]:
    """For where a guess at a misspelt name is not good enough."""
    return [each for each in find_customers(crm, scope, name) if each.how != "near spelling"]


def customer_names(crm: Crm, scope: Scope) -> "Names":
    """The rows are read every time, so a customer that has left the Scope is gone at once."""
    if not crm.catalog.has("customers", "id", "name"):
        return Names(())
    short_name = "short_name" if crm.catalog.has("customers", "short_name") else "NULL AS short_name"
    sql = f"SELECT id, name, {short_name} FROM customers"
    return _indexed(crm.read(sql, scope, date.min, max_rows=MAX_CUSTOMERS).rows)


@lru_cache(maxsize=16)
def _indexed(rows: tuple[tuple[Cell, ...], ...]) -> "Names":
    return Names(rows)


def spelling(name: str) -> str:
    """What two ways of writing one name share: no case, accents, spaces or punctuation."""
    return _words(name).replace(" ", "")


class Names:
    """Records by name, from rows of id, name and short name."""

    def __init__(self, rows: Iterable[Sequence[Cell]]) -> None:
        self._full: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._any: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._spaced: dict[str, str] = {}
        for record_id, name, short_name in rows:
            record, full = (str(record_id), str(name)), _words(str(name or ""))
            if full:
                self._full[full.replace(" ", "")].append(record)
                self._add(record, full, _words(str(short_name or "")))
        self._by_first: dict[str, list[str]] = defaultdict(list)
        for form in self._any:
            self._by_first[form[0]].append(form)

    def _add(self, record: tuple[str, str], full: str, short: str) -> None:
        plain = _LEGAL_FORM.sub("", full)
        for spaced in {full, short, plain, _PLACE.sub("", plain), _PLACE.sub("", full)}:
            if len(form := spaced.replace(" ", "")) > 1 and not _REGION.fullmatch(form):
                self._any[form].append(record)
                self._spaced[form] = spaced

    def find(self, name: str) -> list[Match]:
        return self.exactly(name) or self.loosely(name)

    def mentioned_in(self, text: str) -> set[str]:
        """The ids of all that a text may be about. It errs towards too many: a first word is enough."""
        apart = re.sub("['’]", " ", text)  # Acme's is Acme, and McDonald's is McDonalds
        words, whole = set(_words(f"{text} {apart}").split()), spelling(text)
        return {
            record_id
            for form, spaced in self._spaced.items()
            if (form[:2] in whole if HAN.match(form) else _first_word(spaced) in words)
            for record_id, _ in self._any[form]
        }

    def exactly(self, name: str) -> list[Match]:
        words = _words(name)
        if records := self._full.get(words.replace(" ", "")):
            return [Match(*record, "name") for record in sorted(records)]
        forms = (words.replace(" ", ""), _LEGAL_FORM.sub("", words).replace(" ", ""))
        return self._matches([form for form in forms if form in self._any][:1], "short name")

    def loosely(self, name: str) -> list[Match]:
        words = _LEGAL_FORM.sub("", _words(name))
        typed = words.replace(" ", "")
        if len(typed) < 2 or _REGION.fullmatch(typed) or _AREA.fullmatch(typed):
            return []  # Europe is no slip for Europa Ltd
        whole_words = words if HAN.match(words[-1]) else f"{words} "
        return (
            self._matches(self._by_sound(typed, _reads_as), "pinyin")
            or self._matches(self._beginning_with(whole_words), "beginning")
            or self._matches(self._by_sound(typed, _has_initials), "initials")
            or self._matches(self._by_sound(typed, _begins_to_read_as), "pinyin")
            or self._matches(self._near(words), "near spelling")
            or self._matches(self._beginning_near(words), "near spelling")
            or self._matches(self._beginning_with(words) if len(typed) > 3 else [], "first letters")
        )

    def _matches(self, forms: Iterable[str], how: How) -> list[Match]:
        records = dict.fromkeys(record for form in forms for record in sorted(self._any[form]))
        return [Match(*record, how) for record in records]

    def _beginning_with(self, words: str) -> list[str]:
        forms = self._by_first.get(words[0], ())
        return sorted((form for form in forms if self._spaced[form].startswith(words)), key=len)

    def _beginning_near(self, words: str) -> list[str]:
        """One slip in the first two or more words of a longer name."""
        count = len(words.split())
        forms = self._by_first.get(words[0], ()) if count > 1 and not HAN.search(words) else ()
        starts = {form: " ".join(self._spaced[form].split()[:count]) for form in forms}
        return [
            form
            for form, start in starts.items()
            if OSA.distance(words, start) == 1 and _is_slip(words, start)
        ]

    def _by_sound(self, typed: str, fits: Callable[[str, str], bool]) -> list[str]:
        if not typed.isascii():
            return []
        return [
            form
            for first, forms in self._by_first.items()
            if HAN.match(first) and any(sound[0] == typed[0] for sound in _sounds(first))
            for form in forms
            if fits(form, typed)
        ]

    def _near(self, words: str) -> list[str]:
        typed = words.replace(" ", "")
        if HAN.search(typed):
            close = process.extract(typed, self._any.keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
            return [form for form, _, _ in close if _is_chinese_slip(typed, form)]
        forms, slips = self._by_first.get(typed[0], []), 1 if len(typed) < 8 else 2
        close = process.extract(typed, forms, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return [form for form, _, _ in close if _is_slip(words, self._spaced[form])]


def _words(name: str) -> str:
    folded = _ACCENT.sub("", unicodedata.normalize("NFKD", name.replace("’", "")).casefold())
    return " ".join(_WORD.findall(folded.replace("&", " and ")))


def _first_word(words: str) -> str:
    return words.removeprefix("the ").partition(" ")[0]


def _is_slip(typed: str, known: str) -> bool:
    """An extra word, another number or another short word ("UK" for "US") is no slip of the finger."""
    ours, theirs = typed.split(), known.split()
    if len(ours) > len(theirs) or re.findall(r"\d+", typed) != re.findall(r"\d+", known):
        return False
    if len(ours) < len(theirs):
        return OSA.distance("".join(ours), "".join(theirs)) == 1 and min(map(len, theirs)) > 1
    return all(our == their or min(len(our), len(their)) > 3 for our, their in zip(ours, theirs, strict=True))


def _is_chinese_slip(typed: str, known: str) -> bool:
    """A character that sounds the same, or one left out of a long name. Any other makes another name."""
    if len(typed) != len(known):
        return 4 <= len(typed) < len(known) and re.findall(r"\d+", typed) == re.findall(r"\d+", known)
    return all(set(_sounds(our)) & set(_sounds(their)) for our, their in zip(typed, known, strict=True))


def _has_initials(form: str, typed: str) -> bool:
    return len(form) == len(typed) and all(
        any(sound[0] == letter for sound in _sounds(character))
        for character, letter in zip(form, typed, strict=True)
    )


def _begins_to_read_as(form: str, typed: str) -> bool:
    """Two characters at least, and enough letters not to be a short English word."""
    return len(typed) > 4 and any(_reads_as(form[:end], typed) for end in range(2, len(form)))


def _reads_as(form: str, typed: str) -> bool:
    ends = {0}
    for character in form:
        ends = {at + len(sound) for at in ends for sound in _sounds(character) if typed.startswith(sound, at)}
        if not ends:
            return False
    return len(typed) in ends


@cache
def _sounds(character: str) -> tuple[str, ...]:
    """Every reading, since 行 is "hang" in one name and "xing" in the next."""
    if not HAN.match(character):
        return (character,)
    from pypinyin import Style, pinyin  # slow to load, and most companies never need it

    return tuple(pinyin(character, style=Style.NORMAL, heteronym=True)[0])
