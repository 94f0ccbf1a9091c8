"""Composed questions about a made-up export with fields of its own, against figures worked out here."""

import csv
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import mean
from types import SimpleNamespace

import pytest

from agent.abilities.artifacts.default_chart import suited_chart
from agent.conversation.artifact import Artifact
from agent.crm.importing import import_files
from agent.crm.importing.hiding import decide
from agent.questions.periods import Calendar
from agent.questions.selection import record_shown
from agent.text.language import language_of

TODAY = date(2025, 5, 15)
STAGES = {"Discovery": "open", "Proposal": "open", "Closed Won": "won", "Closed Lost": "lost"}
NONE = ("(none)", "（未填）")


def made_up():
    chance = Random(16)
    customers = [
        SimpleNamespace(
            name=f"{name} Works",
            tier=("Gold", "Silver", None)[at % 3],
            region=("North", "South")[at % 2],
            seats=10 * at + 5,
            renews=TODAY + timedelta(9 * at),
        )
        for at, name in enumerate(("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel"))
    ]
    deals = []
    for number in range(160):
        stage, owner = chance.choice(list(STAGES)), chance.choice(("Ann Reed", "Bob Hale", "Zoe Vance"))
        days = chance.randint(0, 100) if STAGES[stage] == "open" else -chance.randint(1, 200)
        rivals = (
            "Rivalo",
            "Closely",
            "Rivalo; Closely",
            "Closely, Rivalo",
            None,
            "Stealthy" if owner == "Zoe Vance" else None,
        )
        deals.append(
            SimpleNamespace(
                id=f"D{number:04}",
                owner=owner,
                customer=chance.choice(customers),
                product=chance.choice(("Gale", "Breeze")),
                stage=stage,
                status=STAGES[stage],
                amount=1000 * chance.randint(1, 99),
                arr=chance.choice((None, *range(500, 9000, 700))),
                discount=chance.choice((0, 5, 10, 20)),
                competitor=chance.choice(rivals),
                source=chance.choice(("Partner", "Webinar", "Cold-Call")),
                channel=chance.choice(("Partner", "Direct")),
                region=chance.choice(("North", "Overseas")),
                strategic=chance.choice((True, False, None)),
                day=TODAY + timedelta(days),
            )
        )
    return customers, deals


CUSTOMERS, DEALS = made_up()
OURS = [deal for deal in DEALS if deal.owner != "Zoe Vance"]  # what Mia sees


def imported(new_crm, folder):
    people = [
        ("Mia Stone", "Manager", ""),
        ("Ann Reed", "Rep", "Mia Stone"),
        ("Bob Hale", "Rep", "Mia Stone"),
    ]
    files = {
        "users": [("Full Name", "Role", "Manager"), *people, ("Zoe Vance", "Rep", "")],
        "accounts": [
            ("Account Name", "Region", "Tier", "Seats", "Renewal Date"),
            *((each.name, each.region, each.tier, each.seats, each.renews) for each in CUSTOMERS),
        ],
        "opportunities": [
            ("Opportunity ID", "Opportunity Name", "Account Name", "Opportunity Owner", "Product", "Stage",
             "Amount", "Close Date", "ARR", "Discount %", "Competitor", "Lead Source", "Route", "Region",
             "Strategic"),
            *(
                (it.id, f"Job {it.id}", it.customer.name, it.owner, it.product, it.stage, it.amount, it.day,
                 it.arr, it.discount, it.competitor, it.source, it.channel, it.region, it.strategic)
                for it in DEALS
            ),
        ],
    }  # fmt: skip
    for name, rows in files.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    crm, engine = new_crm(org="org")
    now = datetime(2025, 5, 15, tzinfo=UTC)
    import_files(engine, "org", [folder / f"{name}.csv" for name in files], now=now, currency="USD")
    return crm, engine


@pytest.fixture(scope="module")
def crm(new_crm, tmp_path_factory):
    return imported(new_crm, tmp_path_factory.mktemp("export"))[0]


def total(values):
    known = [each for each in values if each is not None]
    return sum(known) if known else None


def average(values):
    known = [each for each in values if each is not None]
    return mean(known) if known else None


def of(summary, name):
    return lambda deals: summary(getattr(it, name) for it in deals)


def win_rate(deals):
    return 100 * mean(it.status == "won" for it in deals)


