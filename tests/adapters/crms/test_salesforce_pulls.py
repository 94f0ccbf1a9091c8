"""Reading an org: its fields, and what has changed in it."""

import json
import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from adapters.crms.connector import Stage
from adapters.crms.wire import Unreachable
from tests.standins.salesforce import SalesforceStandIn
from tests.standins.salesforce.copy import Clock, Copy
from tests.standins.salesforce.objects import described

KINDS = ("people", "customers", "contacts", "opportunities", "tasks", "conversations")


@pytest.fixture
def crm():
    with SalesforceStandIn(Clock()) as crm:
        yield crm


@pytest.mark.quick
def test_a_first_pull_gives_every_record_by_its_meanings(crm):
    boss = crm.add("people", name="Bo Chen", email="bo@example.com")
    ann = crm.add("people", name="Ann Lee", email="ann@example.com", manager_id=boss)
    acme = crm.add("customers", name="Acme", employees=120, owner_id=ann)
    crm.add("contacts", name="Kim Park", email="kim@acme.example", customer_id=acme)
    deal = crm.add("opportunities", name="Renewal", stage="Closed Won", amount=1200.5, customer_id=acme)
    crm.add("tasks", title="Send terms", due_on=date(2026, 3, 9), opportunity_id=deal, owner_id=ann)
    for channel in ("phone", "email", "video", "visit", "meeting", "note"):
        crm.add("conversations", summary=f"By {channel}", channel=channel, opportunity_id=deal)

    copy = Copy(crm).sync()

    copy.assert_equal(*KINDS)
    assert [len(copy.of(kind)) for kind in KINDS] == [2, 1, 1, 1, 1, 6]
    assert copy.of("opportunities")[deal]["Forecast Category"] == "Closed"
    assert copy.schema.stages[2:4] == (
        Stage("Negotiation", "open", 80, "Commit"),
        Stage("Closed Won", "won", 100, "Closed"),
    )
    assert (copy.schema.currency, copy.schema.notes) == ("USD", ())
    assert all(page.is_whole for page in copy.last_pages.values())


@pytest.mark.parametrize(
    ("field", "entered", "kind", "value"),
    [
        ({"type": "currency"}, 5, "money", 5.0),
        ({"type": "int"}, 5, "number", 5.0),
        ({"type": "percent"}, 33, "percent", 33.0),
        ({"type": "boolean"}, True, "boolean", True),
        ({"type": "date"}, "2026-05-01", "date", date(2026, 5, 1)),
        ({"type": "datetime"}, "2026-05-01T09:00+08:00", "moment", datetime(2026, 5, 1, 1, tzinfo=UTC)),
        ({"type": "picklist", "choices": {"r1": "Rivalo"}}, "Rivalo", "choice", "Rivalo"),
        ({"type": "multipicklist", "choices": {"a": "甲", "b": "b"}}, "甲; b", "choice", "甲; b"),
        ({"type": "textarea", "htmlFormatted": True}, "<p>A &amp; <b>B</b></p><p>C</p>", "text", "A & B C"),
    ],
)
def test_a_custom_field_has_its_label_its_type_and_its_choices_labels(crm, field, entered, kind, value):
    crm.add_field("opportunities", "区域 X", **field)
    full, empty = crm.add("opportunities", **{"区域 X": entered}), crm.add("opportunities")

    copy = Copy(crm).sync()

    given = copy.field("Opportunity", "区域 X")
    assert (given.type, given.means) == (kind, None)
    assert given.choices == tuple(field.get("choices", {}).values())
    found = copy.of("opportunities")[full]["区域 X"]
    assert (found, type(found)) == (value, type(value))
    assert not copy.of("opportunities")[empty]["区域 X"]


def test_secrets_are_marked_formulas_are_read_only_and_plumbing_is_left_out(crm):
    crm.add_field("opportunities", "Card", "encryptedstring")
    crm.add_field("opportunities", "Margin", "double", calculated=True, updateable=False)
    crm.add_field("opportunities", "Flag", "string", calculated=True, htmlFormatted=True)
    crm.add_field("opportunities", "Partner", "Account")
    crm.add_field("opportunities", "Quote", "Quote__c")
    crm.add_field("opportunities", "Site", "location")

    fields = {each.label: each for each in Copy(crm).object("Opportunity").fields}

    assert fields["Card"].sensitive
    assert not fields["Margin"].writable
    assert fields["Partner"].leads_to == "Account"
    assert not fields.keys() & {"Flag", "Quote", "Site", "Expected Revenue", "System Modstamp"}


def test_a_record_type_is_a_choice(crm):
    deals = crm.org.tables["Opportunity"]
    deals.fields["RecordTypeId"] = described("RecordTypeId", "RecordType")
    deals.record_types = [{"recordTypeId": "012ak0000000001AAA", "name": "Renewal"}]
    deal = crm.add("opportunities", RecordTypeId="012ak0000000001AAA")

    assert Copy(crm).sync().of("opportunities")[deal]["Record Type"] == "Renewal"


