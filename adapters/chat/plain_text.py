"""A reply with no formatting left, for notifications and for when a platform refuses the rich form."""

from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import address_of, parse
from adapters.chat.messages import Buttons, Card, File, Form, Note, Part, Reply, Table, Text


def plain_text(reply: Reply) -> str:
    """Everything but files and buttons. The caller escapes it for its platform."""
    pieces = (reply.title, *map(_part, reply.parts), reply.step)
    return "\n\n".join(piece for piece in pieces if piece)


def without_markup(markdown: str) -> str:
    return words_of(parse(markdown))


def _part(part: Part) -> str:
    match part:
        case Text():
            return without_markup(part.markdown)
        case Note():
            return part.text
        case Table():
            return _lines(part.title, *(" | ".join(row) for row in (part.columns, *part.rows)))
        case Card():
            fields = (f"{label}: {value}" for label, value in part.fields)
            return _lines(part.title, part.subtitle, *fields, without_markup(part.body))
        case Form():
            return _lines(part.title, *(f"{each.label}: {each.value}" for each in part.inputs), part.instead)
        case Buttons() | File():
            return ""


def _lines(*lines: str) -> str:
    return "\n".join(line for line in lines if line)


def words_of(node: SyntaxTreeNode) -> str:
    inner = [words_of(child) for child in node.children]
    match node.type:
        case "root" | "blockquote":
            return "\n\n".join(inner)
        case "bullet_list":
            return "\n".join(f"• {item}" for item in inner)
        case "ordered_list":
            numbered = enumerate(inner, int(node.attrs.get("start", 1)))
            return "\n".join(f"{number}. {item}" for number, item in numbered)
        case "list_item" | "table" | "thead" | "tbody":
            return "\n".join(inner)
        case "tr":
            return " | ".join(inner)
        case "softbreak" | "hardbreak":
            return "\n"
        case "link" | "image":
            label, address = "".join(inner), address_of(node)
            return f"{label} ({address})" if label and label != address else address
        case _:
            return "".join(inner) if inner else node.content.rstrip("\n")