# In English and Chinese; which deals; the figure; and its names in a group's row and in the totals.
MEASURES = [
    ("revenue", "业绩", "won", of(total, "amount"), "revenue", "total"),
    ("pipeline", "管道", "open", of(total, "amount"), "amount", "total"),
    ("total ARR", "ARR", "open won lost", of(total, "arr"), "arr", "total_value"),
    ("ARR of won deals", "赢单的ARR", "won", of(total, "arr"), "arr", "total_value"),
    ("average ARR of open deals", "在途商机的平均ARR", "open", of(average, "arr"), "average", "average"),
    ("average deal size", "客单价", "won", of(average, "amount"), "average", "average"),
    (
        "total discount of lost deals",
        "丢单的总discount",
        "lost",
        of(average, "discount"),
        "average",
        "average",
    ),
    ("number of lost deals", "丢单的商机数量", "lost", len, "deals", "lost"),
    ("win rate", "赢单率", "won lost", win_rate, "win_rate", "overall_rate"),
]
FILTERS = [
    ("competitor is Rivalo", "竞争对手是Rivalo", lambda it: "Rivalo" in (it.competitor or "")),
    ("competitor is not Closely", "竞争对手不是Closely", lambda it: "Closely" not in (it.competitor or "")),
    ("competitor is empty", "竞争对手为空", lambda it: not it.competitor),
    ("lead source is webinar or cold call", "来源是Webinar或Cold-Call", lambda it: it.source != "Partner"),
    ("tier is Gold", "客户等级是Gold", lambda it: it.customer.tier == "Gold"),
    ("amount is over 50k", "金额超过五万", lambda it: it.amount > 50_000),
    ("ARR is between 1,200 and 5,400", "ARR在1200到5400之间", lambda it: 1200 <= (it.arr or 0) <= 5400),
    ("discount is at most 5%", "discount不超过5%", lambda it: it.discount <= 5),
    ("region is North", "区域是North", lambda it: it.region == "North"),
    ("customer region is North", "客户区域是North", lambda it: it.customer.region == "North"),
    ("strategic is yes", "strategic为是", lambda it: it.strategic is True),
    (
        "renewal date is before July 2025",
        "续约日期早于2025年7月",
        lambda it: it.customer.renews < date(2025, 7, 1),
    ),
]
GROUPS = [
    ("product", "产品", "product", lambda it: it.product),
    ("owner", "负责人", "rep", lambda it: it.owner),
    ("competitor", "竞争对手", "competitor", lambda it: it.competitor),
    ("tier", "客户等级", "tier", lambda it: it.customer.tier),
    ("region", "区域", "region", lambda it: it.region),
    ("customer region", "客户区域", "customers_region", lambda it: it.customer.region),
    ("month", "月", "month", lambda it: f"{it.day:%Y-%m}"),
]
PERIODS = [
    ("", "", date.min, date.max),
    ("this quarter", "本季度", date(2025, 4, 1), date(2025, 6, 30)),
    ("in 2025", "2025年", date(2025, 1, 1), date(2025, 12, 31)),
]


@pytest.mark.parametrize("seed", range(2))
def test_any_measure_filter_grouping_and_period_agrees_with_the_export(mia, seed):
    chance = Random(seed)
    for _ in range(40):
        language, measure, period = chance.randrange(2), chance.choice(MEASURES), chance.choice(PERIODS)
        filters = [
            chance.choice(each)
            for each in chance.sample((FILTERS[:3], FILTERS[3:7], FILTERS[7:]), chance.randrange(3))
        ]
        group = chance.choice([None, None, *GROUPS])
        tests = (" and ", "且")[language].join(each[language] for each in filters)
        by = (f"by {group[0]}", f"按{group[1]}看")[language] if group else ""
        if language:
            text = f"{by}我们{period[1]}{tests and tests + '的商机'}的{measure[1]}"
        else:
            text = f"our {measure[0]} {period[0]} {by} {tests and 'where ' + tests}"
        *_, statuses, figure, in_rows, in_totals = measure
        meant = [
            it
            for it in OURS
            if it.status in statuses
            and period[2] <= it.day <= period[3]
            and all(each[2](it) for each in filters)
        ]
        answer = mia.ask(text)
        assert answer and answer.listings, text
        [totals] = answer.listings[-1].result.records()
        if not meant:
            assert not next(iter(totals.values())), text
            continue
        assert totals.get(in_totals, totals.get(f"overall_{in_totals}")) == pytest.approx(figure(meant)), text
        if group:
            groups = defaultdict(list)
            for it in meant:
                groups[group[3](it) or NONE[language]].append(it)
            found = {row[group[2]]: row[in_rows] for row in answer.listings[0].result.records()}
            assert found == pytest.approx({name: figure(deals) for name, deals in groups.items()}), text
        # A button asks by the title, so that must be the same question.
        title, asked = answer.listings[0].title, answer.follow_up["request"]["question"]
        again = mia.saved.answer(title, mia.asker(language_of(text)))
        assert again and again.follow_up["request"]["question"] == asked, title


