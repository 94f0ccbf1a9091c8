"""Numbers in words, in English or Chinese: twelve, the second, two and a half million, 十二, 八万五."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"

# Patterns without groups, for text in lower case with one space between its words.
NUMBER = (  # a small one
    rf"(?:[0-9]{{1,3}}|{_UNITS}|{_TEENS}|(?:{_TENS})(?: (?:{_UNITS}))?"
    r"|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
)
ORDINAL = rf"(?:{_ORDINALS}|[0-9]{{1,3}} (?:st|nd|rd|th))"
UP_TO_TWELVE = f"(?:{_UNITS}|ten|eleven|twelve)"
HAN_NUMBER = "[一二两三四五六七八九十][零一二两三四五六七八九十百千]*"  # up to where 万 or 亿 would scale it

_PLACES = {word: value for value, word in enumerate(_ORDINALS.split("|"), 1)}
_SMALL = {word: value for value, word in enumerate(f"zero|{_UNITS}|{_TEENS}".split("|"))} | {"oh": 0}
_SMALL |= {word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)}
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


def value_of(numeral: str) -> int:
    """Of a whole number in digits or words, such as one of the patterns here matched."""
    if numeral[0].isdecimal():
        return int(numeral.split()[0])
    if numeral.isascii():
        return _PLACES.get(numeral) or int(_english(numeral))
    return _chinese_whole(numeral.translate(_PLAIN_HAN))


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
    """With no place among them, as in 二零二六, the characters are its digits."""
    if _HAN_PLACES.keys() & set(phrase):
        return str(_chinese_whole(phrase))
    return "".join(str(_HAN_DIGITS.index(each)) for each in phrase)


def _chinese_whole(phrase: str) -> int:
    total = group = digit = 0
    for character in phrase:
        place = _HAN_PLACES.get(character)
        if place is None:
            digit = _HAN_DIGITS.index(character)
        elif place < _HAN_PLACES["万"]:
            group, digit = group + (digit or 1) * place, 0
        else:  # in 一万亿, the larger place scales the smaller too
            total, group, digit = total - total % place + (total % place + group + digit) * place, 0, 0
    # 八万五 leaves out its last place, the one below the place before it.
    return total + group + digit * _HAN_PLACES.get(phrase[-2:-1], 10) // 10
