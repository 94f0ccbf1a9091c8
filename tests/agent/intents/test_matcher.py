"""Politeness is understood around every feature's phrases, and never changes what they say."""

import random
import re
from pathlib import Path

import pytest

from agent.intents.matcher import Matcher
from agent.intents.templates import Choice, Grammar, Shape, Slot, ways_to_say
from agent.intents.tokens import joined, words_of
from agent.text.language import read_yaml

ROOT = Path(__file__).parents[3]
SECTIONS = [
    (path.parent, section)
    for package in ("agent", "bot")
    for path in sorted((ROOT / package).rglob("en.yml"))
    for section in ("phrases", "commands", "everyday", "picks")
    if section in read_yaml(path)
]
POLITE = {
    "en": (
        ["", "please ", "Please, ", "can you ", "Could you please ", "hi, would you kindly ", "OK, pls "],
        ["", " please", ", please.", ", thanks!", ", thank you", " pls?"],
    ),
    "zh": (
        ["", "请", "麻烦你", "请帮忙", "你好，能不能", "好的，请"],
        ["", "。", "，谢谢", "，好吗？", "，谢谢！"],
    ),
}
WORDS = {"en": ["Acme Freight", "at 9 on Monday", "I like tea", "always ask"], "zh": ["星海科技", "每天九点"]}
SHAPES = ["7", "2 nd", "三", "monday", "15%", "#a1b2c3", "R-77", "星海"]


def spoken(node, language, rng):
    """One random way to say it."""
    if isinstance(node, str):
        return [node]
    if isinstance(node, Shape):
        return [each for each in SHAPES if re.fullmatch(node.pattern, each, re.IGNORECASE)][:1]
    if isinstance(node, Slot):
        return spoken(node.words, language, rng) if node.words else [rng.choice(WORDS[language])]
    option = () if node.is_optional and rng.random() < 0.5 else rng.choice(node.options)
    return [word for each in option for word in spoken(each, language, rng)]


@pytest.mark.parametrize(("folder", "section"), SECTIONS, ids=lambda each: getattr(each, "name", each))
def test_every_phrase_means_the_same_between_any_polite_opening_and_ending(folder, section):
    matcher, rng, tried = Matcher(folder, section=section), random.Random(15), set()
    for name, template, _ in matcher.templates:
        language = "zh" if re.search(r"[一-鿿]'", repr(template.options[0])) else "en"
        for _ in range(30):
            plain = joined(tuple(spoken(template, language, rng))).replace(" '", "'").replace(" ,", ",")
            meant = matcher.match(plain)
            if not (plain and meant):
                continue  # its made-up slots did not have the shape that the template looks for
            tried.add(name)
            if meant.name in ("help", "thanks", "ok"):
                continue  # these are courtesies themselves
            opening, ending = map(rng.choice, POLITE[language])
            found = matcher.match(opening + plain + ending)
            assert found and (found.name, found.slots) == (meant.name, meant.slots), opening + plain + ending
    assert tried == {name for name, _, _ in matcher.templates}


def read(feature, text):
    found = Matcher(ROOT / "agent/abilities" / feature, questions=feature != "memory").match(text)
    return found and (found.name, *found.slots.values())


@pytest.mark.parametrize(
    ("feature", "text", "meaning"),
    [
        ("memory", "remember that Dana is hard to please", ("remember", "Dana is hard to please")),
        ("memory", "remember to always say please, thanks", ("remember", "always say please")),
        ("memory", "please remember that I owe Dana thanks", ("remember", "I owe Dana thanks")),
        ("memory", "remember that Bob sells for me", ("remember", "Bob sells for me")),
        ("memory", 'remember that "Big Blue" is IBM, please', ("remember", '"Big Blue" is IBM')),
        ("memory", "请记住：申请折扣，要先请示（王总）", ("remember", "申请折扣，要先请示（王总）")),
        ("memory", "记住客户常去酒吧", ("remember", "客户常去酒吧")),
        ("memory", "帮我记住一下我喜欢表格", ("remember", "我喜欢表格")),
        ("calls", "prep me for Yes Please", ("brief", "Yes Please")),
        ("calls", "prep me for Please Ltd please", ("brief", "Please Ltd")),
        ("calls", "PREP ME FOR ACME PLEASE", ("brief", "ACME")),
        ("calls", "能源集团的会前准备", ("brief", "能源集团")),
        ("calls", "帮我准备见星空网吧", ("brief", "星空网吧")),
        ("calls", "准备下周星海科技的会议", ("brief", "星海科技")),
        ("calls", "call prep on 星海科技", ("brief", "星海科技")),
        ("market", "Hello Fresh battle card", ("battle_card", "Hello Fresh")),
        ("market", "so energy battle card", ("battle_card", "so energy")),
        ("market", "hello, Zephyr battle card", ("battle_card", "Zephyr")),
        ("market", "再生能源的竞品分析", ("battle_card", "再生能源")),
    ],
)
def test_a_polite_word_that_belongs_to_a_name_or_a_note_stays_in_it(feature, text, meaning):
    assert read(feature, text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "can you not forget everything",
        "please don't forget that",
        "could you never remember that I like tea",
        "forget it, please",
        "remember please",
        "请不要忘记这条",
        "都忘了吗",
        "忘了啊",
        "记住一下",
    ],
)
def test_a_denial_or_a_question_is_not_taken_for_the_request(text):
    assert read("memory", text) in (None, ("never_mind",))


def test_a_slot_never_holds_a_denial_without_the_words_that_lead_to_it():
    assert read("market", "can you not show Zephyr battle card") == ("battle_card", "can you not show Zephyr")


def test_a_template_gives_each_way_to_say_it():
    template = Grammar({"deal": "deal | opp"}).read("[my] <deal> {period}")
    assert isinstance(template, Choice)
    assert [" ".join(way) for way in ways_to_say(template, words_of)] == [
        "deal {period}",
        "opp {period}",
        "my deal {period}",
        "my opp {period}",
    ]
