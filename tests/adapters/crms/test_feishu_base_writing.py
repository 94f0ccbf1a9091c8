from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime
from time import sleep

import pytest

from adapters.crms.wire import Denied, Rejected, SchemaChanged, Unreachable
from tests.standins.feishu_base import FeishuBaseStandIn
from tests.standins.feishu_base.reader import Clock, Copy

DEALS = "opportunities"


@pytest.fixture
def base():
    with FeishuBaseStandIn(Clock()) as base:
        yield base


def update(copy, record, **values):
    seen = copy.connector.read(copy.schema, copy.of, record)
    return copy.connector.update(copy.schema, copy.of, record, copy.keyed(values), seen)


def create(copy, key="proposal-1", tried_at=None, taken=()):
    values = copy.keyed({"商机名称": "华辰二期", "销售阶段": "Proposal", "下一步": None})
    return copy.connector.create(copy.schema, copy.of, values, key, tried_at, taken)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("text", "=1+1\n第二行"),
        ("money", 1200.5),
        ("number", 0.0),
        ("percent", 57.0),
        ("choice", "甲"),
        ("choices", "乙; 甲"),
        ("date", date(2027, 3, 15)),
        ("moment", datetime(2027, 3, 15, 17, 30, tzinfo=UTC)),
        ("boolean", True),
        ("phone", "+8613800138000"),
        ("url", "https://example.com/a"),
    ],
)
def test_what_is_written_is_read_back_and_can_be_cleared(base, kind, value):
    base.add_field(DEALS, "列", kind, ("甲", "乙"))
    deal, copy = base.add(DEALS, name="华辰二期"), Copy(base, DEALS)

    assert update(copy, deal, 列=value)
    assert base.records(DEALS)[deal]["列"] == value
    assert copy.connector.read(copy.schema, copy.of, deal).values[copy.field("列").key] == value
    update(copy, deal, 列=None)
    assert not base.records(DEALS)[deal]["列"]
    assert [write.values.keys() for write in base.writes] == [{"列"}] * 2


def test_a_new_owner_or_customer_replaces_only_the_one_that_was_shown(base):
    li, han, wei = (base.add("people", name=name) for name in ("李雷", "韩梅梅", "魏华"))
    first, second, third = (base.add("customers", name=name) for name in "甲乙丙")
    deal = base.add(DEALS, owner_id=[li, han], customer_id=[first, second])

    update(Copy(base, DEALS), deal, **{"负责人 ID": wei, "客户": third})

    assert base.writes[0].values == {"owner_id": [wei, han], "customer_id": [third, second]}


@pytest.mark.parametrize(
    ("label", "value", "message"),
    [
        ("销售阶段", "Negotation", 'no option "Negotation". Choose from: Qualification, Negotiation'),
        ("销售阶段", "Proposal", 'no option "Proposal"'),
        ("创建时间", date(2027, 1, 1), 'fills in "创建时间" by itself'),
        ("负责人", "李雷", "cannot be changed"),
        ("商机金额", "很多", 'cannot hold "很多"'),
    ],
)
def test_a_value_that_does_not_fit_is_refused_and_makes_no_option(base, label, value, message):
    deal, copy = base.add(DEALS), Copy(base, DEALS)
    base.tables[DEALS].column("stage").choices.remove("Proposal")

    with pytest.raises(Rejected, match=message) as refusal:
        update(copy, deal, **{label: value})
    assert refusal.value.fields == (copy.field(label).key,)
    assert "update" not in [request.name for request in base.requests]


def test_a_write_follows_a_renamed_column_and_stops_at_a_retyped_one(base):
    deal, copy = base.add(DEALS, amount=1), Copy(base, DEALS)
    base.rename_field(DEALS, "商机金额", "合同额")
    update(copy, deal, 商机金额=2)
    assert copy.connector.read(copy.schema, copy.of, deal).values[copy.field("商机金额").key] == 2

    base.retype_field(DEALS, "合同额", "text")
    with pytest.raises(SchemaChanged, match='"商机金额" was removed or given another type'):
        update(copy, deal, 商机金额=3)
    assert len(base.writes) == 1


