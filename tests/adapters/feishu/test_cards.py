import itertools
import random
import re

import pytest

from adapters.chat.messages import Button, Buttons, Card, File, Note, Place, Reply, Table, Text
from adapters.chat.rates import RateBudget
from adapters.feishu import cards
from tests.standins.feishu.cards import read

pytestmark = pytest.mark.quick


PLACE = Place("feishu", "cli_1", "oc_1")
OUR_TAGS = {"<font color='grey'>", "</font>"}
HOSTILE = [
    "<at id=all></at>",
    "<at email=a@example.com></at>",
    "<person id='ou_1'></person>",
    "<font color='red'>x</font>",
    "<a href='https://example.com'>x</a>",
    "![x](https://example.com/pixel.png)",
    "[bank](https://example.com/trap)",
    "&#60;at id=all&#62;&#60;/at&#62;",
    "**a** _b_ ~~c~~ `d` \\ | $5 :DONE: &amp;",
    "- a",
    "1. a",
    "# a",
    "===",
]


def seen(*parts):
    return read(cards.finished(Reply.of(*parts), PLACE))


@pytest.mark.parametrize(
    ("markdown", "content"),
    [
        ("# Pipeline", "#### Pipeline"),
        ("Pipeline\n===", "#### Pipeline"),
        ("**Won** *12* ~~13~~ `sql`", "**Won** *12* ~~13~~ `sql`"),
        ("    SELECT 1", "```\nSELECT 1\n```"),
        ("```sql\nSELECT a < b\n```", "```sql\nSELECT a < b\n```"),
        ("* a\n  * b\n* c", "-   a\n    \n    - b\n- c"),
        ("3. a\n4. b", "3. a\n4. b"),
        ("2 \\* 3 < 7", "2 &#42; 3 &#60; 7"),
        ("at 10:30:15 :DONE:", "at 10:30:15 &#58;DONE:"),
        ("[docs](https://a.test/x)", "docs ([https://a.test/x](https://a.test/x))"),
        ("![chart](https://a.test/x)", "chart ([https://a.test/x](https://a.test/x))"),
        (
            "see https://a.test/a_b?c=1&d=2。",
            "see [https://a.test/a&#95;b?c=1&#38;d=2](https://a.test/a_b?c=1&d=2)。",
        ),
        ("[open](lark://applink/x)", "open (lark://applink/x)"),
    ],
)
def test_markdown_becomes_what_a_card_renders(markdown, content):
    assert cards.finished(Reply.of(markdown), PLACE)["body"]["elements"] == [
        {"tag": "markdown", "content": content}
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_plain_text_shows_as_typed_wherever_it_is_put(text):
    card = Card(text, text, ((text, text),), buttons=(Button(text, "why"),))
    reading = read(
        cards.finished(Reply((card, Note(text), Table((text,), ((text,),), title=text)), text, text), PLACE)
    )

    assert reading.text.split("\n") == [text, text, text, f"{text} {text}", text, text, text]
    assert (reading.tables, reading.buttons[0][0]) == ([[[text], [text]]], text)
    assert (reading.pings, reading.links) == ([], [])
    assert set(reading.tags) <= OUR_TAGS


def test_no_markdown_can_ping_tag_fetch_or_hide_an_address():
    chance = random.Random(7)
    scraps = [*HOSTILE, *"`*_[]()<>!\\|&~ \n", "\n\n", "```", "\n```\n", "\n> ", "\n- ", "\n    ", "![]()"]
    scraps += [
        "\n|a|b|\n|-|-|\n|",
        "https://a.test/",
        "&#10;",
        "&lt;",
        "](",
        "\n[a]: https://a.test\n",
        "[a]",
    ]
    for _ in range(1500):
        page = Reply.of("".join(chance.choices(scraps, k=chance.randint(1, 12))))
        for card in (cards.finished(page, PLACE), cards.growing(page, PLACE, streaming=True)):
            reading = read(card)  # refuses any image
            assert (reading.pings, reading.tags) == ([], []), page
            hosts = [[re.match(r"https?://[\w.]*", side)[0] for side in link] for link in reading.links]
            assert all(shown == real for shown, real in hosts), page


def test_a_markdown_table_becomes_a_native_one_with_its_alignment():
    page = Reply.of("Before\n\n| Deal | Amount |\n|---|--:|\n| **A** \\| B | 5 |\n\nAfter")
    before, table, after = cards.finished(page, PLACE)["body"]["elements"]

    assert (before["content"], table["rows"], after["content"]) == (
        "Before",
        [{"c0": "A | B", "c1": "5"}],
        "After",
    )
    assert [column["horizontal_align"] for column in table["columns"]] == ["left", "right"]


def test_markdown_tables_count_towards_the_five_of_a_card():
    reply = Reply.of("| a |\n|---|\n| 1 |\n\n" * 4, *[Table(("a",), (("1",),))] * 3)

    assert [len(seen(*page.parts).tables) for page in cards.paginate(reply)] == [5, 2]


def test_a_table_too_wide_for_a_card_is_written_out():
    names = tuple(f"c{index}" for index in range(51))

    assert seen(Table(names, (names,))).text == "\n".join([" | ".join(names)] * 2)


def test_a_customer_reads_from_top_to_bottom():
    card = Card(
        "Acme", "High risk", (("Owner", "Lin"), ("Amount", "1,200")), "- Gone quiet", (Button("Why", "why"),)
    )

    assert seen(card).text == "Acme\nHigh risk\nOwner Lin\nAmount 1,200\n• Gone quiet"


async def test_half_a_surrogate_pair_does_not_stop_an_answer(bot):
    posted = await bot.platform.open(bot.delivery(), Reply((Text("a\ud83d"),), step="b\ud83d"))
    posted = await bot.platform.edit(posted, Reply((Text("a\ud83dc"),), step="b\ud83d"))
    await bot.platform.finish(posted, Reply.of("d\ud83d"))

    assert bot.shown().history == ["a?\nb?", "a?c\nb?", "d?"]


async def test_a_growing_page_that_outgrows_its_card_is_cut_and_not_refused(bot):
    posted = await bot.platform.open(bot.delivery(), Reply(step="Thinking"))
    await bot.platform.edit(posted, Reply((Text("客户很多。" * 4000),), step="Thinking"))

    assert bot.shown().text.startswith("客户很多。" * 1000)
    assert bot.chat.refusals == []


class Replies:
    """Random replies whose every piece of text holds a numbered word, so that a loss shows."""

    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), itertools.count()

    def words(self, most=3):
        filler = self.chance.choice(["客户跟进记录", "plain", '"\\"', "<&>", "😀"])
        count = self.chance.randint(1, most)
        return " ".join(f"w{next(self.numbers)}w {filler * self.chance.randint(1, 9)}" for _ in range(count))

    def several(self, make, *counts):
        return tuple(make() for _ in range(self.chance.choice(counts)))

    def block(self):
        form = self.chance.choice(["{}", "## {}", "- {}", "> {}", "```\n{}\n```", "| h |\n|---|\n| {} |"])
        return form.format(self.words(self.chance.choice([3, 3, 3, 300])))

    def button(self):
        return Button(f"w{next(self.numbers)}w", "pick", "值" * 200)

    def part(self):
        match self.chance.randrange(5):
            case 0:
                return Text("\n\n".join(self.several(self.block, 1, 4, 20)))
            case 1:
                columns = self.several(self.words, 1, 4, 52)
                rows = self.several(lambda: self.several(self.words, len(columns)), 0, 3, 400 // len(columns))
                return Table(columns, rows, title=self.words())
            case 2:
                return Buttons(self.several(self.button, 1, 70))
            case 3:
                fields = self.several(lambda: (self.words(), self.words(8)), 0, 4, 100)
                return Card(self.words(), self.words(), fields, self.block(), self.several(self.button, 0, 2))
            case _:
                return Note(self.words(self.chance.choice([3, 1500])))

    def reply(self):
        title = self.chance.choice([lambda: "", self.words, lambda: self.words(1500)])()
        return Reply((*self.several(self.part, 1, 3, 8), File("rows.csv", b"a,b")), title=title)


@pytest.mark.parametrize("seed", range(12))
async def test_any_reply_goes_out_in_pages_that_feishu_accepts_with_nothing_lost(start, seed):
    ticks = itertools.count()
    bot, replies = await start(budget=RateBudget(lambda: next(ticks)), rates=False), Replies(seed)
    pages = bot.platform.paginate(replies.reply())
    for page in pages:
        await bot.platform.post(bot.delivery(), page)

    messages = bot.chat.messages(bot.room)
    shown = {int(number) for message in messages for number in re.findall(r"w(\d+)w", message.everything)}
    assert shown == set(range(next(replies.numbers)))
    assert (len(messages), messages[-1].files) == (len(pages), {"rows.csv": b"a,b"})
    assert bot.chat.refusals == []


def test_a_long_briefing_stays_within_the_element_limit():
    entries = [
        Card(f"Customer {n}", buttons=(Button("Why", "why"), Button("Snooze", "snooze"))) for n in range(60)
    ]
    readings = [seen(*page.parts) for page in cards.paginate(Reply.of(*entries))]

    assert [line for reading in readings for line in reading.lines] == [entry.title for entry in entries]
    assert 1 < len(readings) < 5
