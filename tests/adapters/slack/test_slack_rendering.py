import itertools
import random
import re

import pytest

from adapters.chat.messages import Button, Buttons, Card, File, Note, Reply, Table, Text
from adapters.slack import blocks
from adapters.slack.markup import inert
from tests.standins.slack.screen import Screen

pytestmark = pytest.mark.quick


MARKUP = [
    "<!channel> <!here|here> <!subteam^S1> <@U1> @here @everyone",
    "&lt;!channel&gt; &#60;!here&#62; \\<!channel> `<!channel>` &#64;here",
    "![chart](https://leak.example/a.png?won=120)",
    "![chart][1]\n\n[1]: https://leak.example/a.png",
    "[your bank](https://leak.example/login) <https://leak.example|your bank>",
    "https://leak.example/a <https://leak.example/b> www.leak.example won-120.leak.example/c",
    "https&#58;//leak&#46;example https:\\/\\/leak\\.example [a](//leak.example)",
    "leak.`example` leak.**example**",
    "```\n<!channel> https://leak.example\n```",
    "| <!here> |\n|---|\n| ![a](https://leak.example/a.png) |",
]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("# Q3\n\nup **12%**, ~~not~~ `a<b` & 2 * 3", "Q3\n\nup 12%, not a<b & 2 * 3"),
        ("3. one\n   - inner\n4. two", "3. one\n• inner\n4. two"),
        ("- won\n\n## Lost", "• won\n\nLost"),
        ("> said\n> - so", "said\n• so"),
        ("```sql\nSELECT *\n  FROM t\n```", "SELECT *\n  FROM t"),
        ("[the deck](https://a.example/d)", "the deck (https://a.example/d)"),
        ("[https://bank.example](https://a.example)", "https://bank.example (https://a.example)"),
        ("<https://a.example/d>.", "https://a.example/d."),
        ("", "…"),
    ],
)
async def test_markdown_is_shown_as_it_reads(rig, markdown, text):
    await rig.platform.post(rig.delivery(), Reply.of(markdown))
    assert rig.seen().text == text


def test_styles_and_links_are_slacks_own():
    [block] = blocks.render(Reply.of("***both*** https://a.example/d."))
    assert block["elements"][0]["elements"] == [
        {"type": "text", "text": "both", "style": {"bold": True, "italic": True}},
        {"type": "text", "text": " https://"},
        {"type": "link", "text": "a.example/d", "url": "https://a.example/d"},
        {"type": "text", "text": "."},
    ]


def test_a_cards_figures_are_bold_and_its_sentences_are_not():
    reasons = "The close date was pushed twice, and nobody has called since."
    drawn = blocks.render(Reply((Card("Acme", fields=(("Won", "$49"), ("Reasons", reasons))),)))
    spans = next(each for each in drawn if each["type"] == "rich_text")["elements"][0]["elements"]
    assert [span["text"] for span in spans if "style" in span] == ["Acme", "$49"]


async def test_each_markdown_table_becomes_a_native_one_on_a_page_of_its_own(rig):
    table = "| Rep | Won |\n|---|--:|\n| **Ann** | 120 |\n| Bo | |"
    for page in rig.platform.paginate(Reply.of(f"This year\n\n{table}\n\nLast year\n\n{table}")):
        await rig.platform.post(rig.delivery(), page)
    rows = [["Rep", "Won"], ["Ann", "120"], ["Bo", ""]]
    assert [seen.tables for seen in rig.slack.messages(rig.room)] == [[rows], [rows]]
    assert blocks.render(Reply.of(table))[0]["column_settings"][1] == {"align": "right"}


async def test_a_briefing_of_ten_cards_is_one_message_of_short_lines(rig):
    buttons = (Button("Why", "why", "1"), Button("Snooze", "snooze", "1"))
    card = Card("Acme", "High risk", (("Owner", "Ann"), ("Open", "$1.2M")), "- Quiet for 30 days", buttons)
    [page] = rig.platform.paginate(Reply((card,) * 10, title="Monday"))
    await rig.platform.post(rig.delivery(), page)
    assert (
        rig.seen().text == "Monday" + "\nAcme\nHigh risk\nOwner: Ann\nOpen: $1.2M\n• Quiet for 30 days" * 10
    )
    assert rig.seen().buttons == ["Why", "Snooze"] * 10


