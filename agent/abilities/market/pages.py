"""Search results as dated links, however the service spells them."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime

MAX_PAGES = 6
MAX_TITLE = 150
MAX_EXCERPT = 1_000

_LINK = re.compile(r"https?://[^\s/@\\<>?#\[\]]+(?:[/?#][^\s<>]{0,1000})?")
_LABELLED = re.compile(r"^[ \t]*([A-Za-z][A-Za-z _]{1,20}): *(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    title: str
    url: str
    excerpt: str
    published: date | None

    @property
    def site(self) -> str:
        return re.split(r"[/?#]", self.url)[2]


def pages_in(found: object) -> list[Page]:
    """From JSON values, JSON text, or paragraphs of "Title: …" and "URL: …" lines. Best first."""
    pages: dict[str, Page] = {}
    for page in _walk(found):
        pages.setdefault(page.url, page)
    return list(pages.values())[:MAX_PAGES]


def _walk(found: object, depth: int = 6) -> Iterator[Page]:
    if isinstance(found, str):
        found = _parsed(found)
    if isinstance(found, Mapping):
        fields = {re.sub(r"[ _]", "", str(key)).lower(): value for key, value in found.items()}
        if fields.keys() & {"url", "link"}:
            yield from _page(fields)
            return
        found = list(found.values())
    if isinstance(found, list) and depth:
        for each in found:
            yield from _walk(each, depth - 1)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return [dict(reversed(_LABELLED.findall(each))) for each in re.split(r"\n(?=Title: )", text)]


def _page(fields: Mapping[str, object]) -> Iterator[Page]:
    def first(*names: str) -> str:
        texts = (value for name in names if isinstance(value := fields.get(name), str) and value.strip())
        return " ".join(next(texts, "").encode(errors="replace").decode().split())

    url = first("url", "link")
    if _LINK.fullmatch(url):
        yield Page(
            (first("title", "name") or url)[:MAX_TITLE],
            url,
            first("summary", "content", "snippet", "description", "text")[:MAX_EXCERPT],
            _day(first("publisheddate", "datepublished", "published", "date")),
        )


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text[:10])
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text).date()
    return None
