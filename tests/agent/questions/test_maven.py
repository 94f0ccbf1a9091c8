"""The answers on the Maven files, against sums worked out here from the CSV files alone."""

import csv
from collections import defaultdict
from datetime import UTC, date, datetime
from statistics import mean
from types import SimpleNamespace

import pytest

from agent.core.scope import Scope
from agent.crm.importing import import_files

TODAY = date(2017, 12, 31)
REP, MANAGER = "Darcel Schlecht", "Melvin Marxen"


@pytest.fixture(scope="module")
def maven(public_data, new_crm):
    crm, engine = new_crm()
    files = sorted((public_data / "maven-crm").glob("*.csv"))
    import_files(engine, "org", files, now=datetime(2017, 12, 31, tzinfo=UTC))
    return crm


@pytest.fixture(scope="module")
def all_deals(public_data):
    def rows(name):
        with (public_data / "maven-crm" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def day(text):
        return date(*map(int, reversed(text.split("-")))) if "-" in text else None

    managers = {row["sales_agent"]: row["manager"] for row in rows("sales_teams")}
    sectors = {row["account"]: row["sector"] for row in rows("accounts")}
    prices = {row["product"]: int(row["sales_price"]) for row in rows("products")}
    return [
        SimpleNamespace(
            id=row["opportunity_id"],
            rep=row["sales_agent"],
            team=managers[row["sales_agent"]],
            product=(product := row["product"].replace("GTXPro", "GTX Pro")),
            price=prices[product],
            customer=row["account"] if row["account"] in sectors else None,
            industry=sectors.get(row["account"]),
            stage=row["deal_stage"],
            opened=day(row["engage_date"]),
            closed=(closed := day(row["close_date"])),
            month=closed and f"{closed:%Y-%m}",
            quarter=closed and f"Q{(closed.month + 2) // 3}",
            year=closed and closed.year,
            value=int(row["close_value"]) if row["deal_stage"] == "Won" else None,
        )
        for row in rows("sales_pipeline")
    ]


@pytest.fixture(params=[(person, language) for person in (REP, MANAGER) for language in (0, 1)], ids=str)
def case(request, maven, all_deals, chat_with):
    """`case.ask(english, chinese)`, and the asker's deals from the files."""
    person, language = request.param
    chat = chat_with(maven, person, today=TODAY)
    deals = [deal for deal in all_deals if person in (deal.rep, deal.team)]
    return SimpleNamespace(
        ask=lambda *wordings: chat.ask(wordings[language]),
        is_rep=person == REP,
        deals=deals,
        won=[deal for deal in deals if deal.stage == "Won"],
        lost=[deal for deal in deals if deal.stage == "Lost"],
        open=[deal for deal in deals if deal.stage not in ("Won", "Lost")],
    )


def grouped(deals, key):
    groups = defaultdict(list)
    for deal in deals:
        groups[getattr(deal, key)].append(deal)
    return groups


def total(deals):
    return sum(deal.value for deal in deals)


def column(answer, name):
    cells = (row[name] for row in answer.listings[0].result.records())
    return [None if cell in ("(none)", "（未填）") else cell for cell in cells]


def table(answer, key, *columns):
    rows = zip(*(column(answer, name) for name in columns), strict=True)
    return dict(zip(column(answer, key), rows, strict=True))


def says(answer, *figures):
    words = answer.text.translate(str.maketrans(dict.fromkeys("*，。：；（）:()", " "))).split()
    return {f"{each:,}" if isinstance(each, int) else each for each in figures} <= {
        w.rstrip(".,") for w in words
    }


def tenths(value):
    return f"{value:.1f}".removesuffix(".0")


def test_the_whole_company_won_what_the_data_set_is_known_for(maven, chat_with):
    answer = chat_with(maven, MANAGER, today=TODAY, scope=Scope.whole("org")).ask(
        "How much did I win in 2017?"
    )
    assert says(answer, 10_005_534, 4_238)


@pytest.mark.parametrize(
    ("english", "chinese", "wanted"),
    [
        ("How much did I win in 2017?", "我2017年赢了多少？", lambda deal: True),
        ("revenue last quarter", "上个季度的业绩", lambda deal: deal.quarter == "Q3"),
        ("sales in the last 30 days", "最近30天的销售额", lambda deal: deal.closed > date(2017, 12, 1)),
        ("revenue from Isdom", "Isdom的成交额", lambda deal: deal.customer == "Isdom"),
        ("Which deals did I win in March?", "3月赢了哪些商机", lambda deal: deal.month == "2017-03"),
        (
            "how much did Darcel win on GTX Pro in Q2 2017",
            "Darcel 2017年第二季度 GTX Pro 赢了多少",
            lambda deal: (deal.rep, deal.product, deal.quarter) == (REP, "GTX Pro", "Q2"),
        ),
    ],
)
def test_won_totals(case, english, chinese, wanted):
    won = list(filter(wanted, case.won))
    assert says(case.ask(english, chinese), total(won), len(won))


@pytest.mark.parametrize(
    ("key", "chinese"),
    [("product", "产品"), ("customer", "客户"), ("industry", "行业"), ("month", "月"), ("quarter", "季度"),
     ("year", "年"), ("rep", "销售"), ("team", "团队")],
)  # fmt: skip
def test_revenue_by_each_grouping(case, key, chinese):
    answer = case.ask(f"revenue by {key}", f"按{chinese}看业绩")
    assert says(answer, total(case.won))
    if not (case.is_rep and key in ("rep", "team")):
        expected = {name: (len(deals), total(deals)) for name, deals in grouped(case.won, key).items()}
        assert table(answer, key, "deals", "revenue") == expected


@pytest.mark.parametrize(
    ("key", "chinese"), [("stage", "阶段"), ("product", "产品"), ("customer", "客户"), ("rep", "销售")]
)
def test_pipeline_has_no_amount_and_is_estimated_at_list_price(case, key, chinese):
    answer = case.ask(f"my pipeline by {key}", f"各{chinese}的在途商机")
    key = "stage" if case.is_rep and key == "rep" else key
    assert table(answer, key, "deals", "amount", "estimate") == {
        name: (len(deals), None, sum(deal.price for deal in deals))
        for name, deals in grouped(case.open, key).items()
    }
    assert says(answer, len(case.open), sum(deal.price for deal in case.open))
    assert "estimate" in answer.text or "估算" in answer.text
    assert answer.listings[0].formats["amount"] == "hidden"


@pytest.mark.parametrize(
    ("key", "chinese"),
    [
        (None, ""),
        ("product", "产品"),
        ("customer", "客户"),
        ("industry", "行业"),
        ("month", "月"),
        ("rep", "销售"),
    ],
)
def test_win_rates(case, key, chinese):
    answer = (
        case.ask(f"win rate by {key}", f"各{chinese}的赢率") if key else case.ask("my win rate", "我的赢率")
    )
    assert says(answer, tenths(100 * len(case.won) / len(case.won + case.lost)) + "%")
    if key and not (case.is_rep and key == "rep"):
        assert dict(zip(column(answer, key), column(answer, "win_rate"), strict=True)) == pytest.approx(
            {
                name: 100 * mean(deal.stage == "Won" for deal in deals)
                for name, deals in grouped(case.won + case.lost, key).items()
            }
        )


@pytest.mark.parametrize(
    ("english", "chinese", "key", "measure", "count"),
    [
        ("top 5 customers", "前五大客户", "customer", total, 5),
        ("top 3 products", "最畅销的3个产品", "product", total, 3),
        ("my best month", "业绩最好的月份", "month", total, None),
        ("the ranking of my team", "团队排名", "rep", total, None),
        ("who won the most deals", "谁赢的单最多", "rep", len, None),
    ],
)
def test_rankings(case, english, chinese, key, measure, count):
    answer, groups = case.ask(english, chinese), grouped(case.won, key)
    if case.is_rep and key == "rep":
        assert says(answer, total(case.won)) and not any(each.shown for each in answer.listings)
    else:
        assert column(answer, key) == sorted(groups, key=lambda name: (-measure(groups[name]), name))[:count]


def test_lists_of_deals(case):
    for english, chinese, deals in [
        ("open deals", "在途商机", case.open),
        ("deals in Engaging", "Engaging阶段的商机", [deal for deal in case.open if deal.stage == "Engaging"]),
        ("deals I won", "赢单的商机", case.won),
        ("deals I lost", "丢掉的商机", case.lost),
        ("closed deals", "已结单的商机", case.won + case.lost),
        ("all my deals", "全部商机", case.deals),
        ("new deals in May", "5月新增的商机", [d for d in case.deals if d.opened and d.opened.month == 5]),
    ]:
        answer = case.ask(english, chinese)
        assert sorted(column(answer, "opportunity_id")) == sorted(deal.id for deal in deals)
        assert str(len(deals)) in answer.text.replace(",", "")


def test_biggest_and_oldest_deals(case):
    biggest = sorted((deal.value for deal in case.won), reverse=True)[:5]
    assert column(case.ask("my 5 biggest wins", "最大的5个赢单"), "amount") == biggest
    assert column(case.ask("top 5 deals ever", "有史以来最大的5个商机"), "amount") == biggest
    dearest = sorted((deal.price for deal in case.open), reverse=True)[:10]
    assert column(case.ask("biggest open deals", "最大的在途商机"), "estimate") == dearest
    oldest = sorted(str(deal.opened) for deal in case.open if deal.opened)[:10]
    assert column(case.ask("oldest open deals", "最久的在途商机"), "opened_on") == oldest


def test_averages_and_counts(case):
    size = mean(deal.value for deal in case.won)
    assert says(case.ask("average deal size", "客单价"), f"{size:,.2f}")
    days = mean((deal.closed - deal.opened).days for deal in case.won)
    assert says(case.ask("sales cycle", "销售周期"), tenths(days))
    assert says(case.ask("How am I doing?", "我表现怎么样"), total(case.won), len(case.won), len(case.lost))
    customers = {deal.customer for deal in case.deals} - {None}
    assert set(column(case.ask("my customers", "我的客户"), "customer")) == customers
    prices = {deal.product: (deal.price,) for deal in case.deals}
    assert prices.items() <= table(case.ask("price list", "产品价格"), "product", "list_price").items()


def test_a_customer_and_a_deal_at_a_glance(case):
    won, lost, still_open = (
        grouped(deals, "customer")["Isdom"] for deals in (case.won, case.lost, case.open)
    )
    answer = case.ask("Isdom at a glance", "Isdom怎么样")
    assert says(answer, total(won), len(still_open))
    assert {str(len(won)), str(len(lost))} <= {value for _, value in answer.summary.facts}
    assert sorted(column(answer, "opportunity_id")) == sorted(deal.id for deal in still_open)
    deal = case.won[0]
    assert says(case.ask(f"deal {deal.id}", f"商机{deal.id}的详情"), deal.value)


def test_what_the_files_lack_is_said_to_be_lacking(case):
    for english, chinese in [
        ("What closes this month?", "这个月预计成交哪些商机"),
        ("overdue tasks", "逾期任务"),
        ("task completion rate of my last three calls", "最近三次通话的任务完成率"),
        ("how many orders", "有多少订单"),
    ]:
        assert case.ask(english, chinese).text.startswith(("The CRM has no", "CRM 中你可见的记录里没有"))
