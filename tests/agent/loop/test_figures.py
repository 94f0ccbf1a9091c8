import random
from datetime import date

import pytest

from agent.conversation.events import Citation
from agent.crm.database import Result
from agent.loop.figures.evidence import Evidence
from agent.loop.figures.mentions import read_figures

pytestmark = pytest.mark.quick


REPS = Result(
    ("rep", "won", "lost", "amount"),
    (("Ann", 30, 10, 1_234_567.0), ("Bob", 12, 36, 402_110.5), ("Cat", 7, 21, 88_900.0)),
    "SELECT … FROM opportunities WHERE amount > 5000",
    ("opportunities",),
)


def unverified(text, result=REPS, question=""):
    evidence = Evidence(question, date(2025, 6, 18))
    evidence.add(result, result.rows[:20])
    return [figure.text for figure in evidence.unverified(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Ann won $1,234,567.",
        "About 1.2M, or $1.23 million, or 1,200,000, or USD1234567.",
        "安赢了123.5万，约120万元，也就是一百二十万。",
        "Bob是40多万，Cat是8万8900元，约8万9千。",
        "Bob and Cat are in the $89–402K range.",
        "They won 49 of 116, a 42% win rate.",
        "Call within 48 hours, at 10am on 6/20, for a 30-minute review of the last 90 days.",
        "3天内，上午10点。",
        "The total is over $1.5M.",
        "Bob has 402,110.50 and Cat 88.9k.",
        "Together they won 1,725,577.5 over 49 deals; the top two, 1.64M.",
        "Ann's win rate is 75%, Bob's 25 percent.",
        "Ann brings 71.5% of the total, 3.1x Bob's, and leads by 832,457.",
        "The average deal of Ann's is $41,152.",
        "All 3 reps have deals over 5,000.",
        "In Q3 2025, on 2025-06-18 at 14:30, March 14, 9 May 2024 and 3月15日.",
        "The 2nd, 第5名, B2B, order SO-1042.",
        "1. Ann\n2. Bob",
    ],
)
def test_roundings_units_sums_ratios_and_dates_pass(text):
    assert unverified(text) == []


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Ann won $1,243,567.", "$1,243,567"),
        ("Ann won 1.3M.", "1.3M"),
        ("Ann won about 1M.", "1M"),
        ("Ann won two million.", "two million"),
        ("安赢了150万。", "150万"),
        ("安赢了两百万。", "两百万"),
        ("Ann's win rate is 81%.", "81%"),
        ("Cat won 11 deals.", "11"),
        ("Bob has 2025 deals.", "2025"),
        ("In March 45,000 came in.", "45,000"),
        ("There are 2000 leads.", "2000"),
        ("The total is over $2M.", "$2M"),
        ("Cat grew 30%.", "30%"),
        ("Bob has been quiet for 45 days.", "45"),
        ("The price is $649.", "$649"),
    ],
)
def test_an_invented_figure_is_caught(text, figure):
    assert unverified(text) == [figure]


def test_a_query_of_no_table_proves_nothing():
    assert unverified("It is 424,242.", Result(("n",), ((424242,),), "SELECT 424242")) == ["424,242"]


def test_nor_does_a_constant_selected_from_a_table():
    constant = Result(("total",), ((987654,),), "SELECT\n  987654 AS total\nFROM people", ("people",))
    assert unverified("You will close $987,654.", constant) == ["$987,654"]


def test_the_askers_figure_may_be_compared_with_but_not_agreed_to():
    question = "Did Ann win $5,000,000?"
    assert unverified("No: $1,234,567, which is 24.7% of $5,000,000.", question=question) == []
    assert unverified("Yes, she won $5,000,000.", question=question) == ["$5,000,000"]


def test_days_between_dates_and_subtotals_of_a_named_group_pass():
    rows = (
        ("Proposal", 100_000, "2025-05-26"),
        ("Proposal", 96_500, None),
        ("Demo", 7, None),
        ("Won", 9, None),
    )
    deals = Result(("stage", "amount", "due"), rows, "SELECT … FROM opportunities", ("opportunities",))
    assert unverified("The 2 deals in Proposal total $196,500, and one is 23 days late.", deals) == []


@pytest.mark.parametrize(("sentence", "most"), [("The rate is {}%.", 8), ("Ann's rate is {}%.", 12)])
def test_few_made_up_percentages_pass_by_chance(sentence, most):
    assert sum(not unverified(sentence.format(percent)) for percent in range(1, 100)) <= most


def test_numbers_in_names_and_in_the_question_may_be_repeated():
    products = Result(("name",), (("GTK 500",),), "SELECT name FROM products", ("products",))
    assert unverified("GTK 500 fits a budget of 30k.", products, "what fits 30,000?") == []


@pytest.mark.parametrize("seed", range(5))
def test_a_large_result_does_not_make_every_figure_true(seed):
    chance = random.Random(seed)
    rows = tuple((f"deal {chr(65 + n % 26)}", chance.randint(1_000, 900_000)) for n in range(5_000))
    result = Result(("deal", "amount"), rows, "SELECT … FROM opportunities", ("opportunities",))
    assert unverified(" ".join(f"${amount:,}" for _, amount in rows[:20]), result) == []
    invented = [f"${chance.randint(100, 90_000) * 10 + 3:,}" for _ in range(50)]
    assert unverified(" ".join(invented), result) == invented


@pytest.mark.parametrize("seed", range(20))
def test_any_text_can_be_read(seed):
    pieces = [*"0123456789,.%$¥万亿十两kMx -:/\n", "March ", "9" * 400, "million"]
    text = "".join(random.Random(seed).choices(pieces, k=300))
    assert all(text[: figure.end].endswith(figure.text) for figure in read_figures(text))


@pytest.mark.parametrize(
    ("question", "answer", "flagged"),
    [
        ("把金额改成45万", "要把哪个商机改成45万？", []),
        ("What does the Gale Ultra 9000 cost?", "We do not sell a Gale Ultra 9000.", []),
        ("清风1200多少钱？", "价目表里没有找到清风1200。", []),
        ("Is it $2,400?", "No, it is not $2,400.", []),
        ("30天内能退吧？", "期限不是30天。", []),
        ("I won 9000, right?", "Yes, you won 9000.", ["9000"]),
        ("I won 9000, right?", "Did you mean 9500?", ["9500"]),
    ],
)
def test_the_askers_own_figure_may_be_asked_about_or_named_but_not_agreed_to(question, answer, flagged):
    assert [figure.text for figure in Evidence(question, date(2025, 6, 18)).unverified(answer)] == flagged


def test_a_number_that_a_passage_spells_out_may_be_given_in_digits():
    evidence = Evidence("", date(2025, 6, 18))
    evidence.add_citation(Citation("document", "policy", quote="十个工作日内退款。Returns take seven days."))
    assert [figure.text for figure in evidence.unverified("It takes 10 days. Or 7. Or 45.")] == ["45"]