def ids(answer):
    return {row["opportunity_id"] for row in answer.listings[0].result.records()}


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("Rivalo deals", lambda it: "Rivalo" in (it.competitor or "")),
        ("deals we lost to Closely", lambda it: it.status == "lost" and "Closely" in (it.competitor or "")),
        ("deals where competitor != Rivalo", lambda it: "Rivalo" not in (it.competitor or "")),
        ("open deals with no competitor", lambda it: it.status == "open" and not it.competitor),
        ("Bob's strategic deals", lambda it: it.owner == "Bob Hale" and it.strategic),
        (
            "Webinar deals with Alder Works",
            lambda it: (it.source, it.customer.name) == ("Webinar", "Alder Works"),
        ),
        ("有竞争对手的商机", lambda it: it.competitor),
        ("North deals", lambda it: it.region == "North"),
        ("deals with over 5k in ARR", lambda it: (it.arr or 0) > 5000),
        (
            "how many deals over 50k with renewal date next month",
            lambda it: it.amount > 50_000 and it.customer.renews.month == 6,
        ),
        ("续约日期在下个月的5万以上的商机", lambda it: it.amount >= 50_000 and it.customer.renews.month == 6),
        ("除了Gale以外的在途商机", lambda it: it.status == "open" and it.product != "Gale"),
    ],
)
def test_a_list_has_the_deals_that_its_words_select(mia, text, fits):
    assert ids(mia.ask(text)) == {it.id for it in OURS if fits(it)} != set()


@pytest.mark.quick
def test_an_answer_says_which_deals_and_whose_region(mia):
    won = [it for it in OURS if it.status == "won" and it.customer.tier == "Gold" and it.day.year == 2025]
    answer = mia.ask("ARR of won Gold deals this year by region")
    assert answer.text.startswith(
        f"Your team's total ARR is **${total(it.arr for it in won):,}**, across {len(won)} won deals in 2025 "
        "where the customer's Tier is Gold."
    )
    assert "Region is the deal's own. For the customer's, say “customer Region”." in answer.notes
    assert answer.follow_up["chart"]
    assert f"no ARR is recorded: {sum(it.arr is None for it in OURS)} deals" in mia.ask("our ARR").notes[0]


def test_a_customers_figure_counts_once_however_many_deals_it_has(mia):
    rows = mia.ask("seats by tier").listings[0].result.rows
    assert rows == (("Silver", 135, 3), ("Gold", 105, 3), ("(none)", 80, 2))
    assert mia.ask("seats by product") is mia.ask("total seats of won deals") is None
    assert (
        mia.ask("how many customers by tier").text
        == "Your team has **8 customers**. **Gold** has the most: 3."
    )
    listed = mia.ask("customers where tier is Gold").listings[0].result.records()
    assert [row["customer"] for row in listed] == ["Alder Works", "Damson Works", "Gorse Works"]


