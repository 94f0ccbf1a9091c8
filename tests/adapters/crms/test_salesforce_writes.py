"""Writing to an org: on a condition, once, and with its refusals in its own words."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from adapters.crms.wire import Rejected, SchemaChanged, Unreachable
from tests.standins.salesforce import SalesforceStandIn
from tests.standins.salesforce.copy import Clock, Copy

DEAL = {"name": "Pilot", "stage": "Proposal", "amount": 900.0, "close_date": date(2026, 6, 1)}


@pytest.fixture
def crm():
    with SalesforceStandIn(Clock()) as crm:
        yield crm


@pytest.mark.quick
def test_an_update_writes_labels_as_salesforces_values_and_nothing_else(crm):
    crm.org.add_stage("Legal Review", 90, api_name="s5")
    crm.add_field("opportunities", "Rivals", "multipicklist", {"r1": "Rivalo", "r2": "Other"})
    deal = crm.add("opportunities", name="Renewal", next_step="Call")
    new = {
        "stage": "Legal Review",
        "Rivals": "Rivalo; Other",
        "close_date": date(2026, 5, 1),
        "next_step": None,
    }

    assert Copy(crm).update("Opportunity", deal, **new)

    assert crm.writes == [("update", "opportunities", deal, new)]
    assert (crm.org.row(deal)["StageName"], crm.org.row(deal)["Rivals__c"]) == ("s5", "r1;r2")


def test_an_update_is_not_made_over_a_later_edit_or_a_deletion(crm):
    edited, deleted = crm.add("opportunities", name="A"), crm.add("opportunities", name="B")
    crm.clock.advance(seconds=5)
    copy = Copy(crm)
    seen = {each: copy.read("Opportunity", each) for each in (edited, deleted)}
    crm.edit("opportunities", edited, amount=1)
    crm.delete("opportunities", deleted)

    assert [copy.update("Opportunity", each, seen[each], amount=2.0) for each in seen] == [False, False]
    assert crm.writes == []


def test_a_second_edit_within_the_same_second_is_noticed_too(crm):
    deal, copy = crm.add("opportunities", name="A"), Copy(crm)
    seen = copy.read("Opportunity", deal)
    crm.edit("opportunities", deal, amount=1)

    assert not copy.update("Opportunity", deal, seen, amount=2.0)


def test_an_update_whose_reply_is_lost_is_not_repeated(crm):
    deal, copy = crm.add("opportunities", name="A"), Copy(crm)
    crm.fail("lost_reply")

    with pytest.raises(Unreachable):
        copy.update("Opportunity", deal, amount=2.0)
    assert len(crm.writes) == 1


def test_a_read_is_ahead_of_queries_and_gives_the_row_that_a_pull_will(crm):
    deal = crm.add("opportunities", **DEAL)
    crm.lag = 60
    crm.edit("opportunities", deal, amount=7)
    copy = Copy(crm).sync()
    now = copy.values("Opportunity", deal)
    assert (copy.of("opportunities")[deal]["amount"], now["amount"]) == (900, 7)
    crm.clock.advance(minutes=1)

    assert copy.sync().of("opportunities")[deal] == now


def test_an_object_does_not_read_what_is_anothers_or_no_id(crm):
    lead, call = crm.add("customers", sobject="Lead", name="Initech"), crm.add("conversations")
    copy = Copy(crm)

    asked = [("Account", lead), ("Task", call), ("Account", "describe"), ("Account", "auto:acme/../x")]
    assert [copy.read(*each) for each in asked] == [None] * 4


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("Account", {"name": "华辰", "employees": 40.0}),
        ("Lead", {"name": "Initech"}),
        ("Contact", {"name": "Mary Ann O'Neil", "email": "m@acme.example", "customer_id": "customer"}),
        ("Contact", {"name": "王芳", "customer_id": "customer"}),
        ("Opportunity", DEAL | {"customer_id": "customer", "owner_id": "rep"}),
        ("Task", {"title": "Send", "due_on": date(2026, 3, 9), "customer_id": "lead", "done_on": None}),
        ("Task", {"title": "Send", "opportunity_id": "deal", "customer_id": "customer", "owner_id": "rep"}),
        ("Task.logged", {"summary": "Price. " * 60 + "End", "channel": "phone", "duration": 15.0}),
        (
            "Event",
            {"summary": "长" * 300, "channel": "video", "started_at": Clock()(), "customer_id": "lead"},
        ),
        ("Event", {"summary": "A\nB", "channel": "visit", "started_at": Clock()(), "opportunity_id": "deal"}),
        ("Note", {"summary": "x" * 100, "channel": "note", "opportunity_id": "deal"}),
    ],
)
def test_a_new_record_reads_back_as_given_and_is_found_again_after_a_lost_reply(crm, key, values):
    ids = {"customer": crm.add("customers", name="Acme"), "rep": crm.add("people", name="Ann")}
    ids["lead"] = crm.add("customers", sobject="Lead", name="Hooli")
    ids["deal"] = crm.add("opportunities", name="Renewal", customer_id=ids["customer"])
    values = {name: ids.get(value, value) for name, value in values.items()}
    crm.fail("lost_reply")
    with pytest.raises(Unreachable):
        Copy(crm).create(key, **values)

    restarted = Copy(crm)
    made = restarted.create(key, tried_at=crm.clock(), **values)

    assert [(each.action, each.id) for each in crm.writes] == [("create", made)]
    assert values.items() <= restarted.values(key, made).items()


@pytest.mark.parametrize("fault", ["lost_reply", "error"])
def test_a_create_is_sent_again_only_when_the_first_can_no_longer_show(crm, fault):
    crm.lag, tried_at = 500, crm.clock()
    crm.fail(fault, on="write")
    with pytest.raises(Unreachable):
        Copy(crm).create("Opportunity", **DEAL)
    crm.clock.advance(seconds=499)
    with pytest.raises(Unreachable, match="does not show the new record yet"):
        Copy(crm).create("Opportunity", tried_at=tried_at, **DEAL)
    crm.clock.advance(seconds=101)

    made = Copy(crm).create("Opportunity", tried_at=tried_at, **DEAL)

    assert list(crm.records("opportunities")) == [made]


@pytest.mark.parametrize("since", ["edited", "renamed", "renamed by a rule", "deleted"])
def test_the_first_try_is_found_whatever_has_happened_to_it(crm, since):
    if since == "renamed by a rule":
        crm.org.triggers.append(lambda name, row: row.update(Name="Acme - 2026"))
    tried_at = crm.clock()
    made = Copy(crm).create("Opportunity", **DEAL)
    crm.clock.advance(hours=1)
    changes = {"edited": {"amount": 1, "stage": "Negotiation"}, "renamed": {"name": "Big pilot"}}
    crm.delete("opportunities", made) if since == "deleted" else crm.edit(
        "opportunities", made, **changes.get(since, {})
    )

    assert Copy(crm).create("Opportunity", tried_at=tried_at, **DEAL) == made


def test_a_lookalike_that_is_older_or_anothers_is_not_taken_for_the_first_try(crm):
    older = Copy(crm).create("Task", title="Call")
    crm.clock.advance(seconds=5)
    tried_at = crm.clock()
    others = {older, crm.add("tasks", title="Call"), Copy(crm).create("Task", title="Write")}
    others.add(Copy(crm).create("Task", title="Call", due_on=date(2026, 4, 1)))
    taken = Copy(crm).create("Task", title="Call")
    crm.clock.advance(hours=1)

    assert Copy(crm).create("Task", tried_at=tried_at, taken=[taken], title="Call") not in {*others, taken}


@pytest.mark.parametrize("seed", range(3))
def test_each_key_makes_one_record_through_faults_restarts_and_a_wrong_clock(crm, seed):
    dice, made = random.Random(seed), {}
    wrong = timedelta(minutes=dice.choice((-30, 30)))

    def clock():
        return crm.clock() + wrong

    copy = Copy(crm, crm.connector(clock=clock))
    for key in map(str, range(12)):
        tried_at, title = None, dice.choice("AB")
        while key not in made:
            crm.lag, began = dice.choice((0, 300)), clock()
            crm.fail(dice.choice(("lost_reply", "error", "throttle", "expired")), dice.randrange(2), "write")
            try:
                made[key] = copy.create("Task", key, tried_at, list(made.values()), title=title)
            except Unreachable:
                crm.clock.advance(seconds=600 if tried_at else dice.choice((1, 600)))
                tried_at, copy.connector = tried_at or began, crm.connector(clock=clock)

    assert sorted(made.values()) == sorted(crm.records("tasks"))


def test_one_connector_remembers_its_keys(crm):
    copy = Copy(crm)
    crm.fail("lost_reply")
    with pytest.raises(Unreachable):
        copy.create("Account", name="Acme")

    assert {copy.create("Account", name="Acme") for _ in range(2)} == set(crm.records("customers"))
    assert len(crm.writes) == 1


def test_a_task_is_completed_and_reopened_by_the_orgs_own_statuses(crm):
    task, copy = crm.add("tasks", title="Send"), Copy(crm)

    for day in (crm.clock().date(), None):
        assert copy.update("Task", task, done_on=day)
        assert crm.records("tasks")[task]["done_on"] == day


def test_money_is_written_in_the_records_currency(crm):
    crm.use_currencies("USD", EUR=0.8)
    crm.add_field("opportunities", "ARR", "money")
    crm.org.currency = "EUR"  # the run-as user's own
    deal, copy = crm.add("opportunities", name="A"), Copy(crm)

    copy.update("Opportunity", deal, ARR=500.0)
    made = copy.create("Opportunity", **DEAL, ARR=500.0)

    deals = crm.records("opportunities")
    assert [(deals[each]["currency"], deals[each]["ARR"]) for each in (deal, made)] == [
        ("EUR", 400),
        ("USD", 500),
    ]


def test_a_change_does_not_set_off_an_assignment_rule(crm):
    ann, crm.api.assignee = crm.add("people", name="Ann"), crm.add("people", name="Bo")
    lead = crm.add("customers", sobject="Lead", name="Initech", owner_id=ann)

    Copy(crm).update("Lead", lead, industry="Energy")

    assert crm.records("customers")[lead]["owner_id"] == ann


@pytest.mark.parametrize(
    ("values", "words", "fields"),
    [
        ({"amount": 1e6}, "^Deals this big need a VP.$", ()),
        ({"stage": None}, r"^Required fields are missing: \[StageName\]$", ("StageName",)),
        ({"Tier": "Tin"}, "^Tier: bad value for restricted picklist field: Tin$", ("Tier__c",)),
        ({"close_date": None}, "needs a close date", ("CloseDate",)),
        ({"customer_id": "00Qak0000000001EAA"}, "still a lead. Convert it", ("AccountId",)),
        ({"is_won": True}, "Is Won is read-only", ("IsWon",)),
    ],
)
def test_a_refusal_says_why_and_blames_the_field(crm, values, words, fields):
    crm.rule("opportunities", lambda deal: deal["amount"] > 5000, "Deals this big need a VP.")
    crm.add_field("opportunities", "Tier", "choice", ["Gold"])

    with pytest.raises(Rejected, match=words) as refusal:
        Copy(crm).create("Opportunity", **DEAL | values)

    assert (refusal.value.fields, crm.writes) == (fields, [])


def test_a_write_to_a_field_that_has_changed_asks_for_the_fields_again(crm):
    crm.add_field("opportunities", "Renewal", "moment")
    deal, copy = crm.add("opportunities", name="A"), Copy(crm)
    crm.retype_field("opportunities", "Renewal", "number")

    with pytest.raises(SchemaChanged, match="retyped"):
        copy.update("Opportunity", deal, Renewal=datetime(2027, 1, 1, tzinfo=UTC))


def test_a_link_to_a_deleted_record_is_a_refusal_and_no_conflict(crm):
    acme, deal, copy = crm.add("customers", name="Acme"), crm.add("opportunities", name="A"), Copy(crm)
    crm.delete("customers", acme)

    with pytest.raises(Rejected, match="has been deleted"):
        copy.update("Opportunity", deal, customer_id=acme)
    with pytest.raises(Rejected, match="has been deleted"):
        copy.create("Opportunity", **DEAL, customer_id=acme)


def test_a_like_deal_whose_own_reply_was_lost_is_left_for_its_own_key(crm):
    made = Copy(crm).create("Opportunity", **DEAL | {"name": "Second pilot"})

    with pytest.raises(Unreachable, match="does not show"):
        Copy(crm).create("Opportunity", tried_at=crm.clock(), **DEAL)
    assert Copy(crm).create("Opportunity", tried_at=crm.clock(), **DEAL | {"name": "Second pilot"}) == made


def test_deleting_twice_is_no_error(crm):
    copy = Copy(crm)
    made = copy.create("Account", name="Acme")

    for _ in range(2):
        copy.connector.delete(copy.schema, copy.object("Account"), made)

    assert [each.action for each in crm.writes] == ["create", "delete"]
    assert copy.read("Account", made) is None


def test_dependents_are_the_live_records_filed_under_one(crm):
    acme = crm.add("customers", name="Acme")
    deal, kim = crm.add("opportunities", customer_id=acme), crm.add("contacts", name="Kim", customer_id=acme)
    note = crm.add("conversations", channel="note", opportunity_id=deal)
    crm.delete("tasks", crm.add("tasks", opportunity_id=deal))
    copy = Copy(crm)

    asked = [("Account", acme), ("Opportunity", deal), ("Note", note)]
    found = [copy.connector.dependents(copy.schema, copy.object(key), each) for key, each in asked]
    assert found == [{deal, kim}, {note}, set()]