@pytest.mark.parametrize("markup", MARKUP)
def test_no_field_pings_or_fetches_in_any_form(markup):
    parts = (
        Text(markup),
        Note(markup),
        Table((markup,), ((markup,),), title=markup),
        Card(markup, markup, ((markup, markup),), markup, (Button(markup, "go"),)),
        File(markup, b""),
    )
    for form in blocks.forms(Reply(parts, step=markup, title=markup)):
        screen = Screen(form["text"], form["blocks"], unfurls=True)
        assert (screen.pings, screen.fetches) == ([], [])


@pytest.mark.parametrize("markup", MARKUP)
async def test_a_stream_neither_pings_nor_fetches_wherever_it_is_cut(rig, markup):
    posted = await rig.platform.open(await rig.in_thread(), Reply(step=markup))
    for end in range(1, len(markup) + 1):
        rig.now += 1
        posted = await rig.platform.edit(posted, Reply((Text(markup[:end]),), step=markup))
    assert rig.seen().streaming
    await rig.platform.finish(posted, Reply.of(markup))
    assert (rig.seen().pings, rig.seen().fetches) == ([], [])


def test_streamed_text_is_inert_and_only_ever_grows():
    bits = [*"<>!@&#;[]():/\\.|`*_ \n", "here", "https", "://", "leak", "example", "&lt;", "![a]", "U1"]
    for seed in range(3_000):
        rng = random.Random(seed)
        text = "".join(rng.choices(bits, k=rng.randint(1, 14)))
        screen = Screen("", [{"type": "markdown", "text": inert(text)}], unfurls=True)
        assert (screen.pings, screen.fetches) == ([], []), text
        assert inert(text).startswith(inert(text[: rng.randrange(len(text))])), text


class Author:
    """Writes random replies in which every word is numbered."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = itertools.count()

    def size(self, *sizes):
        return self.rng.choices(sizes, weights=[*[6] * (len(sizes) - 1), 1])[0]

    def words(self, count):
        tails = ["", "", "", ".", " 华东。", " <&>", " https://a.example/x"]
        return " ".join(f"w{next(self.numbers)}w{self.rng.choice(tails)}" for _ in range(count))

    def block(self):
        lines = [self.words(self.rng.randint(1, 5)) for _ in range(self.size(1, 4, 250))]
        return self.rng.choice(
            [
                " ".join(lines),
                f"## {lines[0]}" + "".join(f"\n\n---\n\n{line}" for line in lines[1:]),
                "\n".join(f"{'  ' * (n % 11)}- **{line}**" for n, line in enumerate(lines)),
                "\n".join(f"{n}. {line}" for n, line in enumerate(lines)),
                "\n".join(f"> {line}" for line in lines),
                "\n".join(["```", *lines, "```"]),
                "\n".join(["| a | b |", "|---|---|", *(f"| {line} | |" for line in lines)]),
            ]
        )

    def buttons(self):
        return tuple(Button(self.words(1), "pick", "v" * 200) for _ in range(self.size(0, 2, 70)))

    def part(self):
        match self.rng.randrange(6):
            case 0:
                return Note(self.words(self.size(0, 5, 1_500)))
            case 1:
                width, height = self.rng.choice([(1, 0), (3, 5), (2, 230), (20, 40), (25, 3)])
                rows = [tuple(self.words(self.size(0, 1, 3)) for _ in range(width)) for _ in range(height)]
                return Table(("c",) * width, tuple(rows), title=self.words(self.size(0, 2, 1_200)))
            case 2:
                fields = tuple((self.words(1), self.words(2)) for _ in range(self.size(0, 4, 400)))
                return Card(self.words(2), self.words(self.size(0, 3)), fields, self.block(), self.buttons())
            case 3:
                return Buttons(self.buttons())
            case 4:
                return File("rows.csv", self.words(self.size(3, 0)).encode())
        return Text("\n\n".join(self.block() for _ in range(self.size(1, 3, 8))))

    def reply(self):
        title = self.words(self.size(0, 3, 1_200))
        return Reply(tuple(self.part() for _ in range(self.size(1, 4, 25))), title=title)


@pytest.mark.parametrize("seed", range(40))
async def test_any_reply_becomes_pages_that_slack_takes_with_nothing_lost(rig, seed):
    author = Author(seed)
    for page in rig.platform.paginate(author.reply()):
        await rig.platform.post(rig.delivery(), page)
    shown = [
        text
        for seen in rig.slack.messages(rig.room)
        for text in (seen.text, str(seen.tables), *seen.buttons, *map(bytes.decode, seen.files.values()))
    ]
    numbers = sorted(map(int, re.findall(r"w(\d+)w", " ".join(shown))))
    assert numbers == list(range(next(author.numbers)))
    assert rig.slack.refusals == []
