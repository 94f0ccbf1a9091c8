"""Which days a question means, and which deals. Today is Thursday 15 May 2025."""

import pytest

pytestmark = pytest.mark.quick


@pytest.fixture
def fiscal(crm, chat_with):
    return chat_with(crm, "Ann Reed", fiscal_year_starts=2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("top deals next month", "biggest open deal expected to close in June 2025 is **Northwind fleet**"),
        ("biggest deals in June", "biggest open deal expected to close in June 2025"),
        ("6月最大的商机", "预计在2025年6月成交的商机中"),
        ("biggest deals in April", "biggest win in April 2025 is **Northwind depot**"),
        ("what were my biggest deals in June", "won no deals in June 2024"),
        ("what were my biggest deals this quarter", "biggest win in Q2 2025"),
        ("biggest deals this quarter", "open and won deals in Q2 2025, the biggest is **Acme renewal**"),
        ("revenue next month", "**1 open deal** expected to close in June 2025"),
        ("revenue in the next 30 days", "**2 open deals** expected to close from 2025-05-15"),
        ("revenue in June", "won no deals in June 2024"),
        ("pipeline this quarter", "**3 open deals** expected to close in Q2 2025"),
        ("pipeline this week", "**3 open deals**, worth"),
        ("my deals last month", "closed 3 deals in April 2025"),
    ],
)
def test_a_period_picks_open_or_won_deals_and_the_answer_says_which(ann, text, said):
    assert said in ann.ask(text).text


@pytest.mark.parametrize(
    "text",
    [
        "win rate next quarter",
        "lost deals next month",
        "pipeline year to date",
        "pipeline in April",
        "what was my pipeline this quarter",
        "下个月的赢率",
    ],
)
def test_a_question_that_its_period_cannot_answer_is_declined(ann, text):
    assert ann.ask(text) is None


def test_the_less_likely_reading_is_offered_and_can_be_picked(ann):
    answer = ann.ask("biggest deals in June")
    assert [each.label for each in answer.choices] == ["Biggest deals won: June 2024"]
    assert "June 2024" in ann.then("1").text


def test_a_place_in_words_opens_the_row_and_not_the_other_reading(ann):
    ann.ask("biggest deals this quarter")
    assert ann.then("open the first one").summary.title == "Acme renewal"


def test_a_follow_up_keeps_the_direction_of_its_thread(ann):
    ann.ask("what closes in June")
    assert "May 2025" in ann.then("and May?").text
    ann.ask("revenue this quarter")
    assert "expected to close" not in ann.then("and my pipeline?").text
    ann.ask("top deals next month")
    assert "biggest win in April 2025" in ann.then("and last month?").text


@pytest.mark.parametrize("text", ["revenue in Q1 2025", "2025 H1 win rate", "2025年第一季度的业绩"])
def test_a_quarter_of_a_plain_year_is_asked_about_only_under_a_fiscal_year(ann, fiscal, text):
    assert ann.ask(text).listings and not ann.previous.choices
    asked = fiscal.ask(text)
    assert not asked.listings
    chosen = {fiscal.ask(each.question).follow_up["request"]["period"][0] for each in asked.choices}
    assert chosen == {"2024-02-01", "2025-02-01", "2025-01-01"}


def test_this_year_is_the_calendars_with_the_fiscal_one_offered(fiscal):
    answer = fiscal.ask("revenue this year")
    assert answer.text == "You won **$1,450** in 2025, from 3 deals."
    chosen = fiscal.ask(answer.choices[0].question)
    assert chosen.text == "You won **$450** in FY26 (2025-02-01 to 2026-01-31), from 2 deals."


def test_a_team_needs_no_word_to_say_that_it_is_one(crm, chat_with):
    assert chat_with(crm, "Ada Quill").ask("East pipeline").text.startswith("The East team has **3 open")


def test_stages_come_in_funnel_order_whatever_their_counts(small_crm, chat_with):
    crm = small_crm()
    with crm.database.connect() as connection:
        connection.exec_driver_sql("UPDATE opportunities SET stage = 'Negotiation' WHERE id IN ('o2', 'o3')")
        connection.commit()
    rows = chat_with(crm, "Ann Reed").ask("my pipeline").listings[0].result.rows
    assert [row[:2] for row in rows] == [("Proposal", 1), ("Negotiation", 2)]


def test_a_tie_at_the_top_is_said(crm, chat_with):
    answer = chat_with(crm, "Ada Quill").ask("who won the most deals in March 2025 to April 2025")
    assert answer.notes[0] == "Level at the top: Ann Reed, 林晓雯."


def test_what_someone_is_working_on_is_their_open_deals(mia):
    assert mia.ask("what's Ann working on").text.startswith("Ann Reed has **3 open deals**")


def test_a_chinese_sentence_has_no_english_code(ann):
    assert "预算" not in ann.ask("Acme renewal dimensions").text
    assert "**需求**" in ann.ask("Acme renewal的维度评分").text
