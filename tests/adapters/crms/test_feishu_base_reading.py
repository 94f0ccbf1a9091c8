import json
import random
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from adapters.crms.wire import Denied, SchemaChanged
from tests.standins.feishu_base import FeishuBaseStandIn
from tests.standins.feishu_base.reader import Clock, Copy

DEALS = "opportunities"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def base(clock):
    with FeishuBaseStandIn(clock) as base:
        yield base


def settled(base, clock, kind=DEALS):
    copy = Copy(base, kind)
    copy.pull()
    clock.advance(3600)
    copy.pull()
    return copy


@pytest.mark.quick
def test_a_deal_comes_with_its_owner_its_customer_and_its_day_in_the_bases_zone(base):
    li = base.add("people", name="李雷", email="lilei@example.com")
    customer = base.add("customers", name="华辰科技")
    values = {"stage": "Proposal", "amount": 120000, "close_date": date(2027, 3, 1), "probability": 57}
    deal = base.add(DEALS, name="华辰二期", owner_id=li, customer_id=customer, **values)
    copy = Copy(base, DEALS)

    assert copy.pull().is_whole
    assert copy.labelled(deal) == {
        "商机名称": "华辰二期",
        "客户": customer,
        "销售阶段": "Proposal",
        "负责人": "李雷",
        "负责人 ID": li,
        "负责人 email": "lilei@example.com",
        "商机金额": 120000,
        "结单日期": date(2027, 3, 1),
        "赢率": 57,
        "下一步": None,
        "输单原因": None,
        "创建时间": base.clock(),
        "最后更新时间": base.clock(),
    }
    assert copy.connector.read(copy.schema, copy.of, deal).values == copy.rows[deal]
    assert (copy.schema.currency, copy.of.kind, copy.schema.notes) == ("CNY", None, ())
    assert copy.field("客户").leads_to == base.tables["customers"].id
    assert copy.field("销售阶段").choices[:2] == ("Qualification", "Proposal")


NOON = datetime(2027, 1, 5, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("kind", "value", "our_type", "empty"),
    [
        ("text", "第一行\n第二行", "text", None),
        ("email", "a@example.com", "text", None),
        ("number", 0, "number", None),
        ("rating", 4, "number", None),
        ("percent", 7, "percent", None),
        ("choices", "甲; 乙", "choice", None),
        ("date", date(1969, 7, 20), "date", None),
        ("moment", NOON, "moment", None),
        ("boolean", True, "boolean", False),
        ("phone", "13800138000", "text", None),
        ("url", "https://example.com/a", "text", None),
        ("location", "北京市东城区", "text", None),
    ],
)
def test_each_type_of_cell_is_read(base, kind, value, our_type, empty):
    base.add_field(DEALS, "列", kind)
    full, blank = base.add(DEALS, 列=value), base.add(DEALS)
    copy = Copy(base, DEALS)
    copy.pull()

    assert copy.field("列").type == our_type
    assert (copy.labelled(full)["列"], copy.labelled(blank)["列"]) == (value, empty)


@pytest.mark.parametrize("kind", ["formula", "lookup"])
@pytest.mark.parametrize(
    ("holds", "result", "our_type", "value"),
    [
        ("text", "✅ 正常", "text", "✅ 正常"),
        ("number", 12.5, "number", 12.5),
        ("date", date(2027, 1, 5), "date", date(2027, 1, 5)),
        ("choice", ["甲", "乙"], "choice", "甲; 乙"),
        ("boolean", True, "boolean", True),
    ],
)
def test_a_computed_column_has_its_results_type_and_is_read_only(base, kind, holds, result, our_type, value):
    base.add_field(DEALS, "列", kind, to="customers", holds=holds, compute=lambda _: result)
    deal = base.add(DEALS)
    copy = Copy(base, DEALS)
    copy.pull()

    assert (copy.field("列").type, copy.field("列").writable) == (our_type, False)
    assert copy.labelled(deal)["列"] == value


