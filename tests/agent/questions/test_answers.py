import re

import pytest

from agent.crm.guard import guard
from agent.questions.library import library_of
from agent.text.language import LANGUAGES

pytestmark = pytest.mark.quick


SAID = [
    ("How much did I win this year?", "You won **$1,450** in 2025, from 3 deals."),
    ("我今年赢了多少？", "你在2025年赢单 3 个，共 **$1,450**。"),
    ("revenue", "You won **$1,516** over all time, from 6 deals."),
    (
        "Gale sales to Northwind in April",
        "You won **$400** on Gale with Northwind Freight Ltd in April 2025, from 1 deal.",
    ),
    ("How much did I win last week?", "You won no deals from 2025-05-05 to 2025-05-11."),
    ("How much did I lose?", "You lost **1 deal** over all time, worth $700."),
    ("my win rate this quarter", "Your win rate in Q2 2025 is **66.7%**: 2 won of 3 closed deals."),
    ("win rate in 2024", "You closed no deals in 2024, so there is no win rate."),
    (
        "my pipeline",
        "You have **3 open deals**, worth **$5,000**, "
        "plus an estimated $300 at list price for those with no amount.",
    ),
    ("What closes this month?", "You have **1 open deal** expected to close in May 2025, worth **$5,000**."),
    ("六月预计成交的商机", "你在2025年6月有 **1** 个在途商机预计成交。"),
    ("overdue deals", "You have **1 open deal** past the expected close date, with no amount recorded."),
    (
        "deals without a next step",
        "You have **1 open deal** where next step is empty. "
        "The CRM gives no amount; the estimate at list price is **$300**.",
    ),
    ("why did I lose deals", "You lost 1 deal over all time. The commonest reason is **Price** (1)."),
    (
        "task completion rate of Acme renewal's last three calls",
        "In your last 3 calls for Acme renewal, **33.3%** of the tasks were completed: 2 of 6.",
    ),
    (
        "Acme renewal 最近两次通话的任务完成率",
        "你（商机：Acme renewal）最近 2 次通话的任务完成率为 **25%**：4 项中完成 1 项。",
    ),
    (
        "task completion rate of the last 9 calls on the Acme deal",
        "In your last 4 calls for Acme renewal, **42.9%** of the tasks were completed: 3 of 7.",
    ),
    (
        "task completion rate for Northwind fleet",
        "Your latest calls for Northwind fleet have no task evaluations.",
    ),
    (
        "When did I last talk to Acme?",
        "Your latest call with Acme Corporation was on **2025-05-13 09:00**: Terms",
    ),
    ("How many calls did I make in April?", "You had **2 calls** in April 2025."),
    ("我这周跟进了哪些客户", "你在2025年5月12日至2025年5月18日跟进了 **2** 个客户，共 2 次通话。"),
    (
        "my skill scores",
        "Your lowest-scoring skill over all time is **Closing**, with an average of **2.5**.",
    ),
    ("Which competitors come up most?", "**Zephyr** came up most in your calls over all time: 2 times."),
    ("overdue tasks", "You have **1 overdue task**. The oldest was due on 2025-05-14."),
    ("my tasks", "You have **3 open tasks**."),
    ("tasks due in June", "You have **1 open task** due in June 2025."),
    ("orders this month", "You took **2 orders** in May 2025, worth **$600**."),
    (
        "When did Northwind last order?",
        "Your latest order with Northwind Freight Ltd was placed on **2025-04-02**.",
    ),
    ("contacts at Acme", "You have **2 contacts** with Acme Corporation."),
    (
        "Who is the decision maker at Acme?",
        "**Di Chief** is marked as a decision maker with Acme Corporation.",
    ),
    ("Acme renewal dimensions", "The weakest dimension for Acme renewal is **need**, last scored 3."),
    ("price of Gale", "The list price of Gale is **$300**."),
    ("How much did I win with Total?", "You won **$33** with Total over all time, from 1 deal."),
]


