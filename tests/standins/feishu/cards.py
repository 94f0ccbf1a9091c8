"""Card JSON 2.0: what Feishu refuses, and what a person sees of the rest."""

import json
import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tests.standins.feishu.tenant import Refusal

MOST_BYTES = 30 * 1024

# Cards read inline tags, and know no HTML blocks, indented code or underlined headings.
MARKDOWN = (
    MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["html_block", "code", "lheading"])
)

# JSON 2.0 refuses a property that it does not know.
COMMON = {"tag", "element_id", "margin"}
PROPERTIES = {
    "markdown": {"content", "text_size", "text_align", "icon"},
    "div": {"text", "fields", "icon", "width"},
    "hr": set(),
    "button": {"text", "type", "size", "width", "behaviors", "disabled", "confirm", "icon", "name"}
    | {"form_action_type"},
    "form": {"name", "elements", "direction", "padding", "vertical_spacing"},
    "input": {"name", "required", "default_value", "max_length", "input_type", "rows", "width", "label"},
    "select_static": {"name", "required", "options", "initial_option", "initial_index", "width"},
    "column_set": {"columns", "flex_mode", "horizontal_spacing", "horizontal_align", "background_style"},
    "column": {"elements", "width", "weight", "vertical_align", "vertical_spacing", "padding"},
    "table": {"columns", "rows", "page_size", "row_height", "freeze_first_column", "header_style"},
    "plain_text": {"content", "text_size", "text_color", "text_align", "lines"},
}
CONFIG = {"update_multi", "streaming_mode", "streaming_config", "summary", "enable_forward", "width_mode"}
TABLE_COLUMN = {"name", "display_name", "data_type", "width", "horizontal_align", "vertical_align"}
AT = re.compile(r"<at\s+(?:id|ids|email)\s*=\s*['\"]?([^'\"\s>]+)", re.IGNORECASE)


@dataclass
class Reading:
    lines: list = field(default_factory=list)
    tables: list = field(default_factory=list)
    buttons: list = field(default_factory=list)  # label, value
    inputs: dict = field(default_factory=dict)  # by the line above each: its element
    names: list = field(default_factory=list)  # of forms, and of what can be filled in or pressed in them
    pings: list = field(default_factory=list)
    links: list = field(default_factory=list)  # label, address
    tags: list = field(default_factory=list)  # inline tags that take effect
    ids: list = field(default_factory=list)
    elements: int = 0

    @property
    def text(self):
        return "\n".join(line for line in self.lines if line).replace("\u200b", "")


def malformed(reason):
    return Refusal(200220, f"Failed to generate card content: {reason}")


def require(condition, reason):
    if not condition:
        raise malformed(reason)


def read(card):
    """Raises what CardKit would answer."""
    if not isinstance(card, dict) or card.get("schema") != "2.0":
        raise Refusal(300303, "Only schema 2.0 is supported")
    if len(json.dumps(card, ensure_ascii=False, separators=(",", ":")).encode()) > MOST_BYTES:
        raise Refusal(200860, "Card content exceeds limit")
    if card.get("config", {}).get("update_multi") is False:
        raise Refusal(300302, "update_multi property is false")
    require(set(card) <= {"schema", "config", "header", "body", "card_link"}, "unknown property")
    require(set(card.get("config", {})) <= CONFIG, "unknown property in config")
    reading = Reading()
    try:
        if "header" in card:
            reading.lines.append(_plain(card["header"]["title"], reading))
        for element in card["body"]["elements"]:
            _element(element, reading, depth=0)
    except (KeyError, TypeError) as error:
        raise malformed(f"missing or mistyped {error}") from None
    if reading.elements > 200:
        raise Refusal(300305, "The number of card components exceeds 200")
    if len(reading.tables) > 5:
        raise Refusal(11310, "card table number over limit")
    if len(set(reading.ids)) < len(reading.ids):
        raise Refusal(300301, "Duplicate element_id in card component")
    require(len(set(reading.names)) == len(reading.names), "a name is repeated")
    return reading


def _count(element, reading):
    tag = element["tag"]
    require(tag in PROPERTIES, f"unknown tag {tag}")
    require(set(element) <= COMMON | PROPERTIES[tag], f"unknown property in {tag}")
    reading.elements += 1
    if "element_id" in element:
        require(re.fullmatch(r"[A-Za-z]\w{0,19}", element["element_id"], re.ASCII), "bad element_id")
        reading.ids.append(element["element_id"])
    return tag


def _plain(text, reading):
    require(_count(text, reading) == "plain_text" and isinstance(text["content"], str), "not plain_text")
    return text["content"]


