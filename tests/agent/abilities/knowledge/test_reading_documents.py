import random
import zipfile
import zlib
from contextlib import closing

import docx
import pytest
from openpyxl import Workbook
from pptx import Presentation
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from agent.abilities.knowledge.formats import MAX_MB, Unreadable, read
from agent.abilities.knowledge.intake import DocumentIntake
from agent.abilities.knowledge.passages import MAX_TABLE, Block, cut, table
from bot.features.knowledge.library import open_library
from bot.home import Home
from bot.settings import Settings

pytestmark = pytest.mark.quick


ROWS = [["Plan", "Price"], ["Starter", "$49"], ["Team", "$99"]]
TABLE = "| Plan | Price |\n| Starter | $49 |\n| Team | $99 |"


def markdown(path):
    path.write_text(
        "# Terms\nPay in **30** days.\n# Prices\n|Plan|Price|\n|-|-|\n|Starter|$49|\n|Team|$99|\n"
    )


def html(path):
    rows = "".join("<tr>" + "".join(f"<td><p>{cell}" for cell in row) for row in ROWS)
    path.write_text(
        f"<script>x()</script><h1>Terms</h1><p>Pay in <b>30</b>\n days.<h1>Prices</h1><table>{rows}</table>"
    )


def fill(grid):
    for at, row in enumerate(ROWS):
        for column, text in enumerate(row):
            grid.cell(at, column).text = text


def word(path):
    document = docx.Document()
    document.add_heading("Terms")
    document.add_paragraph("Pay in 30 days.")
    document.add_heading("Prices")
    fill(document.add_table(3, 2))
    document.save(path)


def slides(path):
    deck = Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 5))
    first.shapes.title.text, first.placeholders[1].text = "Terms", "Pay in 30 days."
    second.shapes.title.text = "Prices"
    fill(second.shapes.add_table(3, 2, 0, 0, 900, 900).table)
    deck.save(path)


def workbook(path):
    book = Workbook()
    book.active.title, book.active["A1"] = "Terms", "Pay in 30 days."
    prices, hidden = book.create_sheet("Prices"), book.create_sheet("Costs")
    for row in (ROWS[0], ["Starter", 49], ["Team", 99]):
        prices.append(row)
    prices["B2"].number_format = prices["B3"].number_format = "$#,##0"
    hidden["A1"], hidden.sheet_state = "Our margin", "hidden"
    book.save(path)


def pdf(path, **options):
    styles = getSampleStyleSheet()
    terms, prices = (Paragraph(each, styles["h1"]) for each in ("Terms", "Prices"))
    grid = Table(ROWS, style=[("GRID", (0, 0), (-1, -1), 1, "black")])
    SimpleDocTemplate(str(path), **options).build(
        [terms, Paragraph("Pay in 30 days."), PageBreak(), prices, grid]
    )


WRITERS = {"md": markdown, "html": html, "docx": word, "pptx": slides, "xlsx": workbook, "pdf": pdf}


@pytest.mark.parametrize("suffix", WRITERS)
def test_passages_follow_headings_and_keep_tables_whole(tmp_path, suffix):
    WRITERS[suffix](path := tmp_path / f"offer.{suffix}")
    passages = read(path).passages
    assert [(each.section, each.text) for each in passages] == [
        ("Terms", "Pay in 30 days."),
        ("Prices", TABLE),
    ]
    assert [each.page for each in passages] == ([1, 2] if suffix in ("pdf", "pptx") else [None, None])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16", "utf-16-le"])
def test_text_reads_alike_in_any_usual_encoding(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("第一章 退货\r\n签收后 7 days 内可以退货。".encode(encoding))
    assert [(each.section, each.text) for each in read(path).passages] == [
        ("第一章 退货", "签收后 7 days 内可以退货。")
    ]


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    (path := tmp_path / "a.html").write_text("<table><tr><td rowspan=2>Office<td>$9<tr><td>$16</table>")
    assert read(path).passages[0].text == "| Office | $9 |\n| Office | $16 |"


def test_a_table_too_long_for_one_passage_repeats_its_header():
    rows = [[f"XR-{number}", f"${number}"] for number in range(2000)]
    parts = [each.text.splitlines() for each in cut([table([["Code", "Price"], *rows])])]
    assert {part[0] for part in parts} == {"| Code | Price |"}
    assert [line for part in parts for line in part[1:]] == [f"| {code} | {price} |" for code, price in rows]


@pytest.mark.parametrize("seed", range(20))
def test_cutting_loses_nothing_and_bounds_each_passage(seed):
    chance = random.Random(seed)
    bits = ["word ", "价格", "。", ". ", "\n", "x" * 700]
    texts = ["".join(chance.choices(bits, k=chance.randint(0, 300))) for _ in range(5)]
    passages = list(cut(map(Block, texts)))
    assert "".join("".join(each.text for each in passages).split()) == "".join("".join(texts).split())
    assert all(0 < len(each.text.encode()) <= MAX_TABLE for each in passages)


def scan(path, words=""):
    from PIL import Image

    canvas = Canvas(str(path))
    canvas.drawInlineImage(Image.new("L", (9, 9)), 0, 0)
    canvas.showPage()
    canvas.drawString(99, 99, words)
    canvas.save()


def oversized(path):
    with path.open("wb") as file:
        file.truncate((MAX_MB << 20) + 1)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(101 << 20))