@pytest.mark.parametrize(("question", "text"), SAID)
def test_answer_states_the_figure_the_period_and_whose_it_is(ann, question, text):
    answer = ann.ask(question)
    assert (answer.text, answer.answered_by) == (text, "saved question")


def every_question(chat, language):
    names = {"customer": " Acme", "opportunity": " Acme renewal", None: ""}
    for question in library_of(chat.crm.catalog).questions.values():
        text = f"my {question.title.of(language)}{names[question.requires]}"
        yield question, chat.saved.answer(text, chat.asker(language), None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_title_asks_its_own_question_and_every_column_has_a_heading(mia, language):
    for question, answer in every_question(mia, language):
        assert answer.follow_up["request"]["question"] == question.id
        listings = [each for each in answer.listings if each.shown or question.sql]
        assert all(set(each.result.columns) == set(each.headings) for each in listings), question.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_example_asks_its_own_question(mia, language):
    for question in library_of(mia.crm.catalog).questions.values():
        if question.example:
            text = question.example.of(language).format(customer="Acme", opportunity="Acme renewal")
            assert mia.ask(text).follow_up["request"]["question"] == question.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_figure_in_an_answer_is_in_one_of_its_listings(mia, language):
    for question, answer in every_question(mia, language):
        if question.computed:
            continue  # its figures are worked out from the rows, and have tests of their own
        cells = [cell for listing in answer.listings for row in listing.result.rows for cell in row]
        known = {round(cell, places) for cell in cells if isinstance(cell, int | float) for places in (1, 2)}
        facts = [value for _, value in answer.summary.facts if value not in cells] if answer.summary else []
        text = re.sub(r"20\d\d[-年\d月 :]*", "", " ".join([answer.text, *answer.notes, *facts]))
        assert {float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)} <= known, (
            question.id
        )


def test_the_sql_that_is_shown_gives_the_same_rows(mia):
    asker = mia.asker()
    answers = [answer for question, answer in every_question(mia, "en") if question.sql] + [
        mia.ask("Bob's Gale revenue from Acme in 2025"),
        mia.ask("Why is Acme at risk?"),
    ]
    for result in (listing.result for answer in answers for listing in answer.listings):
        assert mia.crm.query(result.sql, asker.scope, asker.today).rows == result.rows
        assert " IS NULL OR " not in result.sql


@pytest.mark.parametrize("dialect", ["mysql", "postgres"])
def test_every_query_translates_without_sqlites_own_functions(mia, dialect):
    for question in library_of(mia.crm.catalog).questions.values():
        for sql in filter(None, (question.sql, question.totals)):
            query = guard(
                sql.replace("{filters}", "1 = 1")
                .replace("{list_prices}", "products")
                .replace("{no_activity}", "r.customer_id NOT IN (SELECT customer_id FROM opportunities)")
                .replace("{dated_deals}", "opportunities")
                .replace("{is_meeting}", "v.channel = 'visit'")
                .replace("{channel}", "v.channel")
                .replace("{language}", ""),
                mia.crm.catalog,
                mia.asker().scope,
                today=mia.asker().today,
                dialect=dialect,
                written_in="sqlite",
                parameters={"today": mia.asker().today, "count": 3, "fiscal_year_starts": 1, "none": "-"},
            )
            assert not re.search("STRFTIME|JULIANDAY", query.sql), question.id


def test_no_two_of_our_questions_share_a_phrasing(crm):
    for concepts, askers in library_of(crm.catalog).asked_by.items():
        assert len({slots for _, slots in askers}) == len(askers), concepts
        assert not any(concept.startswith("=") for concept in concepts), "a word is not in the vocabulary"


def test_a_deal_with_no_customer_stays_in_the_totals(ann):
    assert ann.ask("revenue by customer this year").listings[0].result.rows[-1] == (None, "(none)", 1, 50)
    top = ann.ask("top customers this year")
    assert "of the $1,450 won" in top.text
    assert top.notes == ("In the total but not in the list, for lack of a customer: 1 deal.",)