@pytest.mark.parametrize(("kind", "value"), [("percent", 85), ("money", 12.5), ("date", date(2027, 1, 5))])
def test_a_lookup_that_is_still_empty_has_the_type_of_what_it_copies(base, kind, value):
    base.add_field("customers", "原列", kind)
    copied = base.tables["customers"].column("原列")
    details = {"holds": kind, "copies": copied, "compute": lambda deal: deal["name"] and value}
    base.add_field(DEALS, "列", "lookup", to="customers", **details)
    copy = Copy(base, DEALS)
    deal = base.add(DEALS, name="华辰二期")
    copy.pull()

    assert (copy.field("列").type, copy.labelled(deal)["列"]) == (kind, value)


def test_a_formulas_error_is_no_value_and_several_numbers_are_not_added_up(base):
    base.add_field(DEALS, "比率", "formula", holds="number", compute=lambda _: "#DIV/0!")
    base.add_field(DEALS, "回款", "lookup", to="customers", holds="number", compute=lambda _: [10, 20])
    deal = base.add(DEALS)
    copy = Copy(base, DEALS)
    copy.pull()

    assert (copy.labelled(deal)["比率"], copy.labelled(deal)["回款"]) == (None, "10; 20")


def test_attachments_and_buttons_are_left_out_and_a_foreign_currency_is_named(base):
    base.add_field("customers", "年费", "money")
    base.add_field(DEALS, "合同", "attachment")
    base.add_field(DEALS, "推进", "button")
    base.add_field(DEALS, "海外金额", "money", currency="USD")
    deal = base.add(DEALS, 合同="合同.pdf", 海外金额=5)
    copy = Copy(base, DEALS)
    copy.pull()

    assert not {"合同", "推进", "商机金额 currency"} & copy.labelled(deal).keys()
    assert copy.labelled(deal)["海外金额 currency"] == copy.field("海外金额").currency == "USD"


@pytest.mark.parametrize(("name", "zone"), [("Asia/Beijing", "Asia/Shanghai"), ("America/Denver",) * 2])
def test_days_are_those_of_the_bases_zone(base, name, zone):
    base.zone_name, base.zone = name, ZoneInfo(zone)
    deal = base.add(DEALS, close_date=datetime(2027, 3, 31, 23, 30, tzinfo=base.zone))
    first = base.add(DEALS, close_date=date(2027, 4, 1))
    copy = Copy(base, DEALS)
    copy.pull()

    assert [copy.labelled(each)["结单日期"] for each in (deal, first)] == [
        date(2027, 3, 31),
        date(2027, 4, 1),
    ]


def test_more_columns_than_a_page_or_a_search_takes_are_all_read(base):
    base.fill(3, custom_fields=230)
    copy = Copy(base, DEALS)
    copy.pull()

    assert copy.labelled("recF000001")["字段226"] == 226.5


def test_a_quiet_round_costs_one_request_for_all_tables(base, clock):
    base.fill(1200)
    connector = base.connector()
    copies = [Copy(base, kind, connector) for kind in base.tables]
    for pause in (0, 3600, 60):
        clock.advance(pause)
        base.requests.clear()
        pages = [copy.pull() for copy in copies]

    assert [request.name for request in base.requests] == ["tables"]
    assert not any(page.rows or page.is_whole for page in pages)


@pytest.mark.parametrize("deals", [3, 600])
def test_looking_again_for_late_changes_gives_only_those(base, clock, deals):
    base.fill(deals)
    copy = settled(base, clock)
    base.lag = 200
    base.edit(DEALS, "recF000001", amount=7)
    copy.pull()
    clock.advance(100)
    assert not copy.pull().is_whole
    assert not copy.given

    clock.advance(200)
    copy.pull()
    assert copy.labelled("recF000001")["商机金额"] == 7