@pytest.mark.parametrize("text", ["win rate against last quarter", "赢单率和上季度比", "win rate Q2 vs Q1"])
def test_two_periods_are_compared(mia, text):
    closed = [it for it in OURS if it.status != "open" and it.day.year == 2025]
    now, before = (win_rate(it for it in closed if (it.day.month + 2) // 3 == quarter) for quarter in (2, 1))
    answer = mia.ask(text)
    assert answer.listings[0].result.rows == (pytest.approx((now, before, now - before)),)
    assert all(f"**{round(each, 1):g}" in answer.text for each in (now, before, abs(now - before)))
    assert len(answer.notes) == 1  # that this quarter is not over


@pytest.mark.parametrize(
    ("text", "now", "before"),
    [
        ("revenue month over month", "in May 2025", "in April 2025"),
        ("revenue in January MoM growth", "in January 2025", "in December 2024"),
        ("revenue quarter-over-quarter", "in Q2 2025", "in Q1 2025"),
        ("year over year revenue", "in 2025", "in 2024"),
        ("业绩环比上月", "in May 2025", "in April 2025"),
        ("上季度业绩环比增长多少", "in Q1 2025", "in Q4 2024"),
        ("4月业绩同比", "in April 2025", "in April 2024"),
        ("业绩同比去年", "in 2025", "in 2024"),
    ],
)
def test_a_comparison_that_names_no_period_steps_back_from_the_one_asked_about(mia, text, now, before):
    answer, spelled = mia.ask(text), mia.ask(f"revenue {now} against {before.removeprefix('in ')}")
    assert answer.follow_up["request"] == spelled.follow_up["request"]
    assert answer.listings[0].result.rows == spelled.listings[0].result.rows


@pytest.mark.parametrize(
    ("period", "before"),
    [("February 2025", "February 2024"), ("February 2024", "February 2023"), ("2024-02-29", "2023-02-28"),
     ("2024-02-28", "2023-02-28"), ("year to date", "2024-01-01 to 2024-05-15")],
)  # fmt: skip
def test_a_year_before_has_the_same_dates(period, before):
    calendar = Calendar(TODAY)
    assert calendar.before(calendar.read(period), "year_before") == calendar.read(before) is not None


def test_deals_not_lost_are_the_open_and_the_won(mia):
    kept = [it for it in OURS if it.status != "lost"]
    assert ids(mia.ask("deals not lost")) == ids(mia.ask("没丢的单子")) == {it.id for it in kept}
    for text in ("total value of deals not lost", "没丢的单子一共多少钱"):
        assert f"**${total(it.amount for it in kept):,}**" in mia.ask(text).text
    biggest = mia.ask("top 20 deals not lost").listings[0].result.records()
    assert [row["amount"] for row in biggest] == sorted((it.amount for it in kept), reverse=True)[:20]


def test_a_competitor_is_one_that_we_compete_with(mia):
    assert ids(mia.ask("跟Rivalo竞争的单子")) == {it.id for it in OURS if "Rivalo" in (it.competitor or "")}


def test_follow_ups_keep_the_conditions(mia):
    def won(first, last):
        deals = (
            it
            for it in OURS
            if it.status == "won" and it.source == "Webinar" and first <= it.day.month <= last
        )
        return [it for it in deals if it.day.year == 2025]

    mia.ask("Webinar revenue this quarter")
    assert f"${total(it.amount for it in won(1, 3)):,}" in mia.then("and last quarter?").text
    assert f"**${total(it.arr for it in won(1, 3)):,}**" in mia.then("and the ARR?").text
    rows = mia.then("by owner").listings[0].result.records()
    assert {row["rep"]: row["deals"] for row in rows} == {
        name: sum(it.owner == name for it in won(1, 3)) for name in {it.owner for it in won(1, 3)}
    }
    assert mia.then("and my calls?") is None


def test_a_value_of_two_fields_is_asked_about(mia):
    choices = mia.ask("Partner deals this year").choices
    assert [ids(mia.ask(each.question)) for each in choices] == [
        {it.id for it in OURS if getattr(it, field) == "Partner" and it.day.year == 2025}
        for field in ("source", "channel")
    ]


def unanswered(chat, text):
    assert chat.ask(text) is None
    return chat.saved.about_records(text, chat.asker(language_of(text))).missing


@pytest.mark.parametrize("text", ["deals where competitor is {}", "竞争对手是{}的商机", "my {} deals"])
def test_a_value_out_of_scope_reads_as_one_that_nobody_has(mia, text):
    said = unanswered(mia, text.format("stealthy"))
    assert said.replace("stealthy", "quixotic") == unanswered(mia, text.format("quixotic"))
    assert "Stealthy" not in said and ("Rivalo" in said or text.startswith("my"))


@pytest.mark.parametrize(
    "text",
    [
        "what is ARR", "what is a Webinar deal", "who is our top Webinar", "Rivalo",
        "ARR by region over 50k", "customers with more than 3 deals",
        "deals over €50k", "deals over 50%", "deals over 30 days", "deals between 5 and 10k",
        "average deals per rep", "average ARR per customer", "median ARR", "ARR and revenue by region",
        "revenue this quarter against last year", "pipeline against last quarter", "lowest revenue by owner",
        "new deals won this month", "top products by region", "deals by renewal date", "Gold Silver deals",
        "how many customers have Rivalo deals", "Rivalo deals or deals over 50k",
        "deals that are not over 50k", "revenue month over month this year", "业绩环比4月", "每月业绩环比",
        "pipeline month over month", "客户数同比", "number of customers against last year",
        "which reps have not lost a deal", "没丢单的客户", "win rate excluding lost deals",
        "which lead source generated the most opportunities", "哪个线索来源贡献的商机最多",
        "create a report of deals by stage",
    ],
)  # fmt: skip
def test_what_could_mean_something_else_gets_no_answer(mia, text):
    assert mia.ask(text) is None


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("number of won deals by route", "deals"),
        ("seats by tier", "seats"),
        ("average discount by owner", "average"),
    ],
)
def test_the_chart_draws_what_was_asked_for(mia, text, drawn):
    chart = suited_chart(Artifact("chart", 1, "chart", "", ""), mia.ask(text).listings[0])
    assert chart.sources["chart"].columns[1] == drawn


