"""Signs that a message wants something done, which a phrase that needs no model must not pass over."""

from pathlib import Path

from agent.intents.matcher import Matcher

_SIGNS = Matcher(Path(__file__).parent, section="signs", longest=None)


def asks_for_more(words: str) -> bool:
    """Whether what was read as a name, a topic or a note runs on into a second request."""
    return bool(_SIGNS.find(words, "second_request"))


def is_no_name(words: str) -> bool:
    """Of words that matched no record: whether a phrase has taken part of the sentence for a name."""
    return asks_for_more(words) or is_chinese_question(words) or bool(_SIGNS.find(words, "not_of_a_name"))


def asks_for_a_change(text: str) -> bool:
    """In Chinese, "log a call with Acme" has the very words of "call log with Acme"."""
    return bool(_SIGNS.match(text, "change") or _SIGNS.find(text, "reminder")) and not is_chinese_question(
        text
    )


def is_chinese_question(text: str) -> bool:
    """It needs no question mark."""
    return bool(_SIGNS.find(text, "question"))