def test_only_staff_are_people(crm):
    ann = crm.add("people", name="Ann", email="ann@example.com")
    left = crm.add("people", name="Lou", email="lou@example.com", is_active=False)
    for kind in ("Guest", "CspLitePortal", "PowerPartner", "AutomatedProcess", "CsnOnly"):
        crm.add("people", name=kind, email="ann@example.com", UserType=kind)

    people = Copy(crm).sync().of("people")

    assert {each: (row["email"], row["is_active"]) for each, row in people.items()} == {
        ann: ("ann@example.com", True),
        left: ("lou@example.com", False),
    }


@pytest.mark.parametrize(
    ("second", "holders", "is_noted"),
    [
        ({"is_active": False}, ["First"], False),
        ({}, [], True),
        ({"Username": "ann@example.com"}, ["Second"], True),
    ],
)
def test_a_shared_address_stays_with_one_user_at_most(crm, second, holders, is_noted):
    crm.add("people", name="First", email="Ann@example.com")
    copy = Copy(crm).sync()
    crm.clock.advance(hours=1)
    crm.add("people", name="Second", email="ann@example.com", **second)

    assert [row["name"] for row in copy.sync().of("people").values() if row["email"]] == holders
    assert (
        any("ann@example.com is the address of several" in each for each in Copy(crm).schema.notes)
        == is_noted
    )


def test_a_queue_is_no_owner(crm):
    queue = crm.org.save("Group", {"Name": "Inbound", "Type": "Queue"})
    lead = crm.add("customers", sobject="Lead", name="Initech", owner_id=queue)

    row = Copy(crm).sync().of("customers")[lead]

    assert (row["owner_id"], row["Queue"]) == (None, "Inbound")


def test_what_an_integration_or_a_partner_owns_is_nobodys(crm):
    partner, left = crm.add("people", UserType="PowerPartner"), crm.add("people", is_active=False)
    for owner in (crm.org.run_as, partner, left):
        crm.add("opportunities", owner_id=owner)

    assert [each["owner_id"] for each in Copy(crm).sync().of("opportunities").values()] == [None, None, left]


def test_what_is_merged_or_converted_is_gone_with_its_survivor(crm):
    old, kept, dropped = (crm.add("customers", name=name) for name in "ABC")
    deal = crm.add("opportunities", name="Moves along", customer_id=old)
    lead = crm.add("customers", sobject="Lead", name="Initech", Email="pat@initech.example")
    copy = Copy(crm).sync()
    assert copy.of("contacts")[lead]["customer_id"] == lead
    crm.clock.advance(hours=1)
    crm.merge("customers", old, kept)
    crm.delete("customers", dropped)
    account, contact = crm.convert(lead)

    copy.sync()

    assert copy.gone["customers"] == {old: kept, dropped: None, lead: account}
    assert copy.gone["contacts"] == {lead: contact}
    assert copy.of("opportunities")[deal]["customer_id"] == kept


def test_a_call_is_a_task_until_it_is_made_and_a_conversation_after(crm):
    call = crm.add("tasks", title="Ring Kim", TaskSubtype="Call", CallDurationInSeconds=610)
    copy = Copy(crm).sync()
    assert (list(copy.of("tasks")), list(copy.of("conversations"))) == ([call], [])

    crm.edit("tasks", call, is_done=True, Description="She wants a pilot.")

    assert not copy.sync().of("tasks")
    row = copy.of("conversations")[call]
    assert (row["summary"], row["channel"], row["duration"]) == ("Ring Kim: She wants a pilot.", "phone", 10)


def test_days_are_the_orgs_own(crm):
    [settings] = crm.org.tables["Organization"].rows.values()
    settings["TimeZoneSidKey"] = "America/Los_Angeles"
    evening = datetime(2026, 3, 2, 2, tzinfo=UTC)  # of March 1 there
    task = crm.add("tasks", title="Done", done_on=evening)
    at_once = crm.add("conversations", started_at=evening, ActivityDate="2026-03-01")
    later = crm.add("conversations", started_at=evening, ActivityDate="2026-02-28")

    copy = Copy(crm).sync()

    assert copy.of("tasks")[task]["done_on"] == date(2026, 3, 1)
    assert copy.of("conversations")[at_once]["started_at"] == evening
    assert copy.of("conversations")[later]["started_at"] == datetime(2026, 2, 28, 20, tzinfo=UTC)


def test_private_and_internal_activities_stay_out_and_archived_ones_come(crm):
    acme = crm.add("customers", name="Acme")
    archived = crm.add("conversations", channel="visit", customer_id=acme, IsArchived=True)
    crm.add("conversations", channel="meeting", summary="Dentist")
    for channel, flag in (("meeting", "IsPrivate"), ("meeting", "IsChild"), ("note", "IsPrivate")):
        crm.add("conversations", channel=channel, customer_id=acme, **{flag: True})

    assert list(Copy(crm).sync().of("conversations")) == [archived]


