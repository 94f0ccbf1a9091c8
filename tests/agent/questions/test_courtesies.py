"""Saved questions pass over the same polite words as every other phrase."""

import random

import pytest

from agent.questions.library import library_of
from tests.agent.intents.test_matcher import POLITE


def understood(answer):
    return answer and (answer.text, answer.follow_up.get("request"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_title_means_the_same_between_polite_words(mia, language):
    rng, answered = random.Random(15), 0
    for question in library_of(mia.crm.catalog).questions.values():
        plain, (opening, ending) = question.title.of(language), map(rng.choice, POLITE[language])
        if meant := understood(mia.ask(plain)):
            answered += 1
            assert understood(mia.ask(opening + plain + ending)) == meant, opening + plain + ending
    assert answered > 50


@pytest.mark.parametrize(
    "text", ["can you not show my pipeline", "请不要显示我的销售漏斗", "great deals", "好的客户"]
)
def test_a_word_that_is_only_sometimes_polite_is_not_passed_over(ann, text):
    assert ann.ask(text) is None


def test_a_code_is_not_read_as_a_polite_word_and_a_place(ann):
    assert ann.ask("Twin Peaks at a glance").choices
    assert ann.then("SO-2") is None


@pytest.mark.parametrize("text", ["and by product?", "its contacts", "那按产品呢"])
def test_a_follow_up_about_records_is_not_left_to_the_documents(ann, text):
    assert ann.saved.about_records(text, ann.asker())
