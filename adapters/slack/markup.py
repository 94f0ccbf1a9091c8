"""Slack's own markup in strings: reading it from people, and keeping it out of what we send."""

import re
from collections.abc import Mapping

_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_USER = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")

# Between these, an invisible word joiner keeps Slack from seeing @here, an address or a link definition.
_JOINTS = re.compile(r"(?<=@)(?=\S)|(?<=:)(?=[/\\])|(?<=\S\.)(?=[^\s\d])|(?<=\])(?=:)")
_JOINER = "\u2060"


def mentioned(text: str) -> list[str]:
    return list(dict.fromkeys(_USER.findall(text)))


def as_typed(text: str, names: Mapping[str, str]) -> str:
    """A person's message without Slack's markup. A user who has no entry in `names` is left out."""

    def resolve(token: re.Match[str]) -> str:
        target, label = token[1], token[2]
        if target.startswith("@"):
            return f"@{_escape(names[target[1:]])}" if target[1:] in names else ""
        if target.startswith("#"):
            return f"#{label or target[1:]}"
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        address = re.sub(r"^(mailto|tel):", "", target)
        if not label or label in (address, address.partition("://")[2]):
            return label or address
        return f"{label} ({address})"

    return _TOKEN.sub(resolve, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def inert(text: str) -> str:
    """Text or Markdown in which Slack finds no mention, link or image.

    The result for a text starts with the result for any start of it, so a stream can send the difference.
    """
    return _JOINTS.sub(_JOINER, text).replace("](", "] (").replace("&", "&amp;").replace("<", "&lt;")


def inert_label(text: str) -> str:
    """The same for a field in which Slack might show an entity as typed."""
    return _JOINTS.sub(_JOINER, text).replace("](", "] (").replace("<", "‹")


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
