"""Tables that only their labels explain, and what an admin says about them."""

import pytest

from agent.core.errors import InputRefused
from agent.crm.importing import Undecided
from bot.refreshing.sync.connection import connection_of

STATUSES = "SELECT name, status FROM opportunities"


@pytest.fixture
def crm_name():
    return "feishu-base"


def test_a_stage_in_doubt_is_asked_about_at_first_and_later_only_reported(site):
    site.crm.edit("opportunities", site.acme_deal, stage="已关闭")
    with pytest.raises(Undecided, match="已关闭"):
        site.connect()
    assert connection_of(site.home) is None
    site.connect(stages={"已关闭": "lost"})
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.birch_deal, stage="已关闭")
    site.crm.edit("opportunities", site.cedar_deal, stage="Closed")
    assert any('--stage "Closed=won"' in each for each in site.sync().warnings)
    assert dict(site.rows(STATUSES)) == {
        "Acme rollout": "lost",
        "Birch rollout": "lost",
        "Cedar rollout": "open",
    }
    site.connect(stages={"Closed": "won"})
    assert dict(site.rows(STATUSES)) == {
        "Acme rollout": "lost",
        "Birch rollout": "lost",
        "Cedar rollout": "won",
    }
    assert site.health.warnings == []


def test_the_mapping_and_the_unit_hold_through_a_new_label(site):
    site.crm.rename_field("opportunities", "商机金额", "金额（万元）")
    site.connect()
    site.wait(minutes=1)
    site.crm.rename_field("opportunities", "金额（万元）", "盘子")
    site.crm.rename_field("opportunities", "销售阶段", "走到哪了")
    site.crm.edit("opportunities", site.acme_deal, amount=1.5, stage="Closed Won")
    assert '"销售阶段" is now called "走到哪了"' in " ".join(site.sync().notes)
    assert site.rows("SELECT amount FROM opportunities WHERE status = 'won'") == [(15_000,)]


def test_map_chooses_a_column_and_leaves_one_out(site):
    for label, kind in ("净额", "number"), ("内部备注", "text"), ("商机编号", "text"):
        site.crm.add_field("opportunities", label, kind)
    site.crm.edit("opportunities", site.acme_deal, 净额=800, 内部备注="x", 商机编号="S-1")
    site.connect(columns={"净额": "amount", "商机.内部备注": "ignore"})
    site.sync(whole=True)
    assert site.rows("SELECT id, amount, 商机金额, 商机编号 FROM opportunities WHERE amount > 0") == [
        (site.acme_deal, 800, 1000, "S-1")
    ]
    assert "内部备注" not in [each.name for each in site.home.crm.fields("opportunities")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"没有": "amount"}}, "fits no column"),
        ({"columns": {"商机金额": "amout"}}, "fits no column"),
        ({"tables": {"没有": "tasks"}}, "no such table"),
        ({"tables": {"商机": "deals"}}, "--table"),
        ({"tables": {"商机": "ignore"}}, "No deals can be read"),
        ({"stages": {"Proposal": "maybe"}}, "--stage"),
    ],
)
def test_a_wrong_option_is_refused_and_connects_nothing(site, options, message):
    with pytest.raises(InputRefused, match=message):
        site.connect(**options)
    assert connection_of(site.home) is None


def test_a_copy_of_a_table_and_blank_rows_are_not_counted(site):
    site.crm.add_table("copy", "商机 副本")
    for label, kind in ("商机名称", "text"), ("销售阶段", "choice"), ("商机金额", "number"):
        site.crm.add_field("copy", label, kind)
    site.crm.add("copy", 商机名称="Old", 销售阶段="Proposal", 商机金额=1)
    site.crm.add("opportunities")
    assert '--table "商机 副本=opportunities"' in " ".join(site.connect().warnings)
    assert len(site.amounts()) == 3
    site.connect({"商机 副本": "opportunities"})
    assert len(site.amounts()) == 4
    site.connect({"商机 副本": "ignore"})
    assert len(site.amounts()) == 3


def test_without_its_stage_column_the_copy_stays_until_there_is_one_again(site):
    site.crm.edit("opportunities", site.acme_deal, stage="Closed Won")
    site.connect()
    site.crm.remove_field("opportunities", "销售阶段")
    with pytest.raises(InputRefused, match='--map "COLUMN=stage"'):
        site.sync()
    assert dict(site.rows(STATUSES))["Acme rollout"] == "won"
    site.crm.add_field("opportunities", "销售阶段", "choice")
    site.crm.edit("opportunities", site.acme_deal, 销售阶段="Closed Lost")
    site.sync()
    assert dict(site.rows(STATUSES))["Acme rollout"] == "lost"


def test_a_table_of_people_gives_managers_and_leavers(site):
    site.crm.add_table("team", "销售团队")
    for label, kind in ("姓名", "person"), ("直属上级", "person"), ("是否在职", "boolean"):
        site.crm.add_field("team", label, kind)
    site.crm.add("team", 姓名=site.ann, 直属上级=site.mia, 是否在职=True)
    site.crm.add("team", 姓名=site.bob, 直属上级=site.mia, 是否在职=False)
    site.crm.add("team")
    site.connect()
    assert [len(site.amounts(name)) for name in ("Mia Moss", "Ann Archer", "Bob Brook")] == [3, 1, 0]


def test_an_amount_with_no_rate_is_left_out_until_one_is_given(site):
    site.crm.edit("opportunities", site.acme_deal, currency="USD")
    assert "--rate USD=N" in " ".join(site.connect().warnings)
    assert site.amounts()["Acme rollout"] is None
    site.connect(rates={"USD": 7})
    assert site.amounts() == {"Acme rollout": 7000, "Birch rollout": 2000, "Cedar rollout": 4000}


@pytest.mark.parametrize("crm_name", ["salesforce"])
def test_the_crms_rates_convert_a_deal_its_past_and_its_own_amounts_once(site):
    site.crm.use_currencies("USD", EUR=0.8)
    site.crm.add_field("opportunities", "ARR", "money")
    deal = site.crm.add("opportunities", name="Euro", amount=80, currency="EUR", ARR=40, owner_id=site.ann)
    site.wait(days=1)
    site.crm.edit("opportunities", deal, amount=160)
    site.connect()
    assert site.rows("SELECT amount, arr FROM opportunities WHERE name = 'Euro'") == [(200, 50)]
    assert site.rows("SELECT old_value, new_value FROM opportunity_changes") == [("100", "200")]
    site.sync(minutes=3000)
    assert len(site.stored("SELECT * FROM exchange_rates")) <= 2


@pytest.mark.parametrize("crm_name", ["salesforce", "hubspot"])
def test_a_companys_own_region_fills_ours_whatever_it_is_called_later(site):
    site.crm.add_field("customers", "Region", "text")
    site.crm.edit("customers", site.acme, Region="North")
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("customers", site.acme, Region="South")
    site.crm.rename_field("customers", "Region", "Patch")
    site.sync(whole=True)
    assert site.rows("SELECT region FROM customers", "Ann Archer") == [("South",)]


def test_a_secret_is_found_wherever_in_a_pull_it_is(site, monkeypatch):
    monkeypatch.setattr("agent.crm.importing.declared._AT_ONCE", 1)
    for label in "Remark", "Plan":
        site.crm.add_field("opportunities", label, "text")
    site.crm.edit("opportunities", site.cedar_deal, Remark="password: hunter2", Plan="Call in May")
    site.connect()
    assert {"remark", "plan"} & {each.name for each in site.home.crm.fields("opportunities")} == {"plan"}
