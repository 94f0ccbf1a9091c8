"""Markdown as a Word document."""

import io

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph
from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import parse
from agent.conversation.artifact import printable

_CODE = "Consolas"
_INDENT = 0.75  # centimetres


def as_docx(markdown: str, title: str) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title, "", ""
    for section in document.sections:
        section.left_margin = section.right_margin = Cm(2.5)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(11)
    normal.element.rPr.rFonts.set(qn("w:eastAsia"), "Microsoft YaHei")
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "zh-CN")  # or Word picks Japanese forms of the characters
    for node in parse(markdown).children:
        _block(document, node)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _block(document: Document, node: SyntaxTreeNode, style: str | None = None, depth: int = 0) -> None:
    match node.type:
        case "heading":
            _write(document.add_heading(level=int(node.tag[1])), node)
        case "paragraph":
            paragraph = _write(document.add_paragraph(style=style), node)
            paragraph.paragraph_format.left_indent = Cm(_INDENT * depth)
        case "bullet_list" | "ordered_list":
            _list(document, node, depth + 1)
        case "blockquote":
            for child in node.children:
                _block(document, child, "Quote", depth + 1)
        case "table":
            _table(document, [row for part in node.children for row in part.children])
        case _:  # code, or a rule
            document.add_paragraph().add_run(printable(node.content.rstrip("\n"))).font.name = _CODE


def _list(document: Document, node: SyntaxTreeNode, depth: int) -> None:
    """Numbers are written out: Word's own would count on from the list before."""
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        paragraph = document.add_paragraph(f"{number}.\t" if node.type == "ordered_list" else "•\t")
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent = Cm(_INDENT * depth), Cm(-_INDENT)
        layout.space_after = Pt(4)
        for place, child in enumerate(item.children):
            if place == 0 and child.type == "paragraph":
                _write(paragraph, child)
            else:
                _block(document, child, depth=depth)


def _table(document: Document, rows: list[SyntaxTreeNode]) -> None:
    table = document.add_table(0, len(rows[0].children), "Light List Accent 1")
    for row in rows:
        for cell, node in zip(table.add_row().cells, row.children, strict=True):
            paragraph = _write(cell.paragraphs[0], node)
            if node.attrs.get("style") == "text-align:right":
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    document.add_paragraph()


def _write(paragraph: Paragraph, node: SyntaxTreeNode, within: frozenset[str] = frozenset()) -> Paragraph:
    """A link's address is written out, so that it cannot pass for another."""
    within |= {node.type}
    for child in node.children:
        _write(paragraph, child, within)
    if node.type in ("link", "image"):
        address = str(node.attrs.get("href") or node.attrs.get("src"))
        text = "" if paragraph.text.endswith(address) else f" ({address})"
    else:
        text = "\n" if node.type.endswith("break") else node.content * (node.type in ("text", "code_inline"))
    if text:
        font = paragraph.add_run(printable(text)).font
        font.bold, font.italic, font.strike = (mark in within or None for mark in ("strong", "em", "s"))
        font.name = _CODE if node.type == "code_inline" else None
    return paragraph
