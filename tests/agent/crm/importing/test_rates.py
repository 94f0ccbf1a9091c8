"""Exchange rates differ by date. Today is 2026-06-01."""

import pytest

pytestmark = pytest.mark.quick


AMOUNTS = "SELECT amount FROM opportunities ORDER BY id"
CHANGES = "SELECT old_value, new_value FROM opportunity_changes WHERE field = 'amount'"
DEALS = """Deal ID,Stage,Amount,Currency,Close date
1,Won,100,EUR,2025-03-01
2,Won,100,EUR,2026-03-01
3,Demo,100,EUR,2026-09-01
"""


def test_a_closed_deal_takes_the_rate_of_its_day_and_an_open_one_todays(company):
    rates = {"EUR@2026-01-01": 1.2, "eur@2026-05-01": 1.3}
    assert "no rate for 2025-03-01" in company.refusal(DEALS, currency="USD", rates=rates)
    company.load(DEALS, currency="USD", rates=rates | {"EUR": 1.1})
    company.load("Order ID,Amount,Order date\n1,€100,2026-02-01\n")
    assert (company.column(AMOUNTS), company.column("SELECT amount FROM orders")) == ([110, 120, 130], [120])


def test_a_new_rate_restates_no_closed_deal_and_resizes_none(company):
    company.load(DEALS, currency="USD", rates={"EUR": 1.1})
    assert company.load(DEALS).sheets[0].updated == 0
    company.load(DEALS, rates={"EUR": 1.5})
    company.load(DEALS)
    assert (company.column(AMOUNTS), company.rows(CHANGES)) == ([110, 110, 150], [])


def test_a_deal_that_is_resized_under_a_new_rate_shows_only_its_own_change(company):
    company.load(DEALS, currency="USD", rates={"EUR": 1.1})
    company.load(DEALS.replace("Demo,100", "Demo,50"), rates={"EUR": 2})
    assert company.rows(CHANGES) == [("200", "100")]


def test_a_rate_with_a_day_corrects_what_closed_since(company):
    company.load(DEALS, currency="USD", rates={"EUR": 11})
    company.load(DEALS, rates={"EUR@2026-01-01": 1.1})
    assert (company.column(AMOUNTS), company.rows(CHANGES)) == ([1100, 110, 110], [])


@pytest.mark.parametrize(
    ("header", "ours", "before", "after"),
    [
        ("Currency,Amount,Amount in company currency", "USD,5,5", "EUR,100,125", "EUR,100,200"),
        ("Amount,Amount in company currency", "5,5", "100,125", "100,200"),
        ("Currency,Amount,Amount (USD)", "USD,5,5", "EUR,100,125", "EUR,100,200"),
        (
            "Amount Currency,Amount,Amount (converted) Currency,Amount (converted)",
            "USD,5,USD,5",
            "EUR,100,USD,125",
            "EUR,100,USD,200",
        ),
        ("Currency,Amount,Exchange Rate", "USD,5,1", "EUR,100,1.25", "EUR,100,2"),
        ("Currency,Amount,Exchange Rate", "USD,5,1", "EUR,100,0.8", "EUR,100,0.5"),
        ("币种,金额,汇率", "人民币,5,1", "美元,20,6.25", "美元,20,10"),
    ],
)
def test_a_files_own_conversion_needs_no_option(company, header, ours, before, after):
    for theirs, amounts in ((before, [5, 125, 125]), (after, [5, 125, 200])):
        company.load(f"Deal ID,Stage,{header}\n1,Won,{ours}\n2,Won,{theirs}\n3,Demo,{theirs}\n")
        assert (company.column(AMOUNTS), company.rows(CHANGES)) == (amounts, [])


def test_rates_that_could_go_either_way_are_asked_about(company):
    deals = "Deal ID,Stage,Amount,Currency,Exchange Rate\n1,Won,100,KES,4\n"
    assert company.question(deals, currency="USD")[1] == "--map Exchange Rate=inverse_rate"
    company.load(deals, currency="USD", columns={"Exchange Rate": "inverse_rate"})
    assert company.column(AMOUNTS) == [25]


def test_a_rate_for_a_hundred_units_is_not_taken_for_that_of_one(company):
    assert "712.5 is far from" in company.refusal(
        "商机,阶段,金额,币种,汇率\nA,赢单,1,美元,712.5\n", currency="CNY"
    )
