"""Nothing that the manual points to, and no pointer into the manual, leads nowhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
CODE = ("adapters", "agent", "benchmarks", "bot", "scheduler", "tests")
SOURCE_PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(CODE)}|docs|\.ci)/[\w./-]*[\w/]")
MARKDOWN = MarkdownIt("commonmark").enable("table")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def links(page):
    blocks = MARKDOWN.parse(page.read_text("utf-8"))
    found = (
        each.attrs.get("href") or each.attrs.get("src") for block in blocks for each in block.children or ()
    )
    return [link for link in found if link and "://" not in link]


def anchors(page):
    blocks = MARKDOWN.parse(page.read_text("utf-8"))
    headings = (
        blocks[place + 1].content for place, block in enumerate(blocks) if block.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_relative_link_and_anchor_exists(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


@each_page
def test_every_source_path_exists(page):
    named = SOURCE_PATH.findall(page.read_text("utf-8"))
    # One with a capital, such as bot/features/NAME, stands for many.
    assert [path for path in named if path.islower() and not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert {ROOT / link for link in links(ROOT / "README.md")} >= set(ROOT.glob("docs/**/*.md"))


def test_every_page_that_a_comment_or_a_message_names_exists():
    files = [file for folder in CODE for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".yml")]
    named = {
        (file.name, page)
        for file in (*files, *ROOT.glob("*.yml"))
        for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert [(file, page) for file, page in named if not (ROOT / page).exists()] == []