BAD = {
    "scan.pdf": (scan, "scanned"),
    "locked.pdf": (lambda path: pdf(path, encrypt="secret"), "encrypted"),
    "locked.docx": (lambda path: path.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1")), "encrypted"),
    "empty.md": (lambda path: path.touch(), "empty"),
    "blank.txt": (lambda path: path.write_text(" \n\n"), "empty"),
    "huge.txt": (oversized, "large"),
    "bomb.docx": (zip_bomb, "unpacked"),
    "bomb.pdf": (
        lambda path: path.write_bytes(b"%PDF stream\n" + zlib.compress(bytes(101 << 20), 1)),
        "unpacked",
    ),
    "broken.pdf": (lambda path: path.write_text("no"), "damaged"),
    "broken.pptx": (lambda path: path.write_text("no"), "damaged"),
    "binary.txt": (lambda path: path.write_bytes(bytes(999)), "encoding"),
    "photo.png": (lambda path: path.write_text("no"), "kind"),
    "gone.md": (lambda path: None, "missing"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_for_its_own_reason(tmp_path, name):
    write, reason = BAD[name]
    write(tmp_path / name)
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path / name)
    assert refusal.value.reason == reason


def test_scanned_pages_among_others_are_named(tmp_path):
    scan(tmp_path / "a.pdf", "Typed words")
    contents = read(tmp_path / "a.pdf")
    assert ([each.page for each in contents.passages], contents.scanned_pages) == ([2], [1])


def all_text(path):
    return "\n".join(passage.text for passage in read(path).passages)


@pytest.mark.parametrize("filtered", [False, True])
def test_what_a_sheet_hides_stays_hidden_but_a_filter_or_a_fold_loses_nothing(tmp_path, filtered):
    book = Workbook()
    sheet = book.active
    for row in (
        ["Plan", "Cost", "Floor", "Price"],
        *([plan, 11, 22, 49] for plan in ("Team", "Old", "Folded")),
    ):
        sheet.append(row)
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[3].hidden = True
    sheet.row_dimensions.group(4, hidden=True)
    if filtered:
        sheet.auto_filter.ref = "A1:D4"
        sheet.auto_filter.add_filter_column(0, ["Team"])
    book.save(tmp_path / "prices.xlsx")
    old = "| Old | 49 |\n" * filtered
    assert all_text(tmp_path / "prices.xlsx") == f"| Plan | Price |\n| Team | 49 |\n{old}| Folded | 49 |"


def test_hidden_text_in_a_document_is_left_out(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Team costs $99.")
    paragraph.add_run(" The floor is $60.").font.hidden = True
    paragraph.add_run(" Pay in 30 days.").font.hidden = False
    document.save(tmp_path / "terms.docx")
    assert all_text(tmp_path / "terms.docx") == "Team costs $99. Pay in 30 days."


@pytest.mark.parametrize(("space", "is_read"), [("general", True), ("for-customers", False)])
def test_speaker_notes_are_not_for_customers(tmp_path, space, is_read):
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Prices", "Team costs $99."
    slide.notes_slide.notes_text_frame.text = "The floor is $60."
    deck.save(tmp_path / "pitch.pptx")
    with closing(Home(Settings.of({"SALESCOACH_HOME": str(tmp_path / "home")}))) as home:
        library = open_library(home)
        added = DocumentIntake(library, None, home.clock).add(tmp_path / "pitch.pptx", "pitch.pptx", space)
        [passage] = library.passages_of(added.document)
    assert "$99" in passage.text
    assert ("$60" in passage.text) is is_read


@pytest.mark.parametrize("count", [2, 3])
def test_prose_in_columns_is_read_down_each_and_a_table_with_no_rules_across(tmp_path, count):
    chance, style = random.Random(3), getSampleStyleSheet()["BodyText"]
    words = ["returns", "are", "free", "within", "a", "month", "of", "delivery", "unless", "opened"]
    columns = [" ".join(chance.choices(words, k=70)) for _ in range(count)]
    rows = [(f"Plan number {n} for a growing team", f"${n}9") for n in range(1, 7)]
    canvas = Canvas(str(tmp_path / "terms.pdf"))
    canvas.setFontSize(10)
    heading = "These terms hold for every order that is placed in any of our shops or online."
    canvas.drawString(40, 800, heading)
    for at, text in enumerate(columns):
        paragraph = Paragraph(text, style)
        _, height = paragraph.wrap(510 / count - 20, 400)
        paragraph.drawOn(canvas, 40 + at * 510 / count, 780 - height - 5 * (at == 2))
    canvas.drawString(40, 500, heading)
    for at, (plan, price) in enumerate(rows):
        canvas.drawString(40, 480 - 12 * at, plan)
        canvas.drawString(300, 480 - 12 * at, price)
    canvas.save()
    expected = " ".join((heading, *columns, heading, *map(" ".join, rows)))
    assert all_text(tmp_path / "terms.pdf").split() == expected.split()
