from datetime import date

import pytest

from agent.abilities.after_sales.orders import Order
from agent.abilities.after_sales.returns import judge
from agent.conversation.events import Citation
from agent.crm import schema
from bot.app.assistant import open_assistant
from tests.company import TODAY
from tests.standins.model import Call, sql


@pytest.fixture
def shop(floor):
    for order, customer, day in (("SO-1", "c1", 14), ("SO-2", "c2", 2), ("SO-3", "c2", 11)):
        days = {"ordered_on": date(2025, 6, day - 1), "delivered_on": date(2025, 6, day)}
        row = {"id": order, "customer_id": customer, "owner_id": "ann", "status": "delivered", "amount": 90}
        floor.insert(schema.orders, row | days)
    return floor


@pytest.mark.parametrize(
    ("status", "day", "outcome"),
    [
        ("delivered", 12, "open"),
        ("delivered", 11, "last_day"),
        ("delivered", 10, "closed"),
        ("delivered", None, "unknown"),
        ("shipped", None, "not_delivered"),
        (None, 19, "not_delivered"),
        ("Canceled", 17, "cancelled"),
        ("已退货", 17, "returned"),
    ],
)
def test_the_window_runs_from_delivery(status, day, outcome):
    order = Order("1", None, None, 1, 1, status, None, day and date(2025, 6, day))
    assert judge(order, 7, TODAY).outcome == outcome


async def test_this_one_is_the_order_just_shown(shop):
    for look_up in (
        "look up order so-1",
        "Acme Freight's orders",
        "查一下订单SO-1",
        "where is Acme Freight's order?",
    ):
        await shop.ask(look_up)
        answer = await shop.ask("can this one be returned?")
        assert answer.text.startswith("**Yes, for 3 more days.** Order SO-1"), look_up
    assert "SALESCOACH_RETURN_DAYS" in answer.notes[0]
    shop.shelf.hits = [Citation("document", "policy.md", "Returns", "Return goods within thirty days.")]
    answer = await shop.ask("这个能退吗")
    assert "还剩 3 天" in answer.text
    assert answer.citations[0].source == "policy.md"
    assert "不同" in answer.notes[0]


@pytest.mark.quick
async def test_several_orders_become_choices(shop):
    await shop.ask("Acme Foods orders")
    assert len((await shop.ask("can it be returned?")).choices) == 2
    assert (await shop.ask("the second one")).text.startswith("**No.** Order SO-2")


async def test_an_order_out_of_scope_is_not_found(shop):
    for person, org in (("bob", "default"), ("ann", "rival")):
        assert "can't find" in (await shop.ask("Can order SO-1 be returned?", person, org)).text


async def test_an_order_is_recognised_in_a_models_table_with_no_ids(shop, model):
    async with open_assistant(shop.home) as shop.assistant:
        model.will(sql("SELECT ordered_on AS day, amount FROM orders WHERE id = 'SO-3'"), "Here.")
        await shop.ask("Ponder that purchase")
        assert "today is the last day.** Order SO-3" in (await shop.ask("Can this one be returned?")).text
        model.will(Call("check_return", {"order_id": "SO-1"}), "Yes, for 3 more days of the 7.")
        answer = await shop.ask("Ponder a refund")
    assert "3 more days" in model.tool_results()[-1]
    assert answer.text == "Yes, for 3 more days of the 7."