def test_a_change_that_no_rows_time_shows_arrives_by_a_later_whole_read(base, clock):
    base.fill(600)
    deal = base.add(DEALS, customer_id=(customer := base.add("customers", name="华辰科技")))
    copy = settled(base, clock)
    base.delete("customers", customer)
    for _ in range(3):
        copy.pull()
        clock.advance(300)

    assert copy.labelled(deal)["客户"] is None


def test_an_edit_and_a_new_row_in_a_large_table_cost_one_small_search(base, clock):
    base.fill(2600)
    copy = settled(base, clock)
    base.edit(DEALS, "recF001234", amount=7)
    new = base.add(DEALS, name="新商机")
    base.requests.clear()

    assert not copy.pull().is_whole
    assert [request.name for request in base.requests] == ["tables", "fields", "search"]
    assert {row["id"] for row in copy.given} == {"recF001234", new}
    assert len(json.dumps(copy.cursor)) < 4000


def test_a_deletion_is_found_though_a_new_row_keeps_the_total(base, clock):
    base.fill(600)
    copy = settled(base, clock)
    base.delete(DEALS, "recF000007")
    base.add(DEALS, name="新商机")

    assert copy.pull().is_whole
    assert copy.rows.keys() == base.records(DEALS).keys()


def test_a_row_that_paging_skipped_is_not_taken_for_deleted(base, clock):
    base.fill(600)
    copy = settled(base, clock)

    def shift(request):
        if "page_token" in request.query and "recF000001" in base.tables[DEALS].rows:
            base.delete(DEALS, "recF000001")
            base.add(DEALS, name="新商机")

    base.meanwhile, copy.cursor = shift, None

    assert not copy.pull().is_whole
    assert "recF000500" not in {row["id"] for row in copy.given}
    clock.advance(60)
    assert copy.pull().is_whole
    assert copy.rows.keys() == base.records(DEALS).keys()


def test_a_large_table_with_no_modified_time_is_read_whole_and_the_admin_is_told(base, clock):
    base.fill(600)
    base.remove_field(DEALS, "最后更新时间")
    copy = settled(base, clock)
    base.edit(DEALS, "recF000550", amount=7)

    assert copy.pull().is_whole
    assert copy.labelled("recF000550")["商机金额"] == 7
    assert "最后更新时间" in copy.schema.notes[0]


@pytest.mark.parametrize("deals", [1, 600])
def test_an_owner_who_is_looked_up_changes_with_the_other_table(base, clock, deals):
    base.fill(deals)
    han = base.add("people", name="韩梅梅")

    def owner(values):
        customers = base.tables["customers"]
        return customers.values(customers.rows[values["customer_id"]])["owner_id"]

    base.add_field(DEALS, "客户负责人", "lookup", to="customers", holds="person", compute=owner)
    copy = settled(base, clock)
    clock.advance(60)
    base.edit("customers", copy.labelled("recF000000")["客户"], owner_id=han)
    copy.pull()

    assert copy.labelled("recF000000")["客户负责人 ID"] == han


@pytest.mark.parametrize("how", ["advanced permissions", "a passing fault"])
def test_success_with_no_rows_never_empties_the_copy(base, clock, how):
    deal = base.add(DEALS, name="华辰二期")
    copy = settled(base, clock)
    base.edit(DEALS, deal, amount=1)
    if how == "a passing fault":
        base.fail("empty", times=3)
    else:
        base.is_advanced = True

    with pytest.raises(Denied, match=r'left out rows of "商机" that were not deleted.*Can manage'):
        copy.pull()
    copy.cursor = None
    assert not copy.pull().is_whole
    assert list(copy.rows) == [deal]


