import pytest

from agent.conversation.events import Answer, Listing
from agent.questions.library import library_of
from agent.text.language import LANGUAGES

pytestmark = pytest.mark.quick


def test_follow_ups_change_one_thing_and_keep_the_rest(mia):
    mia.ask("How much did I win this quarter?")
    for question, text in [
        ("and last quarter?", "Your team won **$1,000** in Q1 2025, from 1 deal."),
        ("what about Gale?", "Your team won no deals on Gale in Q1 2025."),
        ("那今年呢", "你的团队在2025年（产品：Gale）赢单 3 个，共 **$9,450**。"),
        ("and Ann?", "Ann Reed won **$450** on Gale in 2025, from 2 deals."),
        ("and the win rate?", "Ann Reed's win rate on Gale in 2025 is **66.7%**: 2 won of 3 closed deals."),
        ("and the team?", "Your team's win rate on Gale in 2025 is **75%**: 3 won of 4 closed deals."),
        ("win rate", "Your team's win rate over all time is **88.9%**: 8 won of 9 closed deals."),
    ]:
        assert mia.then(question).text == text


def test_opening_a_stage_lists_its_deals(mia):
    stage, deals, *_ = mia.ask("my pipeline by stage").listings[0].result.rows[1]
    opened = mia.then("open the second one").listings[0].result.records()
    assert [deal["stage"] for deal in opened] == [stage] * deals


def test_a_month_with_no_year_follows_on_in_the_same_year(ann):
    ann.ask("revenue in February 2023")
    assert ann.then("and March?").text == "You won **$22** in March 2023, from 1 deal."
    ann.ask("what closes this month")
    assert "February 2026" in ann.then("and February?").text


def test_a_follow_up_can_regroup_or_shorten(ann):
    ann.ask("revenue this year")
    assert ann.then("and by product?").listings[0].result.rows == (("Breeze Pro", 1, 1000), ("Gale", 2, 450))
    ann.ask("top customers")
    assert len(ann.then("and the top 2?").listings[0].result.rows) == 2


@pytest.mark.parametrize(
    "question", ["and last quarter?", "and not Acme?", "what about Europe?", "and by week?"]
)
def test_a_follow_up_that_does_not_fit_gets_no_answer(ann, question):
    ann.ask("my pipeline")
    assert ann.then(question) is None


@pytest.mark.parametrize(
    ("first", "then"), [("今年各团队的成交额", "换成赢单率看看"), ("win rate by product", "and revenue?")]
)
def test_another_measure_does_not_silently_drop_the_split(mia, first, then):
    assert mia.ask(first).listings
    assert mia.then(then) is None
    mia.ask(first)
    assert mia.then("and win rate by rep?").listings[0].title == "Win rate by rep"


@pytest.mark.parametrize("question", ["and last quarter?", "what about Acme?", "and my win rate?"])
def test_a_follow_up_to_the_model_is_left_to_the_model(ann, question):
    ann.previous = Answer("You won 3 deals over $500.", "model")
    assert ann.then(question) is None


@pytest.mark.parametrize(
    "question", ["open the second one", "打开第二个", "the 2nd customer", "#2", "open 2"]
)
def test_a_row_is_opened_by_its_place(ann, question):
    ann.ask("top customers")
    assert ann.then(question).summary.title == "Northwind Freight Ltd"


def test_a_list_of_deals_can_be_gone_through_and_asked_about(ann):
    ann.ask("open deals")
    assert ann.then("open the ninth one").text.startswith("The list has no such entry")
    assert ann.then("open the second one").summary.title == "Northwind fleet"
    assert ann.then("and the first one?").summary.title == "Acme renewal"
    assert "33.3%" in ann.then("task completion rate of its last three calls").text
    ann.ask("open deals")
    assert ann.then("open the first customer").summary.title == "Acme Corporation"


@pytest.mark.parametrize(
    ("sql", "title"),
    [
        ("SELECT name FROM customers WHERE id IN ('acme', 'north') ORDER BY name", "Northwind Freight Ltd"),
        (
            "SELECT name AS 客户 FROM customers WHERE id IN ('acme', 'north') ORDER BY 1",
            "Northwind Freight Ltd",
        ),
        ("SELECT id FROM opportunities WHERE status = 'open' ORDER BY id", "Northwind fleet"),
        (
            "SELECT o.name, c.name AS customer "
            "FROM opportunities o JOIN customers c ON c.id = o.customer_id ORDER BY 1",
            "Acme pilot",
        ),
        ("SELECT stage FROM opportunities", None),
    ],
)
def test_a_row_of_the_models_table_is_opened_too(ann, sql, title):
    asker = ann.asker()
    ann.previous = Answer("Here.", "model", (Listing(ann.crm.query(sql, asker.scope, asker.today)),))
    answer = ann.then("open the second one")
    assert (answer and answer.summary.title) == title


def test_namesakes_become_choices_that_each_lead_to_one(ann):
    choices = ann.ask("How much did I win with Twin Peaks in 2023?").choices
    assert [choice.label for choice in choices] == ["Twin Peaks (Hotels)", "Twin Peaks (Mining)"]
    assert [ann.ask(choice.question).text for choice in choices] == [
        "You won **$11** with Twin Peaks in 2023, from 1 deal.",
        "You won **$22** with Twin Peaks in 2023, from 1 deal.",
    ]


@pytest.mark.parametrize("pick", ["the second one", "2", "第二个", "the last one"])
def test_a_choice_is_picked_by_typing_its_place(ann, pick):
    ann.ask("Twin Peaks at a glance")
    assert ann.then("7").choices
    assert ann.then(pick).summary.subtitle == "Mining"


def test_a_choice_keeps_the_period_the_count_and_the_person(mia):
    mia.ask("top 1 deals won from March to April 2023")
    choices = mia.then("what about Reed?").choices
    assert [choice.label for choice in choices] == ["Ann Reed", "Bob Reed"]
    answer = mia.ask(choices[0].question)
    assert answer.text.startswith("Ann Reed's biggest win from 2023-03-01 to 2023-04-30 is **Refinery**")
    assert len(answer.listings[0].result.rows) == 1


@pytest.mark.parametrize("question", ["海川今年的业绩", "haichuan今年的业绩"])
def test_a_shared_beginning_of_chinese_names_becomes_choices(crm, chat_with, question):
    lin = chat_with(crm, "林晓雯")
    totals = [lin.ask(choice.question).listings[0].result.rows[0][1] for choice in lin.ask(question).choices]
    assert sorted(totals) == [600, 800]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_choices_of_any_question_lead_back_to_that_question(mia, language):
    asker = mia.asker(language)
    for question in library_of(mia.crm.catalog).questions.values():
        if "customer" in question.slots:
            choice = mia.saved.answer(f"my {question.title.of(language)} Twin Peaks", asker, None).choices[1]
            request = mia.saved.answer(choice.question, asker, None).follow_up["request"]
            assert (request["question"], request["named"][0]["id"]) == (question.id, "twin2")
