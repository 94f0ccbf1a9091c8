"""Fields and stages that a connected CRM declares."""

from dataclasses import replace
from tempfile import TemporaryFile

from agent.core.scope import Scope
from agent.crm.importing import ImportReport, load_exports
from agent.crm.importing.choices import Choices
from agent.crm.importing.declared import Declared, drop_fields, state_stages
from agent.crm.importing.feeds import Feed
from agent.crm.importing.hiding import all_fields, decide
from agent.crm.importing.layout import Layout
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.store import open_store
from agent.crm.importing.timeline import Export
from agent.crm.importing.vocabulary import kinds
from agent.crm.lookup import Lookup
from agent.crm.reader import StatedStage
from agent.crm.stages import read_funnel
from tests.agent.crm.importing.conftest import NOW

ARR = Declared("Deal.arr", "ARR", "number", unit="money")
TIER = Declared("Deal.tier", "Tier", choices=("A", "B"))


def pull(company, custom, first=1, **cells):
    """A deal for each value of the custom fields. Gives the report's text."""
    ids = [str(first + n) for n in range(len(next(iter(custom.values()))))]
    cells = {"id": ids, "stage": ["Demo"] * len(ids), **cells}
    sheet = Sheet("Deals", list(cells), 0, None, lambda: iter(()), True, names=[])
    layout = Layout(sheet, kinds()["opportunities"], {name: at for at, name in enumerate(cells)}, Choices())
    report = ImportReport()
    with TemporaryFile() as spool, open_store(company.engine, "acme") as store, store.transaction(keep=True):
        feed = Feed(layout, spool, NOW.tzinfo, list(custom), {}, "USD", lambda progress: None)
        feed.add(ids, cells, list(custom.values()))
        load_exports(
            store, [Export(feed, "crm", NOW, None)], report, now=NOW, currency="USD", rates={"EUR": 2}
        )
    return "\n".join(report.lines())


def test_values_are_kept_as_declared_and_money_is_converted(company):
    fee, toll = (replace(ARR, key=code, label=f"In {code}", currency=code) for code in ("EUR", "JPY"))
    custom = {ARR: [5.0, 5.0], fee: [5.0, None], toll: [5.0, None], TIER: ["N/A", "007\0"]}
    pull(company, custom, amount=[1.0, None], currency=["USD", "EUR"])
    stored = company.rows("SELECT arr, in_eur, in_jpy, tier FROM opportunities ORDER BY id")
    assert stored == [(5, 10, 5, "N/A"), (10, None, None, "007")]
    assert [field.currency for field in company.crm.fields("opportunities")] == [None, None, "JPY", None]


def test_a_field_from_an_export_is_adopted_and_then_follows_its_key(company):
    company.load("Deal ID,Stage,TIER\n1,Demo,7\n2,Demo,8\n")
    assert "was whole number, and is now text" in pull(company, {TIER: ["A"]}, first=2)
    assert company.column("SELECT tier FROM opportunities ORDER BY id") == ["7", "A"]
    report = pull(company, {Declared(TIER.key, "Level", "number"): [9.5]}, first=3)
    assert "“Tier” is now called “Level” (level)." in report
    assert company.column("SELECT level FROM opportunities ORDER BY id") == [7, None, 9.5]
    with open_store(company.engine, "acme") as store:
        assert store.record("opportunities", "3")["tier"] == 9.5


def test_a_hidden_field_stays_hidden_through_a_new_label_and_a_lost_permission(company):
    pull(company, {TIER: ["A"], Declared("Deal.x", "Remark", sensitive=True): ["x"]})
    decide(company.engine, "acme", "opportunities", "tier", "Tier", allowed=False)
    with open_store(company.engine, "acme") as store, store.transaction(keep=True):
        drop_fields(store, "opportunities", ())
    assert all_fields(company.engine, "acme") == []
    assert company.stored("SELECT custom FROM opportunities") == [("{}",)]
    pull(company, {replace(TIER, label="Level"): ["A"], Declared("Deal.x", "Remark"): ["x"]})
    assert [(each.name, each.hidden) for each in all_fields(company.engine, "acme")] == [
        ("level", True),
        ("remark", True),
    ]


def test_two_objects_share_a_column_until_one_of_them_changes_it(company):
    other = Declared("Renewal.tier", "Tier", choices=("C",))
    pull(company, {TIER: ["A"]})
    pull(company, {other: ["C"]}, first=2)
    assert [field.choices for field in company.crm.fields("opportunities")] == [("A", "B", "C")]
    pull(company, {replace(other, label="Band"): ["C"]}, first=2)
    assert [field.keys for field in company.crm.fields("opportunities")] == [(TIER.key,), (other.key,)]


def test_the_crms_own_order_of_stages_comes_first(company):
    company.load("Deal ID,Stage\n1,Qualification\n2,Proposal\n3,Negotiation\n")
    stages = [
        StatedStage(name, "open", 10, "Pipeline") for name in ("Proposal", "Negotiation", "Qualification")
    ]
    with open_store(company.engine, "acme") as store, store.transaction(keep=True):
        state_stages(store, stages)
    assert company.crm.stages("acme") == stages
    funnel = read_funnel(Lookup(company.crm, Scope.whole("acme"), NOW.date()))
    assert funnel.open == ("Proposal", "Negotiation", "Qualification")