def test_a_list_that_is_cut_off_says_so(mia):
    assert any("Only the first 10" in note for note in mia.ask("top deals by ARR").notes)


def test_a_card_has_the_companys_own_fields(mia):
    deal = next(it for it in OURS if it.arr and it.strategic)
    answer = mia.ask(f"Job {deal.id}")
    assert {("ARR", f"${deal.arr:,}"), ("Strategic", "yes"), ("Lead Source", deal.source)} <= set(
        answer.summary.facts
    )
    assert record_shown(answer) == ("opportunities", deal.id)
    facts = dict(mia.ask("When does Cedar Works renew?").summary.facts)
    assert facts["Renewal Date"] == "2025-06-02" and "Tier" not in facts


def test_words_select_open_deals_unless_they_say_otherwise(mia):
    for words, status in (("Webinar deals", "open"), ("won Webinar deals", "won")):
        selected = mia.saved.deals(words, mia.asker())
        assert set(selected.ids) == {it.id for it in OURS if (it.source, it.status) == ("Webinar", status)}
    assert [mia.saved.deals(each, mia.asker()) for each in ("revenue", "biggest deals", "Partner deals")] == [
        None
    ] * 3


def test_a_hidden_field_is_like_one_that_does_not_exist(new_crm, tmp_path, chat_with):
    crm, engine = imported(new_crm, tmp_path)
    mia = chat_with(crm, "Mia Stone")
    assert mia.ask("Webinar revenue by route").listings
    decide(engine, "org", "opportunities", "route", "Route", allowed=False)
    assert mia.then("and last quarter?") is None
    for text in ("revenue by {}", "deals where {} is direct"):
        assert unanswered(mia, text.format("route")).replace("route", "gizmo") == unanswered(
            mia, text.format("gizmo")
        )
    assert mia.ask("direct deals") is None
    assert "Route" not in repr(mia.ask(f"Job {OURS[0].id}"))


ODD = """商机名称,负责人,阶段,金额,预计成交日期,区域,毛利率,2025 Fee ($),Who,{Kind} *x*
甲项目,李雷,方案,1000,2025-06-01,华东,30%,7,{who},[a](b)
乙项目,李雷,方案,3000,2025-06-02,华南,10%,5,$deal,[a](b)
丙项目,李雷,方案,5000,2025-06-03,华东,20%,,'; --,
"""


def test_odd_labels_and_values_stay_text(new_crm, tmp_path, chat_with):
    (tmp_path / "商机.csv").write_text(ODD, encoding="utf-8")
    crm, engine = new_crm(org="org")
    import_files(
        engine, "org", [tmp_path / "商机.csv"], now=datetime(2025, 5, 15, tzinfo=UTC), currency="USD"
    )
    li = chat_with(crm, "李雷")
    assert li.ask("各区域的毛利率").listings[0].result.rows == (("华东", 25, 2), ("华南", 10, 1))
    assert "**2** 个在途商机，金额 **$6,000**" in li.ask("华东的在途商机").text
    assert "毛利率大于15%" in li.ask("毛利率超过15%的商机").text
    assert r"**\[a\](b)** leads" in li.ask("pipeline by kind x where amount is under 4000").text
    assert r"{Kind} \*x\* is empty" in li.ask("deals with no kind x").text
    assert dict(li.ask("乙项目").summary.facts)["Who"] == "$deal"
    assert "12" in li.ask("total 2025 fee of open deals").text
