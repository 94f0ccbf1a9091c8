import random

import pytest

from adapters.chat.markdown import split
from adapters.chat.messages import Reply
from adapters.chat.pages import is_short
from adapters.chat.plain_text import without_markup
from agent.text.display import as_text

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("**结论：**本月领先", "结论：本月领先"),
        ("赢单**$1,200**，胜率**45%**左右", "赢单$1,200，胜率45%左右"),
        ("2 ** 3 and 长*宽*高", "2 ** 3 and 长宽高"),
        ("<at id=all></at> <!channel>", "<at id=all></at> <!channel>"),
        ("[pay here](http://127.0.0.1/x)", "pay here (http://127.0.0.1/x)"),
    ],
)
def test_markdown_is_read_as_its_writer_meant(markdown, shown):
    assert without_markup(markdown) == shown


@pytest.mark.parametrize("deep", ["".join(f"{'  ' * n}- x\n" for n in range(15)), "*a " * 900 + "b* " * 900])
def test_nothing_is_lost_after_deep_nesting(deep):
    assert "the end" in without_markup(f"{deep}\n\nthe end")


def test_each_piece_of_a_long_code_block_or_table_stands_alone():
    code, table = "```sql\n" + "SELECT 1\n" * 30 + "```", "| a |\n|---|\n" + "| 1 |\n" * 30
    pieces = split(f"{code}\n\n{table}", lambda piece: len(piece) <= 80)
    assert all(piece.count("```") == 2 or piece.startswith("| a |\n|---|") for piece in pieces)
    assert ("".join(pieces).count("SELECT 1"), "".join(pieces).count("| 1 |")) == (30, 30)


@pytest.mark.parametrize("seed", range(300))
def test_a_record_escaped_by_the_agent_is_shown_as_it_is(seed):
    chance = random.Random(seed)
    pieces = [*"*_`[]()<>!#+-=|~\\&;. ", "a", "1", "华", "amp;", "**", "12. "]
    name = " ".join("".join(chance.choices(pieces, k=chance.randint(1, 6))).split()) or "x"
    assert without_markup(f"{as_text(name)} won.") == f"{name} won."


def test_a_table_is_never_laid_out_on_the_event_loop():
    """Its short rows are padded, so these 600 characters are 10,000 cells."""
    assert not is_short(Reply.of("a|" * 50 + "\n" + "-|" * 50 + "\n" + "b\n" * 200))
    assert is_short(Reply.of("word " * 120))
