"""Orders and quotas, which both follow from the deals that were won."""

from datetime import date, timedelta
from itertools import pairwise

from agent.demo.company import HISTORY_DAYS, Company, Row

_LAPSED_DAYS = 85


def record_orders(company: Company) -> None:
    random = company.random
    products = {product["name"]: product for product in company.systems}
    for deal in company.rows["opportunities"]:
        if deal["status"] == "won":
            product = products[deal["product"]]
            quantity = round(deal["amount"] / product["list_price"])
            order = _add(company, deal["customer_id"], deal["owner_id"], product, quantity, deal["closed_on"])
            order.update(opportunity_id=deal["id"], amount=deal["amount"])

    for position, customer in enumerate(company.businesses[1::3]):
        usual = random.randint(20, 60)
        days = _LAPSED_DAYS if position % 8 == 3 else 7 if position == 0 else random.randint(0, 20)
        while days < HISTORY_DAYS:
            quantity = usual + random.randint(-5, 5)
            _add(company, customer["id"], customer["owner_id"], company.refill, quantity, company.ago(days))
            days += random.randint(21, 28)

    for customer in company.consumers:
        bought = random.randint(1, HISTORY_DAYS)
        buyer = customer["id"], customer["owner_id"]
        order = _add(company, *buyer, company.home_unit, random.randint(1, 3), company.ago(bought))
        if bought > 30 and (fate := random.random()) < 0.2:
            order.update(
                {"status": "returned"} if fate < 0.1 else {"status": "cancelled", "delivered_on": None}
            )
            continue
        for days in range(bought - 150, 0, -150):
            _add(company, *buyer, company.refill, order["quantity"], company.ago(days))


def record_quotas(company: Company) -> None:
    today = company.today
    this_quarter = today.year * 4 + (today.month - 1) // 3
    starts = [date(each // 4, each % 4 * 3 + 1, 1) for each in range(this_quarter - 4, this_quarter + 2)]
    for rep in company.reps:
        won_in_a_year = sum(
            deal["amount"]
            for deal in company.rows["opportunities"]
            if deal["owner_id"] == rep["id"]
            and deal["status"] == "won"
            and deal["closed_on"] > company.ago(365)
        )
        for starts_on, next_starts_on in pairwise(starts):
            company.add(
                "quotas",
                owner_id=rep["id"],
                starts_on=starts_on,
                ends_on=next_starts_on - timedelta(1),
                amount=max(10_000, round(won_in_a_year / 4 * company.random.uniform(0.95, 1.2), -4)),
            )


def _add(company: Company, customer_id: str, owner_id: str, product: Row, quantity: int, day: date) -> Row:
    arrives_on = day + timedelta(company.random.randint(3, 7))
    on_its_way = "placed" if day >= company.ago(1) else "shipped"
    return company.add(
        "orders",
        customer_id=customer_id,
        owner_id=owner_id,
        product=product["name"],
        quantity=quantity,
        amount=quantity * product["list_price"],
        status="delivered" if arrives_on <= company.today else on_its_way,
        ordered_on=day,
        delivered_on=arrives_on if arrives_on <= company.today else None,
    )
