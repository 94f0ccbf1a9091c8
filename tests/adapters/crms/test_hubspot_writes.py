"""Writing to a HubSpot account: once, in its terms, and refused in its words."""

from datetime import UTC, date, datetime

import pytest

from adapters.crms.wire import Denied, Rejected, SchemaChanged, Unreachable
from tests.standins.hubspot.mirror import Mirror, account

crm = pytest.fixture(account)
AT = datetime(2026, 5, 30, 9, 30, tzinfo=UTC)
TALK = {
    "started_at": AT,
    "summary": "Price < 5 & <b>terms</b>\n下周再谈",
    "opportunity_id": "101",
    "customer_id": "101",
}
NEW = [
    ("companies", {"name": "Borealis", "industry": "Retail", "owner_id": "101"}),
    (
        "contacts",
        {"name": "Bo van Dam", "email": "bo@example.com", "is_decision_maker": True, "customer_id": "101"},
    ),
    (
        "deals",
        {
            "name": "More",
            "stage": "Proposal",
            "amount": 5.5,
            "close_date": date(2027, 3, 15),
            "customer_id": "101",
        },
    ),
    ("tasks", {"title": "Send terms", "due_on": date(2026, 6, 3), "is_done": False, "customer_id": "101"}),
    ("tasks", {"title": "With no day or customer"}),
    ("calls", {**TALK, "duration": 12}),
    ("meetings", {**TALK, "duration": 45, "subject": "Demo"}),
    ("notes", TALK),
]


@pytest.fixture
def mirror(crm):
    crm.portal.zone = "Pacific/Auckland"
    crm.add("people", name="Ann Lee", email="ann@example.com")
    crm.add("opportunities", name="Rollout", amount=100, customer_id=crm.add("customers", name="Acme"))
    crm.clock.advance(days=1)
    crm.lag = 7200
    return Mirror(crm)


def test_an_update_changes_only_its_fields_and_is_read_back_before_the_index_has_it(crm, mirror):
    values = {"stage": "Negotiation", "close_date": date(2027, 3, 15), "forecast_category": "Best case"}
    assert mirror.update("deals", "101", **values)
    assert crm.writes == [("update", "opportunities", "101", values)]
    assert mirror.read("deals", "101").values["closedate"] == date(2027, 3, 15)


def test_a_record_that_changed_or_went_since_it_was_seen_is_not_written(crm, mirror):
    seen = mirror.read("deals", "101")
    crm.edit("opportunities", "101", amount=7)
    assert not mirror.update("deals", "101", seen, amount=8)
    crm.delete("opportunities", "101")
    assert not mirror.update("deals", "101", seen, amount=8)
    assert crm.writes == []


def test_an_update_whose_reply_is_lost_is_not_repeated(crm, mirror):
    crm.fail("lost_reply")
    with pytest.raises(Unreachable):
        mirror.update("deals", "101", amount=8)
    assert len(crm.writes) == 1


def test_a_deal_stays_in_its_pipeline(crm):
    crm.add_pipeline("Renewals", {"Due": 0.6, "Closed Won": 1})
    deal, mirror = crm.add("opportunities", pipeline="Renewals", stage="Due"), Mirror(crm)
    with pytest.raises(Rejected, match=r"not a stage of Renewals\. Choose one of: Due, Closed Won"):
        mirror.update("deals", deal, stage="Proposal")
    mirror.update("deals", deal, stage="Closed Won")
    new = mirror.create("deals", name="Next year", stage="Due")
    deals = crm.records("opportunities")
    assert [(deals[each]["pipeline"], deals[each]["stage"]) for each in (deal, new)] == [
        ("Renewals", "Closed Won"),
        ("Renewals", "Due"),
    ]


def test_marking_a_decision_maker_keeps_their_other_roles(crm, mirror):
    contact = crm.add("contacts", name="Bo Li", **{"Buying Role": "Champion"})
    mirror.update("contacts", contact, is_decision_maker=True)
    assert mirror.read("contacts", contact).values["hs_buying_role"] == "Champion; Decision Maker"


@pytest.mark.parametrize(("key", "values"), NEW)
@pytest.mark.parametrize("fault", ["lost_reply", "error"])
def test_a_new_record_is_made_once_though_the_index_lags(crm, mirror, key, values, fault):
    tried_at = crm.clock()
    crm.fail(fault, on="write")
    with pytest.raises(Unreachable):
        mirror.create(key, **values)
    crm.clock.advance(minutes=1)

    made = [mirror.create(key, tried_at, **values) for _ in range(2)]

    [write] = crm.writes
    assert made == [write.id] * 2
    assert {name: write.values[name] for name in values} == values
    row = mirror.read(key, write.id).values
    assert {name: row[mirror.field(key, name).key] for name in values} == values