def test_rows_arrive_once_the_app_may_manage_the_base_though_no_revision_changed(base, clock):
    deal = base.add(DEALS, name="华辰二期")
    base.is_advanced, base.access = True, "manage"
    copy = Copy(base, DEALS)
    assert "advanced permissions" in copy.schema.notes[0]
    base.access = "edit"
    assert copy.pull().cursor is None
    with pytest.raises(Denied, match=r"shows the app no rows.*Can manage"):
        copy.describe()

    base.access = "manage"
    copy.pull()
    assert list(copy.rows) == [deal]


def test_a_table_that_was_really_emptied_says_which_rows_went(base, clock):
    deal = base.add(DEALS, name="华辰二期")
    copy = settled(base, clock)
    base.delete(DEALS, deal)

    assert copy.pull().gone == {deal: None}


@pytest.mark.parametrize(
    ("change", "message", "label", "value"),
    [
        (("rename_field", "席位", "账号数"), '"席位" was renamed to "账号数"', "账号数", 30),
        (("retype_field", "席位", "text"), '"席位" was changed from number to text', "席位", "30"),
        (("remove_field", "席位"), '"席位" was removed or hidden', "商机名称", "华辰二期"),
        (("add_field", "来源", "text"), '"来源" was added', "来源", None),
    ],
)
def test_a_changed_column_is_named_and_then_followed(base, clock, change, message, label, value):
    base.fill(600)
    base.add_field(DEALS, "席位", "number")
    deal = base.add(DEALS, name="华辰二期", 席位=30)
    copy = settled(base, clock)
    getattr(base, change[0])(DEALS, *change[1:])

    with pytest.raises(SchemaChanged, match=f'"商机", {message}. Sync again'):
        copy.pull()
    copy.describe()
    assert copy.pull().is_whole
    assert copy.labelled(deal)[label] == value


def test_a_column_renamed_between_two_pages_is_not_read_as_empty(base):
    base.fill(600)
    copy = Copy(base, DEALS)
    base.meanwhile = lambda request: (
        "page_token" in request.query and base.rename_field(DEALS, "amount", "额")
    )

    with pytest.raises(SchemaChanged):
        copy.pull()
    assert all(copy.labelled(deal)["商机金额"] for deal in copy.rows)


def test_a_page_that_is_too_large_is_asked_for_in_halves(base):
    base.fill(600)
    copy = Copy(base, DEALS)
    base.fail("too_large")

    assert copy.pull().is_whole
    assert len(copy.rows) == 600


@pytest.mark.parametrize(("seed", "deals"), [(1, 3), (2, 3), (3, 498), (4, 520), (5, 520)])
def test_the_copy_ends_equal_through_lag_faults_equal_times_and_edits_in_mid_pull(base, clock, seed, deals):
    chance = random.Random(seed)
    base.fill(deals)
    copy = Copy(base, DEALS)

    def change(*_):
        deal, roll = chance.choice(list(base.tables[DEALS].rows)), chance.random()
        if roll < 0.25 or len(base.tables[DEALS].rows) < 2:
            base.add(DEALS, name="新商机", amount=chance.randrange(1000))
        elif roll < 0.35:
            base.delete(DEALS, deal)
        else:
            base.edit(DEALS, deal, amount=chance.randrange(1000))

    base.lag = chance.choice([5, 120])
    for _ in range(6):
        base.meanwhile = lambda _: chance.random() < 0.2 and change()
        for _ in range(4):
            for _ in range(chance.randrange(3)):
                change()
            base.fail(chance.choice(["throttle", "error", "expired", "not_ready", "too_fast", "lost_reply"]))
            known = set(copy.rows)
            copy.pull()
            assert known & base.tables[DEALS].rows.keys() <= copy.rows.keys()
            clock.advance(chance.choice([0, 0, 1, 60, 400]))
        base.meanwhile = lambda _: None
        for _ in range(2):
            copy.pull()
            clock.advance(300)
        truth = {deal: values["amount"] for deal, values in base.records(DEALS).items()}
        assert {deal: copy.labelled(deal)["商机金额"] for deal in copy.rows} == truth