def test_an_update_whose_reply_is_lost_is_not_sent_again(base):
    deal, copy = base.add(DEALS), Copy(base, DEALS)
    base.fail("throttle", on="write")
    base.fail("lost_reply", on="write")

    with pytest.raises(Unreachable):
        update(copy, deal, 商机金额=2)
    assert len(base.writes) == 1


@pytest.mark.parametrize("pause", [1, 600, 7200])
@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_new_record_is_made_once_however_late_it_is_tried_again(base, pause, is_renamed):
    namesake = base.add(DEALS, name="华辰二期", stage="Proposal")
    base.clock.advance(60)
    copy, tried_at = Copy(base, DEALS), base.clock()
    base.fail("lost_reply", on="write")
    with pytest.raises(Unreachable):
        create(copy)
    [made] = base.records(DEALS).keys() - {namesake}
    base.edit(DEALS, made, stage="Negotiation")
    if is_renamed:
        base.rename_field(DEALS, "商机名称", "项目")
    base.clock.advance(pause)
    copy.connector = base.connector()

    assert create(copy, tried_at=tried_at) == made
    assert len(base.writes) == 1


def test_a_try_that_made_nothing_does_not_take_another_keys_record(base):
    copy, tried_at = Copy(base, DEALS), base.clock()
    base.fail("error", on="write")
    with pytest.raises(Unreachable):
        create(copy)
    other = create(copy, "proposal-2")
    base.clock.advance(7200)

    assert create(copy, tried_at=tried_at, taken=[other]) != other
    assert len(base.records(DEALS)) == 2


def test_a_deleted_record_reads_as_none_takes_no_change_and_can_be_deleted_again(base):
    copy = Copy(base, DEALS)
    deal = create(copy)
    for _ in range(2):
        copy.connector.delete(copy.schema, copy.of, deal)

    assert copy.connector.read(copy.schema, copy.of, deal) is None
    with pytest.raises(Rejected, match="no longer in the Base"):
        update(copy, deal, 商机金额=2)


def test_a_hidden_record_or_an_empty_reply_is_not_taken_for_a_deleted_record(base):
    deal, copy = base.add(DEALS), Copy(base, DEALS)
    base.fail("empty")
    with pytest.raises(Unreachable):
        copy.connector.read(copy.schema, copy.of, deal)
    base.is_advanced = True
    with pytest.raises(Denied, match="Can manage"):
        copy.connector.read(copy.schema, copy.of, deal)


def test_what_is_filed_under_a_record_leaves_out_its_parent(base):
    customer = base.add("customers", name="华辰科技")
    deal = base.add(DEALS, customer_id=customer)
    task = base.add("tasks", customer_id=customer, opportunity_id=deal)
    base.add("tasks", title="别的")
    connector = base.connector()
    schema = connector.fields()
    objects = {kind: replace(of, kind=kind) for kind, of in zip(base.tables, schema.objects, strict=True)}
    schema = replace(schema, objects=tuple(objects.values()))

    assert connector.dependents(schema, objects["customers"], customer) == {deal, task}
    assert connector.dependents(schema, objects[DEALS], deal) == {task}
    assert connector.dependents(schema, objects["tasks"], task) == set()


def test_writes_from_several_threads_go_one_at_a_time(base):
    copy = Copy(base, DEALS)
    base.meanwhile = lambda request: request.name == "create" and sleep(0.02)
    with ThreadPoolExecutor(4) as threads:
        made = set(threads.map(lambda key: create(copy, key), "abcd"))

    assert len(made) == [request.name for request in base.requests].count("create") == 4


@pytest.mark.parametrize(
    ("set_up", "error", "message"),
    [
        (lambda base: setattr(base, "access", "view"), Denied, "Can edit"),
        (lambda base: setattr(base, "scopes", {"bitable:app:readonly"}), Denied, "Add bitable:app in"),
        (lambda base: setattr(base.tables[DEALS], "is_synced", True), Denied, "synced from another source"),
        (lambda base: base.rule(DEALS, lambda deal: not deal["amount"], "金额必填"), Rejected, "金额必填"),
    ],
)
def test_a_refused_write_says_why(base, set_up, error, message):
    set_up(base)

    with pytest.raises(error, match=message):
        create(Copy(base, DEALS))
    assert not base.writes
