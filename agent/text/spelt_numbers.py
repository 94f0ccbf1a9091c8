"""Numbers that are spelt out, in English or Chinese, rewritten in digits."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UNITS.split())} | {"oh": 0}
_SMALL |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 10**3, "grand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 0.5, "quarter": 0.25}
_WORD, _SCALE = "|".join(_SMALL), "|".join(_SCALES)
_ENGLISH = re.compile(
    rf"\b(?:{_WORD}|a(?= (?:{_SCALE})\b))(?:[ +_-]+(?:and |point )?(?:{_WORD}|{_SCALE})){{0,30}}\b",
    re.IGNORECASE,
)
_PART_OF = re.compile(rf"\b(?:a )?(half|quarter)(?: of)?(?: a)? ({_SCALE})\b", re.IGNORECASE)
_AND_A_HALF = re.compile(r" and a half\b", re.IGNORECASE)

_PLAIN_HAN = str.maketrans("〇幺壹两兩贰叁肆伍陆柒捌玖拾佰仟萬億", "零一一二二二三四五六七八九十百千万亿")
_HAN_DIGITS = "零一二三四五六七八九"
_HAN_PLACES = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8}
_HAN_FRACTION = re.compile(rf"(?<=\d)点([{_HAN_DIGITS}]+)")
_HAN_WHOLE = re.compile(rf"(?<![\d点{_HAN_DIGITS}])[{_HAN_DIGITS}十][{_HAN_DIGITS}十百千万亿]{{0,30}}")

# What makes a small number a figure, in the form that `read_figures` knows.
_UNITS_OF_MEASURE = (
    (re.compile(r"百分之([\d.]+)"), r"\1%"),
    (re.compile(r"(?<![\d.])(\d)成(\d)"), r"\1\2%"),
    (re.compile(r"(?<![\d.])(\d)成(?![为功交本员立都])"), r"\g<1>0%"),
    (re.compile(r"(?<=\d) ?个点"), "%"),
    (re.compile(r"(?<=\d) grand\b", re.IGNORECASE), "k"),
    (
        re.compile(r"(?<![\w.,$])(\d{1,2}) ?(?:(?:dollars|bucks|euros|yuan)\b|[美欧]?元|块钱)", re.ASCII),
        r"$\1",
    ),
)


def in_digits(text: str) -> str:
    """Some words that are no numbers become digits too, so this is for checking and never for showing."""
    text = _AND_A_HALF.sub(" point five", text)
    text = _PART_OF.sub(lambda found: f"{_PARTS[found[1].lower()] * _SCALES[found[2].lower()]:.0f}", text)
    text = _ENGLISH.sub(lambda found: _english(found[0]), text)
    text = _HAN_WHOLE.sub(lambda found: _chinese(found[0]), text.translate(_PLAIN_HAN))
    text = _HAN_FRACTION.sub(lambda found: "." + _chinese(found[1]), text)
    for pattern, form in _UNITS_OF_MEASURE:
        text = pattern.sub(form, text)
    return text


def _english(phrase: str) -> str:
    whole, point, fraction = " ".join(re.findall("[a-z]+", phrase.lower())).partition(" point ")
    decimals = "".join(str(_SMALL[word]) for word in fraction.split() if word in _SMALL)
    scales = "".join(f" {word}" for word in fraction.split() if word in _SCALES)
    return _english_whole(whole.split()) + (f".{decimals}{scales}" if point else "")


def _english_whole(words: list[str]) -> str:
    """A word that cannot go on from the last starts new digits, as in "four one five" and "two forty"."""
    written, total, group, room = "", 0, 0, 100
    for word in words:
        if word == "and":
            if room < 100:  # two numbers, not "a hundred and five"
                written, total, group, room = f"{written}{total + group} and ", 0, 0, 100
        elif word == "hundred":
            group, room = (group or 1) * 100, 100
        elif word in _SCALES:
            total, group, room = total + (group or 1) * _SCALES[word], 0, 100
        else:
            value = _SMALL.get(word, 1)
            if value >= room:
                written, total, group = f"{written}{total + group}", 0, 0
            group, room = group + value, 10 if value >= 20 else 0
    return f"{written}{total + group}"


def _chinese(phrase: str) -> str:
    if not _HAN_PLACES.keys() & set(phrase):
        return "".join(str(_HAN_DIGITS.index(each)) for each in phrase)
    total = group = digit = 0
    for character in phrase:
        place = _HAN_PLACES.get(character)
        if place is None:
            digit = _HAN_DIGITS.index(character)
        elif place < _HAN_PLACES["万"]:
            group, digit = group + (digit or 1) * place, 0
        else:
            total, group, digit = total + (group + digit) * place, 0, 0
    # 八万五 leaves out its last place, the one below the place before it.
    return str(total + group + digit * _HAN_PLACES.get(phrase[-2:-1], 10) // 10)