def test_a_deal_with_neither_amount_nor_price_is_owned_up_to(ann):
    assert ann.ask("pipeline").notes == (
        "Left out of the money, for lack of an amount or a list price: 1 deal.",
    )


def test_missing_data_is_said_and_not_shown_as_zero(crm, chat_with):
    zoe = chat_with(crm, "Zoe Vance")
    assert zoe.ask("how many calls did I make").text.startswith("The CRM has no calls")
    assert zoe.ask("what closes this month").text.startswith("The CRM has no expected close dates")
    assert zoe.ask("deals with no next step").text.startswith("The CRM has no next steps")


def test_customer_at_a_glance_has_a_summary_and_the_open_deals(ann):
    answer = ann.ask("Acme at a glance")
    assert (answer.summary.title, answer.summary.subtitle) == ("Acme Corporation", "Retail")
    assert dict(answer.summary.facts) == {
        "Risk": "Medium",
        "Reasons": "Acme renewal: open for 125 days, since 2025-01-10; the limit is 90. "
        "Acme renewal: Zephyr came up on 2025-05-13.",
        "Next step": "Ask for a decision date, and close the deal if there is none.",
        "Last contact": "2025-05-13",
        "Open deals": "1",
        "Open amount": "$5,000",
        "Deals won": "1",
        "Won": "$1,000",
        "Deals lost": "1",
        "Last won": "2025-01-31",
    }
    assert [row["deal"] for each in answer.listings if each.shown for row in each.result.records()] == [
        "Acme renewal"
    ]


@pytest.mark.parametrize(
    "question", ["Acme renewal at a glance", "open deal o1", "Acme renewal这个商机怎么样"]
)
def test_a_deal_is_opened_by_its_name_or_id(ann, question):
    summary = ann.ask(question).summary
    assert (summary.title, summary.subtitle) == ("Acme renewal", "Acme Corporation")
    assert {"$5,000", "Send quote", "2025-05-31"} <= {value for _, value in summary.facts}


def test_a_name_from_a_record_stays_text(mia):
    assert r"**\*Star\* \[x\](y)**" in mia.ask("top customers").text


def test_a_fiscal_year_shifts_the_quarters(crm, chat_with):
    mia = chat_with(crm, "Mia Stone", fiscal_year_starts=2)
    assert (
        mia.ask("revenue in Q4 FY25").text
        == "Your team won **$3,000** in Q4 FY25 (2024-11-01 to 2025-01-31), from 2 deals."
    )
    assert mia.ask("revenue by quarter since 2024").listings[0].result.rows == (
        (2025, "Q4", 2, 3000),
        (2026, "Q1", 2, 450),
        (2026, "Q2", 1, 9000),
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("person", ["Ann Reed", "Mia Stone", "Ada Quill", "Zoe Vance"])
def test_whatever_is_offered_has_an_answer_with_data(crm, chat_with, person, language):
    chat = chat_with(crm, person)
    asker = chat.asker(language)
    offered = chat.saved.starters(asker) + chat.saved.nearest("calls and tasks except Acme", asker)
    assert len(offered) == 7
    for question in offered:
        answer = chat.saved.answer(question, asker, None)
        assert answer.listings[0].result.rows and not re.search("no deals|has no|没有(?!金额)", answer.text)
        assert question.isascii() == (language == "en")


def test_only_a_manager_is_offered_the_ranking(ann, mia):
    assert any("ranking" in each for each in mia.saved.starters(mia.asker()))
    assert not any("ranking" in each for each in ann.saved.starters(ann.asker(), 60))


def test_nearest_and_examples_keep_to_the_topic(ann):
    asker = ann.asker()
    assert ann.saved.nearest("win rate except Gale", asker)[0] == "What's my win rate this year?"
    examples = ann.saved.examples("win rate except Gale", asker)
    assert len(examples) == 3
    for question, sql in examples:
        assert "win rate" in question.lower()
        assert ann.crm.query(sql, asker.scope, asker.today).rows == ann.ask(question).listings[0].result.rows