def _element(element, reading, depth):
    require(depth <= 5, "nested too deeply")
    match _count(element, reading):
        case "markdown":
            before = len(reading.tables)
            reading.lines.append(_markdown(SyntaxTreeNode(MARKDOWN.parse(element["content"])), reading))
            require(len(reading.tables) - before <= 4, "over four tables in one Markdown element")
        case "div":
            reading.lines.append(_plain(element["text"], reading))
        case "button":
            label, (behavior,) = _plain(element["text"], reading), element["behaviors"]
            require(len(label) <= 100, "a button's text is over 100 characters")
            require(behavior["type"] == "callback" and isinstance(behavior["value"], dict), "bad behavior")
            reading.buttons.append((label, behavior["value"]))
        case "column_set":
            for column in element["columns"]:
                require(_count(column, reading) == "column", "a column_set holds columns")
                for child in column["elements"]:
                    _element(child, reading, depth + 1)
        case "form":
            require(depth == 0, "a form cannot be nested")
            _form(element, reading)
        case "table":
            require(depth == 0, "a table cannot be nested")
            reading.tables.append(_table(element))
        case tag:
            require(tag == "hr", f"{tag} cannot stand alone")


def _form(form, reading):
    children = form["elements"]
    require(any(each.get("form_action_type") == "submit" for each in children), "a form has no submit button")
    named = (
        each for each in (form, *children) if each["tag"] in ("form", "input", "select_static", "button")
    )
    reading.names += [each["name"] for each in named]
    for child in children:
        if child["tag"] not in ("input", "select_static"):
            _element(child, reading, depth=1)
            continue
        reading.inputs[reading.lines[-1]] = child
        if _count(child, reading) == "input":
            require(1 <= child.get("max_length", 1_000) <= 1_000, "max_length is from 1 to 1,000")
            require(len(child.get("default_value", "")) <= child.get("max_length", 1_000), "value too long")
        else:
            options = {option["value"]: _plain(option["text"], reading) for option in child["options"]}
            require(len(options) == len(child["options"]), "an option's value is repeated")


def form_value(inputs, entered):
    """What a submission holds. A menu with no choice made is left out."""
    assert entered.keys() <= inputs.keys(), "no such input"
    values = {}
    for label, element in inputs.items():
        value = entered.get(label, first_value(element))
        if element["tag"] == "input":
            assert len(value) <= element.get("max_length", 1_000)
            values[element["name"]] = value
        elif value:
            options = {option["text"]["content"]: option["value"] for option in element["options"]}
            values[element["name"]] = options[value]
    return values


def first_value(element):
    return element.get("default_value") or element.get("initial_option") or ""


def _table(table):
    columns, names = table["columns"], [column["name"] for column in table["columns"]]
    require(1 <= table.get("page_size", 5) <= 10, "page_size is from 1 to 10")
    require(1 <= len(columns) <= 50 and len(set(names)) == len(names), "1 to 50 columns, each with its name")
    require(all(set(column) <= TABLE_COLUMN for column in columns), "unknown property in a table's column")
    require(
        all(column.get("data_type") == "text" for column in columns), "the stand-in reads text cells only"
    )
    require(all(set(row) <= set(names) for row in table["rows"]), "a cell has no column")
    rows = [[row.get(name, "") for name in names] for row in table["rows"]]
    require(all(isinstance(cell, str) for row in rows for cell in row), "a text cell is not a string")
    return [[column.get("display_name", "") for column in columns], *rows]


def _markdown(node, reading):
    if node.type == "table":
        rows = [row for group in node.children for row in group.children]
        reading.tables.append([[_markdown(cell, reading) for cell in row.children] for row in rows])
        return ""
    require(node.type != "image", "an image needs an uploaded image_key")
    if node.type in ("html_inline", "fence", "code_inline"):
        # Whether a mention inside code pings is not documented, so assume the worst.
        reading.pings += ["everyone" if who == "all" else who for who in AT.findall(node.content)]
    inner = [_markdown(child, reading) for child in node.children]
    match node.type:
        case "html_inline":
            reading.tags.append(node.content)
            return ""
        case "link":
            reading.links.append(("".join(inner), node.attrs["href"]))
        case "softbreak" | "hardbreak":
            return "\n"
        case "ordered_list":
            return "\n".join(f"{n}. {item}" for n, item in enumerate(inner, node.attrs.get("start", 1)))
        case "bullet_list":
            return "\n".join(f"• {item}" for item in inner)
        case "root" | "blockquote" | "list_item":
            return "\n".join(filter(None, inner))
    return "".join(inner) if inner else node.content.rstrip("\n")
