import random

import pytest

ASKS = {
    "won_total": """How much has Acme spent with us?
        | What's my total revenue for 2017? | how much have I closed this year
        | total sales, please | How many deals have I won so far this year?
        | How much did I sell to Acme? | ｒｅｖｅｎｕｅ ２０２５？
        | how much did Bob win on Breeze Pro in Q2 2017 | BreezePro revenue | 我今年签了多少单
        | 上个季度的业绩 | 请问2017年我的成交金额是多少 | 最近三个月的赢单金额 | 我的 revenue""",
    "won_deals": "list my wins | deals won by Bob last month | 我的赢单有哪些",
    "lost_deals": "how many opportunities were lost in Q3 | 2017年3月丢了几单",
    "closed_deals": "how many deals did I close in 2017 | what closed last month | wins and losses",
    "pipeline_by_stage": """Could you please show me my pipeline, broken down by stage?
        | how’s my pipeline looking | what's my pipeline worth | how many deals are in Proposal
        | 我的销售漏斗 | 各阶段商机数量和金额""",
    "open_deals": "deals in the discovery stage | open opportunities with Acme | 我有哪些进行中的商机",
    "closing": "what's due to close this week | which deals close in June | 本月要签的单子",
    "win_rate": "what is my close rate | Bob's win rate on Gale | 我的胜率怎么样 | 赢率多少",
    "win_rate_by_rep": "who has the highest win rate | 各销售的赢单率",
    "ranking": """Rank my team | leaderboard | who sold the most | top 3 reps by revenue
        | 我们团队谁的业绩最好""",
    "ranking_by_deals": "who won the most deals | 谁赢的单最多",
    "top_customers": "top five accounts by revenue | who is my biggest customer | 成交额最高的三个客户",
    "top_products": "best-selling product | 哪个产品卖得最好",
    "biggest_won_deals": "my 3 largest wins",
    "biggest_deals": "top 10 deals in 2017 | top 10 March deals",
    "revenue_by_month": "monthly revenue | 按月统计今年的销售额",
    "sales_cycle": "how long does it take me to close a deal | 平均成交周期多长",
    "customer_at_a_glance": "Acme | how is Acme Corp doing | overview of customer Northwind | 介绍一下Acme",
    "scorecard": "how did I do last quarter | how is Bob doing",
    "average_deal_size": "avg deal size | 平均每笔成交金额是多少",
    "calls_by_rep": "who made the most calls",
}

NEAR_MISSES = """
    how much did I spend in 2017
    | how much did I not win | deals I didn't win
    | revenue excluding Acme | revenue without Acme Corporation | revenue not Acme Corporation
    | revenue ex Northwind Freight | revenue -Acme | revenue != Acme | revenue for non-Acme
    | top deals > 5 | top 5% of deals
    | deals won for $2000 | last 500 calls | top 0 customers | top 500 customers | revenue in Europe
    | revenue in Europ | revenue for Europe | revenue for North | global revenue | Global revenue
    | revenue from Acme Europe | revenue from Acme and Northwind | revenue on Gale and Breeze Pro
    | Bob and I revenue | Bob's team revenue | revenue in 2016 and 2017 | revenue in Q1 vs 2024
    | revenue last year this month | revenue 2016-2017 | revenue by March | revenue before March
    | revenue until March | revenue a year ago | revenue on 30 February | revenue in Q5
    | deals I may win | how much will I win next quarter | what should I close this month
    | my pipeline last quarter | open deals in March | win rate on deals opened in March
    | deals lost to Acme | how do I win deals | how can I improve my win rate | why is my win rate low
    | how do I calculate win rate | lost revenue | revenue per deal | average revenue per customer
    | average revenue per month | median deal size | win rate by amount
    | revenue by product by month by rep | worst rep | bottom 5 customers
    | second biggest customer | how many customers did I win
    | how many customers have open deals | which customers did I lose
    | which customers have no open deals | how many products did I sell | who won the biggest deal
    | rank my won deals | Bob's rank
    | what does Acme sell
    | how much does Acme make | what is Gale | call Acme | please contact Acme | order Gale
    | sell me Gale | open a deal | close the Acme deal | delete my deals | create a task
    | mark Acme renewal as won | new customers | what is my commission | hello | thanks | summary | yes | 5
    | last quarter | and last quarter? | its contacts | open the second one
    | 我没赢多少 | 华东的业绩 | 3月前的业绩 | 2017年前的客户业绩 | 非Acme的业绩
    | Acme以外的业绩 | 如何提高赢率 | 如何赢单 | 我和Bob的业绩 | 业绩最差的销售 | 我赢了多少客户
    | 成交客户有多少 | 今年和去年的业绩 | 输给Acme的单子 | 下个月能赢多少 | 联系Acme | 给Acme打电话
    | 新建商机 | 关闭商机 | 半年业绩 | 月平均业绩 | 每个客户的平均业绩 | 13月的业绩 | 什么是赢率
    | 未成交的客户 | schedule a meeting with Acme tomorrow | 安排明天和Acme的会议 | call Acme tomorrow
    | summarize my last call with Acme | by deals | just me
"""