def test_history_has_each_change_once_by_the_stages_label(crm):
    crm.org.add_stage("Legal Review", 90, api_name="s5")
    deal = crm.add("opportunities", name="Renewal", amount=100, close_date="2026-04-01")
    start = crm.clock()
    for values in ({"probability": 20}, {"stage": "Legal Review"}, {"amount": None}):
        crm.clock.advance(days=1)
        crm.edit("opportunities", deal, **values)

    history = Copy(crm).sync().history

    assert [((each.at - start).days, each.means, each.value) for each in history] == [
        (0, "stage", "Qualification"),
        (0, "amount", 100),
        (0, "close_date", date(2026, 4, 1)),
        (2, "stage", "Legal Review"),
        (3, "amount", None),
    ]


def test_amounts_come_in_both_currencies_and_custom_money_in_the_companys(crm):
    crm.use_currencies("USD", EUR=0.8)
    crm.add_field("opportunities", "ARR", "money")
    deal = crm.add("opportunities", amount=1000, currency="EUR", ARR=400)

    copy = Copy(crm).sync()

    row = copy.of("opportunities")[deal]
    assert [row[each] for each in ("amount", "currency", "converted_amount", "ARR")] == [
        1000,
        "EUR",
        1250,
        500,
    ]
    assert [copy.field("Opportunity", each).currency for each in ("amount", "ARR")] == [None, "USD"]
    assert (copy.schema.currency, copy.schema.rates) == ("USD", {"USD": 1, "EUR": 1.25})


def test_nine_hundred_long_names_of_fields_do_not_overflow_an_address(crm):
    labels = [f"A rather long name for a field {number}" for number in range(900)]
    for label in labels:
        crm.add_field("opportunities", label, "number")
    for number in range(5):
        crm.add("opportunities", name="Wide", **{label: number + at for at, label in enumerate(labels)})
    crm.api.page_size = 2

    Copy(crm).sync().assert_equal("opportunities")


def test_with_no_changes_a_new_process_asks_once_an_object_whatever_the_size(crm):
    crm.fill(2500, 3)
    copy = Copy(crm).sync()
    assert len(copy.of("opportunities")) == 2500
    stored = [replace(each, own=json.loads(json.dumps(each.own))) for each in copy.schema.objects]
    copy.schema, copy.connector = replace(copy.schema, objects=tuple(stored)), crm.connector()
    crm.clock.advance(minutes=2)

    copy.sync()

    assert copy.connector.wire.requests == len(stored) + 1  # and one to sign in
    assert copy.pulled == 0


def test_the_pull_after_a_whole_one_has_no_news_of_rows_that_belong_elsewhere(crm):
    crm.add("tasks", title="Send")
    crm.add("conversations", summary="Called")
    copy = Copy(crm).sync()
    gone = {kind: dict(ids) for kind, ids in copy.gone.items()}

    assert copy.sync().gone == gone


def test_a_reply_that_is_wrongly_empty_loses_no_change(crm):
    crm.add("people", name="Ann")
    deal = crm.add("opportunities", name="Renewal")
    copy = Copy(crm).sync()
    crm.edit("opportunities", deal, amount=5)
    crm.clock.advance(hours=1)
    crm.fail("empty", times=len(copy.schema.objects))

    assert copy.sync().of("people")
    copy.sync().assert_equal("opportunities")


def test_a_cursor_older_than_the_recycle_bin_starts_again(crm):
    kept, dropped = crm.add("customers", name="A"), crm.add("customers", name="B")
    copy = Copy(crm).sync()
    crm.delete("customers", dropped)
    crm.clock.advance(days=16)

    assert list(copy.sync().of("customers")) == [kept]
    assert copy.last_pages["Account"].is_whole
    assert not copy.sync().last_pages["Account"].is_whole


def test_a_query_that_salesforce_has_forgotten_gives_no_cursor(crm):
    crm.fill(5, 0)
    crm.api.page_size = 2
    copy = Copy(crm)
    pages = copy.connector.pull(copy.schema, copy.object("Opportunity"), None)
    assert next(pages).cursor is None
    crm.api.locators.clear()

    with pytest.raises(Unreachable, match="next sync starts it again"):
        next(pages)


@pytest.mark.parametrize("seed", range(3))
def test_late_rows_equal_stamps_faults_and_a_wrong_clock_lose_nothing(crm, seed):
    dice = random.Random(seed)
    crm.api.page_size = 3
    wrong = timedelta(hours=dice.choice((-3, 3)))
    copy = Copy(crm, crm.connector(clock=lambda: crm.clock() + wrong))
    for step in range(120):
        crm.lag = dice.choice((0, 0, 30, 590))
        kind = dice.choice(("customers", "opportunities"))
        ids, chance = list(crm.records(kind)), dice.random()
        if len(ids) < 2 or chance < 0.3:
            crm.add(kind, name=f"New {step}")
        elif chance < 0.85:
            crm.edit(kind, dice.choice(ids), name=f"Edit {step}")
        else:
            crm.merge(kind, *dice.sample(ids, 2)) if kind == "customers" else crm.delete(
                kind, dice.choice(ids)
            )
        crm.clock.advance(seconds=dice.choice((0, 0, 1, 200)))
        if dice.random() < 0.2:
            crm.fail(dice.choice(("throttle", "error", "expired", "lost_reply")), on="read")
            copy.sync("Account", "Opportunity")
    crm.clock.advance(minutes=10)

    copy.sync().assert_equal("customers", "opportunities")
