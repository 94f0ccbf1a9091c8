import random

import pytest

from agent.abilities.market.names import Mentions
from agent.text.numerals import in_digits
from tests.standins.model import Call, sql

SKILL = Call("select_skill", {"name": "market-intelligence"})
PRIVATE = [
    "Zoe Acme Freight LinkedIn", "who is zoë", "Ms. Quill at Acme", "小明 领英", "王总的背景", "老王 新闻",
    "Acme seven thousand one hundred", "seventy-one hundred deal", "seven point one k", "eighty-five grand",
    "七千一的订单", "柒仟壹佰元", "预算八万五", "thirty-three percent win rate", "赢率百分之三十三",
    "forty-nine dollars a seat", "call four one five five five five oh one two three",
    "一三八零零一三八零零零",
]  # fmt: skip
PUBLIC = [
    "top ten CRM tools", "one-stop shop for twenty twenty five", "三一重工 二零二五年 一季度",
    "百度 万一 千万", "Ivo at Cobalt", "Quill pens", "nine thousand four hundred", "Zoe Kitchens funding",
]  # fmt: skip


async def test_first_names_and_spelt_numbers_stay_out_of_searches(analyst, model, outside):
    ask = await analyst(**outside.search_settings())
    deals = sql("SELECT name, amount FROM opportunities WHERE status = 'open'")
    model.will(deals, SKILL, Call("get_competitor_record", {"competitor": "Rival"}), "Noted.")
    await ask("look at my deals and at Rival")
    for queries in (PRIVATE[:9], PRIVATE[9:], PUBLIC):
        model.will(SKILL, [Call("web_search", {"query": each}) for each in queries], "Nothing.")
        await ask("research them, and Zoe Kitchens")
        if queries is not PUBLIC:
            assert all("Nothing was sent" in each for each in model.tool_results()[-len(queries) :])
    assert sorted(each["query"] for each in outside.requests) == sorted(PUBLIC)


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Will Ode", "will Rival raise prices", None),
        ("Will Ode", "Will Rival raise prices", None),
        ("Will Ode", "Acme buyer Will", "Will"),
        ("Ode, Priya", "priya cfo", "Priya"),
        ("Dr. Priya Ode", "Priya's talk", "Priya"),
        ("Morgan Ode", "Morgan news", None),
        ("李国强", "中国强大的制造业", None),
        ("李国强", "国强的演讲", "国强"),
        ("欧阳明慧", "欧阳经理", "欧阳经理"),
    ],
)
def test_a_first_name_is_told_from_other_words(name, text, found):
    assert Mentions(text, public=["Morgan"]).of(name) == found


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("two million four hundred thousand", "2400000"),
        ("a hundred and five", "105"),
        ("two forty thousand", "240000"),
        ("two and a half million", "2.5 million"),
        ("a quarter of a million", "250000"),
        ("one and two", "1 and 2"),
        ("someone often", "someone often"),
        ("二十四万", "240000"),
        ("一万零五", "10005"),
        ("一亿二千万", "120000000"),
        ("一万亿", "1000000000000"),
        ("两点五万", "2.5万"),
        ("三成五", "35%"),
    ],
)
def test_a_number_in_words_is_the_number_in_digits(words, digits):
    assert in_digits(words) == digits


def test_any_run_of_number_words_is_read_without_error():
    chance = random.Random(4)
    words = "a one oh twenty hundred grand million and point half 零 两 十 百 万 亿 点 成 7 -".split()  # noqa: SIM905
    for _ in range(2000):
        text = chance.choice(("", " ")).join(chance.choices(words, k=7))
        assert "twenty" not in in_digits(text).split()