def test_a_create_that_may_still_be_under_way_is_not_sent_again(crm, mirror):
    with pytest.raises(Unreachable, match="not yet shown"):
        mirror.create("notes", crm.clock(), **TALK)
    assert crm.writes == []


def test_a_new_record_is_recognised_after_someone_has_edited_it(crm, mirror):
    tried_at, made = crm.clock(), mirror.create("companies", name="Borealis")
    crm.clock.advance(minutes=5)
    crm.edit("customers", made, name="Borealis AB")
    assert mirror.create("companies", tried_at, name="Borealis") == made


def test_a_record_that_is_only_alike_is_not_taken_for_the_new_one(crm, mirror):
    values = {"title": "Call", "customer_id": "101"}
    earlier = mirror.create("tasks", **values)
    crm.clock.advance(minutes=1)
    tried_at = crm.clock()
    by_hand, by_another_key = crm.add("tasks", **values), mirror.create("tasks", **values)
    of_a_deal = mirror.create("tasks", **values, opportunity_id="101")
    crm.clock.advance(minutes=1)
    made = mirror.create("tasks", tried_at, [by_another_key], **values)
    assert made not in (earlier, by_hand, by_another_key, of_a_deal)


def test_a_new_record_is_recognised_when_our_clock_is_fast(crm, mirror):
    fast = crm.clock().replace(hour=13)
    mirror.connector = type(mirror.connector)(mirror.connector.wire, crm.token, crm.url, lambda: fast)
    made = mirror.create("companies", name="Borealis")
    assert mirror.create("companies", fast, name="Borealis") == made


def test_in_a_large_account_a_record_with_no_parent_waits_for_the_index(crm, mirror, monkeypatch):
    monkeypatch.setattr("adapters.crms.hubspot.creation.MOST_LISTED", 0)
    crm.lag, tried_at, made = 1800, crm.clock(), mirror.create("companies", name="Borealis")
    crm.clock.advance(minutes=10)
    with pytest.raises(Unreachable):
        mirror.create("companies", tried_at, name="Borealis")
    crm.clock.advance(minutes=20)
    assert mirror.create("companies", tried_at, name="Borealis") == made


def test_deleting_twice_is_deleting_once(crm, mirror):
    note = mirror.create("notes", **TALK)
    for _ in range(2):
        mirror.connector.delete(mirror.schema, mirror.objects["notes"], note)
    assert [each.action for each in crm.writes] == ["create", "delete"]


def test_an_id_of_another_object_is_no_record(crm, mirror):
    crm.add("leads", name="Inbound")
    asked = [("companies", "lead-101"), ("leads", "101"), ("companies", "auto:acme"), ("companies", "../1")]
    assert [mirror.read(*each) for each in asked] == [None] * 4


def test_dependents_are_what_is_filed_under_a_record_and_never_its_parents(crm, mirror):
    note = mirror.create("notes", **TALK)
    asked = {"companies": "101", "deals": "101", "notes": note}
    found = [mirror.connector.dependents(mirror.schema, mirror.objects[key], id) for key, id in asked.items()]
    assert found == [{"101", note}, {note}, set()]


def test_a_rule_refuses_in_its_own_words(crm, mirror):
    crm.rule("opportunities", lambda deal: deal["amount"] > 1000, "Deals over 1,000 need a next step.")
    with pytest.raises(Rejected, match=r"^Deals over 1,000 need a next step\.$"):
        mirror.update("deals", "101", amount=2000)
    assert crm.writes == []


@pytest.mark.parametrize(
    ("key", "values", "words"),
    [
        ("deals", {"Deal Type": "Other"}, "takes one of: New Business, Existing Business"),
        ("deals", {"close_date": "soon"}, "takes a date"),
        ("deals", {"probability": 5}, "does not let Deal probability be changed"),
        ("deals", {"owner_id": "7"}, "7 was not one of the allowed options"),
        ("notes", {"customer_id": "lead-101"}, "not to a lead"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_with_its_field(mirror, key, values, words):
    with pytest.raises(Rejected, match=words) as raised:
        mirror.create(key, **values)
    assert raised.value.fields == tuple(mirror.field(key, name).key for name in values)


def test_a_write_to_a_removed_property_asks_for_the_fields_again(crm):
    crm.add_field("opportunities", "Seats", "number")
    mirror = Mirror(crm)
    crm.remove_field("opportunities", "Seats")
    with pytest.raises(SchemaChanged):
        mirror.create("deals", Seats=4)


def test_a_key_that_may_only_read_is_told_the_scope(crm, mirror):
    crm.missing_scopes.add("crm.objects.deals.write")
    with pytest.raises(Denied, match=r"crm\.objects\.deals\.write\. Add it"):
        mirror.update("deals", "101", amount=8)