def listed(text):
    return [each.strip() for each in text.split("|")]


# Where one of these stands before a value or beside deals, it is a condition, which the answer states.
READ_AS = dict.fromkeys(("not", "except", "without", "除了", "非"), (" is not ", "不是"))
READ_AS["over 5000"] = ("amount is over $5,000", "金额大于$5,000")
ANSWERED = [(text, question) for question, texts in ASKS.items() for text in listed(texts)]


@pytest.mark.parametrize(("text", "question"), ANSWERED)
def test_a_question_is_understood_in_many_wordings(mia, text, question):
    assert mia.ask(text).follow_up["request"]["question"] == question


@pytest.mark.parametrize("text", listed(NEAR_MISSES))
def test_a_question_that_only_nearly_fits_gets_no_answer(mia, text):
    assert mia.ask(text) is None


@pytest.mark.parametrize("seed", range(3))
def test_one_more_word_or_negation_is_never_passed_over(mia, seed):
    chance = random.Random(seed)
    words = listed(
        "not | no | except | never | without | Europe | urgent | over 5000 | > | 不 | 没有 | 除了 | 非 | 海外"
    )
    for _ in range(150):
        text, _ = chance.choice(ANSWERED)
        made_up = "".join(chance.choices("bdgkqvxz", k=chance.randint(2, 8)))
        word = chance.choice([*words, made_up, made_up.title()])
        gaps = [
            at
            for at in range(len(text) + 1)
            if at in (0, len(text)) or text[at] == " " or text[at] > "\u3400"
        ]
        at = chance.choice(gaps)
        changed = f"{text[:at]} {word} {text[at:]}"
        answer = mia.ask(changed)
        if answer and answer.listings and word in READ_AS:
            assert any(each in answer.text for each in READ_AS[word]), changed
        else:
            assert answer is None or (answer.answered_by == "none" and not answer.listings), changed


@pytest.mark.parametrize("seed", range(2))
def test_no_jumble_of_words_and_symbols_raises(mia, seed):
    chance = random.Random(seed)
    parts = [part for text, _ in ANSWERED for part in text.split()]
    parts += listed(
        "' | \" | % | { | {who} | \0 | \ud800 | # | #abcdef | İ | ² | ٣ | 第二个 | 2 | 那 | 呢 | "
        "and | its | :count"
    )
    for _ in range(150):
        text = " ".join(chance.choices(parts, k=chance.randint(0, 4)))
        answer = mia.then(text)
        assert answer is None or answer.text
        if answer is None and chance.random() < 0.5:
            mia.ask(chance.choice(ANSWERED)[0])


def test_long_text_is_passed_over_without_reading_the_crm(mia, monkeypatch):
    monkeypatch.setattr(mia.crm, "read", None)
    assert mia.ask("please " * 100 + "win rate") is None
    assert mia.ask("的" * 100 + "赢率") is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("revenue from Northwnd Freight", "Northwind Freight Ltd"),
        ("How much did Bob Reeed win?", "Bob Reed"),
        ("Northw at a glance", "Northwind Freight Ltd"),
    ],
)
def test_a_guess_at_a_name_is_owned_up_to(mia, text, name):
    answer = mia.ask(text)
    assert name in answer.text
    assert answer.notes[0].endswith(f"to mean {name}.")


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("how many deals are open or won", "deals not lost"),
        ("How many deals did Ann create last month?", "Ann's new deals last month"),
        ("How many deals did we lose on price?", "lost deals where loss reason is Price"),
        ("How are bookings trending month over month?", "revenue by month"),
        ("下个月有哪些单子要关？", "下个月预计成交的商机"),
        ("丢单的主要原因是什么？", "丢单原因"),
        ("从创建到赢单平均要多少天？", "销售周期"),
        ("哪个产品带来的收入最多？", "收入最多的产品"),
        ("Which product generated the most revenue?", "top products"),
    ],
)
def test_another_wording_is_the_same_question(mia, text, usual):
    assert mia.ask(text).text == mia.ask(usual).text
