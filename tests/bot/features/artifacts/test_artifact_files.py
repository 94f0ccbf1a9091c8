"""Each kind of file, read back by a library or a browser."""

import csv
import io
import json
import shutil
from dataclasses import replace
from datetime import date

import docx
import openpyxl
import pytest
from markdown_it import MarkdownIt

from adapters.chat.messages import Card, File, Note, Table
from agent.conversation.artifact import Artifact
from agent.crm.database import Result
from bot.features.artifacts.cards import artifact_parts

NAMES = [
    "=1+1",
    "<!channel>",
    "<at id=all></at>",
    "<script>document.title='ran'</script>",
    "$49",
    "#N/A",
    "华为",
]
ROWS = Result(
    ("=name", "amount"), tuple((name, 1200) for name in NAMES), "SELECT '</pre><b>'", ("customers",)
)
LETTER = "\n\n".join([*NAMES, "![logo](logo.png)", "`<b>`"])


def file_of(artifact, language="en"):
    (file,) = (part for part in artifact_parts(artifact, language) if isinstance(part, File))
    return file.made()


def table(form, rows=ROWS):
    return Artifact("id", 1, "table", "Deals", "", form, {"sql": rows})


def letter(form, content=LETTER):
    return Artifact("id", 1, "document", "<script> 方案", content, form)


def test_a_short_one_is_a_card_and_a_long_one_a_preview_and_a_file():
    assert artifact_parts(letter(""), "en") == [Card("<script> 方案", "Draft", body=LETTER)]
    card, note, file = artifact_parts(replace(letter("", "A sentence. " * 400), version=2), "zh")
    assert (card.subtitle, note.text, file.name) == (
        "草稿 · 第 2 版",
        f"全文见 {file.name}。",
        "script-方案-v2.docx",
    )
    assert len(card.body) < 600
    assert list(map(type, artifact_parts(table(""), "en"))) == [Card, Table]
    _, preview, note, _ = artifact_parts(table("", replace(ROWS, rows=ROWS.rows * 2)), "en")
    assert (len(preview.rows), note.text) == (5, "Showing 5 of 14 rows. All of them are in Deals.xlsx.")


def test_the_warning_about_figures_is_outside_the_text_that_gets_copied():
    card, warning = artifact_parts(replace(letter("", "You save $9."), unverified=("$9",)), "en")
    assert card.body == "You save $9."
    assert isinstance(warning, Note) and warning.text.endswith("supports: $9")


def test_a_spreadsheet_has_text_as_text_and_numbers_and_days_as_themselves():
    rows = replace(ROWS, rows=(*ROWS.rows, ("2025-06-18", 10**17), ("bell\x07", 1.5)))
    sheet, query = openpyxl.load_workbook(io.BytesIO(file_of(table("xlsx", rows)).content)).worksheets
    assert [(cell.value, cell.data_type) for cell in sheet["A"][:8]] == [(n, "s") for n in ["=name", *NAMES]]
    assert (sheet["B2"].value, sheet["A9"].value.date()) == (1200, date(2025, 6, 18))
    assert (sheet["B9"].value, sheet["A10"].value, query["A1"].value) == (str(10**17), "bell", ROWS.sql)
    lines = list(csv.reader(io.StringIO(file_of(table("csv")).content.decode("utf-8-sig"))))
    assert [line[0] for line in lines] == ["'=name", "'=1+1", *NAMES[1:]]


def test_text_stays_text_in_word_and_markdown():
    word = docx.Document(io.BytesIO(file_of(letter("docx")).content))
    assert [each.text for each in word.paragraphs] == ["<script> 方案", *NAMES, "logo (logo.png)", "<b>"]
    rendered = MarkdownIt("commonmark").render(file_of(letter("md")).content.decode())
    assert not any(tag in rendered for tag in ("<script", "<at", "<img", "<!channel"))
    assert "<code>&lt;b&gt;</code>" in rendered


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
async def test_pages_show_text_as_text_fit_a_phone_and_load_nothing(tmp_path):
    playwright = pytest.importorskip("playwright.async_api")
    bars = {"mark": "bar", "encoding": {"y": {"field": "=name"}, "x": {"field": "amount"}}}
    tiles = [
        {"title": NAMES[3], "sql_id": "all"},
        {"title": '"><img src=x>', "sql_id": "all", "chart": bars},
        {"title": "Total", "sql_id": "one", "formats": {"amount": "money"}},
    ]
    sources = {"all": ROWS, "one": replace(ROWS, rows=ROWS.rows[3:4])}
    dashboard = Artifact("id", 1, "dashboard", "</title><b>", json.dumps(tiles), "", sources, currency="USD")
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 390, "height": 800})
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        for artifact, pictures in ((letter("html"), []), (dashboard, [True])):
            path = tmp_path / f"{artifact.kind}.html"
            path.write_bytes(file_of(artifact).content)
            await page.goto(path.as_uri())
            text = await page.inner_text("body")
            assert all(name in text for name in NAMES)
            assert await page.title() == artifact.title
            assert await page.evaluate("[...document.images].map(each => each.naturalWidth > 0)") == pictures
            assert await page.evaluate("document.documentElement.scrollWidth") <= 390
            assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
            assert complaints == []
            requests.clear()
        assert "$1,200" in text
        with pytest.raises(playwright.Error, match="Content Security Policy"):
            await page.add_script_tag(content="document.title = 'ran'")
        await browser.close()
