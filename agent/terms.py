"""Text as search terms, for documents, calls and memories alike."""

import re
import unicodedata

_RUN = re.compile(r"(?P<han>[\u3400-\u9fff]+)|[$¥€£]?[^\W\u3400-\u9fff]+(?:[-.][^\W\u3400-\u9fff]+)*")


def terms(text: str) -> list[str]:
    """In order, with repeats. Chinese is cut into words; a price or a product code stays one term."""
    import rjieba  # its dictionary takes a moment to load

    found: list[str] = []
    for match in _RUN.finditer(unicodedata.normalize("NFKC", text).casefold()):
        found += rjieba.cut_for_search(match[0]) if match["han"] else [match[0]]
    return found
