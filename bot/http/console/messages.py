"""A message as the page draws it. Markdown is sent as a tree, so the page never parses markup."""

from collections.abc import Iterator
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import parse
from adapters.web.board import Message

Node = str | dict[str, Any]  # text, or a `tag` with `attributes` and `children`

_THUMBS = ("thumbs_up", "thumbs_down")
_ELSEWHERE = ("stop", "show_sql", *_THUMBS)  # the page has its own Stop and thumbs, and the trace has the SQL


def shown(message: Message, *, traced: bool) -> dict[str, Any]:
    known = {"id": message.id, "position": message.position, "at": message.written_at}
    if message.asked_id:
        return known | {"asked_id": message.asked_id, "text": message.body["parts"][0]["markdown"]}
    return (
        known
        | message.body
        | {
            "parts": list(map(_part, message.body["parts"])),
            "thumbs": [
                {"action": each["action"], "value": each["value"], "pressed": each["primary"]}
                for each in _buttons(message)
                if each["action"] in _THUMBS
            ],
            "finished": message.finished,
            "traced": traced,
        }
    )


def _part(part: dict[str, Any]) -> dict[str, Any]:
    drawn = {name: value for name, value in part.items() if name not in ("markdown", "body")}
    if markdown := part.get("markdown") or part.get("body"):
        drawn["nodes"] = nodes(markdown)
    if "buttons" in part:
        drawn["buttons"] = [each for each in part["buttons"] if each["action"] not in _ELSEWHERE]
    return drawn


def buttons_of(message: Message) -> list[tuple[str, str]]:
    return [(each["action"], each["value"]) for each in _buttons(message)]


def inputs_of(message: Message) -> list[str]:
    return [each["name"] for part in message.body["parts"] for each in part.get("inputs", ())]


def _buttons(message: Message) -> Iterator[dict[str, Any]]:
    for part in message.body["parts"]:
        yield from [part["submit"]] if part["type"] == "form" else part.get("buttons", ())


def nodes(markdown: str) -> list[Node]:
    return list(_nodes(parse(markdown)))


def _nodes(node: SyntaxTreeNode) -> Iterator[Node]:
    """An image is shown as a link to it, and a link to anything but the web as its words."""
    children = [each for child in node.children for each in _nodes(child)]
    match node.type:
        case "root" | "inline":
            yield from children
        case "text":
            yield node.content
        case "code_inline" | "code_block" | "fence":
            yield _element("code" if node.type == "code_inline" else "pre", [node.content])
        case "link" | "image":
            address = str(node.attrs.get("href") or node.attrs.get("src"))
            if address.startswith(("https://", "http://")):
                yield _element("a", children or [address], {"href": address})
            else:
                yield from children
        case "paragraph" if node.hidden:
            yield from children
        case "heading":
            yield _element("h3", children)  # below the page's own
        case _:
            start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
            figure = {"class": "figure"} if node.attrs.get("style") == "text-align:right" else {}
            yield _element(node.tag, children, start | figure)


def _element(tag: str, children: list[Node], attributes: dict[str, Any] | None = None) -> Node:
    return {"tag": tag, "attributes": attributes or {}, "children": children}
