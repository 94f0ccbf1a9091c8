"""Small numbers as people write them: 12, twelve, 十二, the second, 第二."""

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


def _spelled() -> dict[str, int]:
    numbers = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)}
    for tens, word in enumerate(_TENS.split(), 2):
        numbers[word] = 10 * tens
        numbers |= {f"{word} {unit}": 10 * tens + value for value, unit in enumerate(_UNITS.split(), 1)}
    digits = ["", *"一二三四五六七八九"]
    for value in range(1, 100):
        tens, units = divmod(value, 10)
        numbers[(digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[units]] = value
    return numbers | {"两": 2}


_NUMBERS = _spelled()
_PLACES = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
_ENGLISH = "|".join(f"{_UNITS} {_TEENS}".split())

# Patterns without groups, for `joined` text.
NUMBER = (
    rf"(?:[0-9]{{1,3}}|{_ENGLISH}|(?:{_TENS.replace(' ', '|')})(?: (?:{_UNITS.replace(' ', '|')}))?"
    r"|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
)
ORDINAL = rf"(?:{'|'.join(_PLACES)}|[0-9]{{1,3}} (?:st|nd|rd|th))"


def value_of(numeral: str) -> int:
    """Of text that NUMBER or ORDINAL matched."""
    return _NUMBERS.get(numeral) or _PLACES.get(numeral) or int(numeral.split()[0])
