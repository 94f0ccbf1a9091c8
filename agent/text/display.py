"""Values from records, made fit for a sentence or a table."""

import re

_SYMBOLS = {"USD": "$", "CNY": "¥", "EUR": "€", "GBP": "£"}
_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d):\d\d(?:\.\d+)?")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_text(value: object) -> str:
    """Escape a value so that Markdown shows it as it is, on one line."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))


def number(value: float) -> str:
    """Two decimals at most, but a small value keeps enough digits to be told from zero."""
    if 0 < abs(value) < 0.1:
        return f"{value:.2g}"
    return f"{value:,}" if isinstance(value, int) else f"{round(value, 2) + 0:,.2f}".rstrip("0").rstrip(".")


def money(value: float, currency: str | None) -> str:
    """With no symbol when the CRM does not say what its amounts are in."""
    amount = f"{abs(value):,.2f}".removesuffix(".00")
    symbol = _SYMBOLS.get(currency or "", f"{currency} " if currency else "")
    return f"{'-' if value < 0 else ''}{symbol}{amount}"


def cell_text(column: str, value: str | float | None) -> str:
    if value is None:
        return "–"
    if isinstance(value, str):
        moment = _MOMENT.fullmatch(value)
        # Midnight is how a day is stored when nobody gave its time.
        return f"{moment[1]} {moment[2]}".removesuffix(" 00:00") if moment else value
    is_label = re.search(r"(^|[_ ])(id|year)$|年份?$", column.lower())
    return str(value) if is_label and isinstance(value, int) else number(value)
