"""A small Office file or PDF cannot cost gigabytes or minutes, and a long honest one is still read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from openpyxl import Workbook
from pptx import Presentation
from reportlab.pdfgen.canvas import Canvas

from agent.abilities.knowledge.formats import Unreadable, read
from agent.text.office_files import check_document, check_workbook


def stuffed(path, part, before, filling, times=1):
    """An ordinary file of that suffix, with `filling` put into one of its parts."""
    if path.suffix == ".docx":
        (made := docx.Document()).add_paragraph("Returns")
    elif path.suffix == ".pptx":
        made = Presentation()
        made.slides.add_slide(made.slide_layouts[0]).shapes.title.text = "Returns"
    else:
        (made := Workbook()).active.append(["Returns", 45])
    made.save(plain := io.BytesIO())
    with ZipFile(plain) as old, ZipFile(path, "w", ZIP_DEFLATED) as new:
        assert before.encode() in old.read(part)
        for name in old.namelist():
            added = (filling * times + before).encode() if name == part else before.encode()
            new.writestr(name, old.read(name).replace(before.encode(), added, 1))
    return path


BODY, SLIDE = ("word/document.xml", "<w:sectPr"), ("ppt/slides/slide1.xml", "</p:spTree>")
SHEET = ("xl/worksheets/sheet1.xml", "</sheetData>")
WORDS = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>"
WIDE_CELL = '<w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr>{}</w:tc>'


@pytest.mark.parametrize(
    ("name", "place", "filling", "times"),
    [
        ("paragraphs.docx", BODY, WORDS.format("a"), 80_000),
        ("empty.docx", BODY, "<w:p/>", 200_000),
        ("marks.docx", BODY, '<w:bookmarkEnd a="" b="" c="" d=""/>', 310_000),
        ("comments.docx", BODY, "<!---->", 1_600_000),
        ("text.docx", BODY, WORDS.format("a " * 50_000), 60),
        (
            "spans.docx",
            BODY,
            f"<w:tbl><w:tr>{WIDE_CELL.format(WORDS.format('a ' * 50_000))}</w:tr></w:tbl>",
            1,
        ),
        ("shapes.pptx", SLIDE, "<p:sp/>", 60_000),
        ("cells.xlsx", SHEET, "<row><c/><c/><c/></row>", 130_000),
        ("far.xlsx", SHEET, '<row><c r="XFD1"/></row>', 130),
        ("styles.xlsx", ("xl/styles.xml", "</cellXfs>"), "<xf/>", 210_000),
    ],
    ids=lambda value: value if str(value).endswith("x") else "",
)
def test_a_small_file_that_unpacks_to_very_much_is_refused(tmp_path, name, place, filling, times):
    path = stuffed(tmp_path / name, *place, filling, times)
    assert path.stat().st_size < 100_000
    with pytest.raises(Unreadable, match="unpacked"):
        read(path)


@pytest.mark.parametrize("in_a_form", [False, True])
@pytest.mark.parametrize(
    ("drawing", "times"),
    [("1 1 m 2 2 l S ", 80_000), (f"BT ({'a ' * 500}) Tj ET ", 160)],
    ids=["strokes", "text"],
)
def test_a_small_pdf_with_a_crowded_page_is_refused(tmp_path, drawing, times, in_a_form):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    if in_a_form:
        canvas.beginForm("crowd")
    canvas.addLiteral(drawing * times)
    if in_a_form:
        canvas.endForm()
        canvas.doForm("crowd")
    canvas.save()
    with pytest.raises(Unreadable, match="unpacked"):
        read(tmp_path / "a.pdf")


def test_a_slide_that_is_listed_many_times_is_read_once(tmp_path):
    listed = ("ppt/presentation.xml", "</p:sldIdLst>", '<p:sldId id="300" r:id="rId7"/>', 50)
    assert [each.text for each in read(stuffed(tmp_path / "a.pptx", *listed)).passages] == ["Returns"]


def test_a_cell_merged_down_a_long_table_stands_in_every_row(tmp_path):
    row = "<w:tr><w:tc><w:tcPr><w:vMerge{}/></w:tcPr>{}</w:tc><w:tc>{}</w:tc></w:tr>"
    first = row.format(' w:val="restart"', WORDS.format("Gold"), WORDS.format("first"))
    rest = row.format("", "<w:p/>", WORDS.format("next")) * 1500
    passages = read(stuffed(tmp_path / "a.docx", *BODY, f"<w:tbl>{first}{rest}</w:tbl>")).passages
    assert sum(each.text.count("| Gold | next |") for each in passages) == 1500


def test_a_long_manual_and_a_large_repetitive_export_pass(tmp_path):
    run = '<w:r w:rsidR="1"><w:rPr><w:b/><w:sz w:val="20"/></w:rPr><w:t>Ten words or so.</w:t></w:r>'
    check_document(stuffed(tmp_path / "manual.docx", *BODY, f"<w:p>{run * 5}</w:p>", 15_000))
    cells = '<c r="{0}{1}"><v>1</v></c>'
    rows = (f"<row>{''.join(cells.format(c, n) for c in 'ABCDEFGHIJ')}</row>" for n in range(2, 30_000))
    check_workbook(stuffed(tmp_path / "export.xlsx", *SHEET, "".join(rows)))
