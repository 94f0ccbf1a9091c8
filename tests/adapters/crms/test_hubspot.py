"""Reading a HubSpot account: its fields, its changes, and what each costs."""

import contextlib
import random
from datetime import UTC, date, datetime

import pytest

from adapters.crms.connector import Stage
from adapters.crms.hubspot import HubSpot
from adapters.crms.wire import Allowance, AllowanceSpent, Denied, SchemaChanged, Unreachable, Wire
from tests.standins.hubspot.mirror import Mirror, account

crm = pytest.fixture(account)
KINDS = ("customers", "contacts", "opportunities", "tasks", "conversations")


@pytest.mark.quick
def test_every_object_arrives_with_its_links(crm):
    ann = crm.add("people", name="Ann Lee", email="ann@example.com", team="East")
    old, acme = (crm.add("customers", name=name, industry="Retail", owner_id=ann) for name in ("Old", "Acme"))
    crm.add("leads", name="Inbound", owner_id=ann)
    crm.add("contacts", name="Bo van Dam", customer_id=acme, is_decision_maker=True)
    deal = crm.add("opportunities", name="Rollout", amount=1200.5, customer_id=[acme, old], owner_id=ann)
    crm.add("tasks", title="Send terms", due_on=date(2026, 6, 3), is_done=True, opportunity_id=deal)
    for channel in ("phone", "meeting", "note"):
        crm.add("conversations", channel=channel, summary="a < b & c\nNext", duration=30, customer_id=acme)

    mirror = Mirror(crm).pull()

    mirror.check(*KINDS)
    assert mirror.rows["opportunities"][deal]["customer_id"] == acme
    assert set(mirror.rows["customers"]) == {"101", "102", "lead-101"}
    assert set(mirror.rows["conversations"]) == {"101", "meeting-101", "note-101"}
    assert mirror.rows["people"][ann] == {
        "first_name": "Ann", "last_name": "Lee", "email": "ann@example.com", "team": "East",
        "is_active": True,
    }  # fmt: skip
    assert all("2026-09" in each.path for each in crm.requests)


@pytest.mark.parametrize(
    ("type", "given", "value"),
    [
        ("text", "text", "华辰 <b>"),
        ("number", "number", 0.0),
        ("money", "money", 1e21),
        ("percent", "percent", 7.0),
        ("boolean", "boolean", False),
        ("date", "date", date(2027, 2, 28)),
        ("moment", "moment", datetime(2027, 2, 28, 1, 2, 3, tzinfo=UTC)),
        ("choice", "choice", "Big fish"),
        ("choices", "choice", "Big fish; Rivalo"),
    ],
)
def test_a_custom_property_is_read_and_written_by_its_type(crm, type, given, value):
    crm.add_field("opportunities", "Mine", type, ("Rivalo", "Big fish") if "choice" in type else ())
    first, second = crm.add("opportunities", Mine=value), crm.add("opportunities")
    mirror = Mirror(crm).pull()
    assert mirror.field("deals", "Mine").type == given
    assert [mirror.rows["opportunities"][each]["Mine"] for each in (first, second)] == [value, None]

    mirror.update("deals", second, Mine=value)
    mirror.update("deals", first, Mine=None)

    assert [crm.records("opportunities")[each]["Mine"] for each in (first, second)] == [None, value]


def test_a_property_that_holds_a_person_gives_their_name(crm):
    ann, _, namesake = (crm.add("people", name=name) for name in ("Ann Lee", "Bo Li", "Bo Li"))
    crm.add_field("opportunities", "Engineer", "link")
    deal = crm.add("opportunities", Engineer=ann)
    mirror = Mirror(crm).pull()
    assert mirror.rows["opportunities"][deal]["Engineer"] == "Ann Lee"
    mirror.update("deals", deal, Engineer=f"Bo Li ({namesake})")
    assert crm.records("opportunities")[deal]["Engineer"] == namesake


def test_of_hubspots_own_properties_only_those_that_people_ask_about_are_fields(crm):
    crm.add_field("customers", "Region", "choice", ("EMEA",))
    mirror = Mirror(crm)
    assert [each.label for each in mirror.objects["deals"].fields if not each.means] == [
        "Pipeline",
        "Deal Type",
    ]
    assert mirror.field("companies", "region").label == "Region"
    assert mirror.field("companies", "Country/Region").means is None


def test_stages_of_one_label_are_one_unless_their_outcomes_differ(crm):
    crm.add_pipeline(
        "Renewals", {"Due": 0.6, "Proposal": 0.7, "Legal": 0.9, "Negotiation": 1, "Closed Lost": 0}
    )
    deal = crm.add("opportunities", pipeline="Renewals", stage="Proposal")
    mirror = Mirror(crm).pull()
    assert mirror.schema.stages == (
        Stage("Qualification", "open", 20),
        Stage("Due", "open", 60),
        Stage("Proposal", "open", 50),
        Stage("Negotiation", "open", 80),
        Stage("Legal", "open", 90),
        Stage("Closed Won", "won", 100),
        Stage("Negotiation (Renewals)", "won", 100),
        Stage("Closed Lost", "lost", 0),
    )
    row = mirror.rows["opportunities"][deal]
    assert (row["stage"], row["Pipeline"], row["probability"]) == ("Proposal", "Renewals", 70)


def test_a_deal_has_its_currency_its_history_and_its_days_in_the_accounts_zone(crm):
    crm.portal.zone, crm.portal.rates = "America/Los_Angeles", {"EUR": 1.1}
    deal = crm.add(
        "opportunities", amount=100, currency="EUR", close_date=datetime(2027, 1, 1, 3, tzinfo=UTC)
    )
    opened = crm.clock()
    crm.clock.advance(days=1)
    crm.edit("opportunities", deal, stage="Proposal", amount=200)

    mirror = Mirror(crm).pull()

    row = mirror.rows["opportunities"][deal]
    assert (row["amount"], row["currency"], row["converted_amount"]) == (200, "EUR", 220)
    assert (mirror.schema.currency, mirror.schema.rates) == ("USD", {"EUR": 1.1})
    assert [(each.means, each.value, each.at) for each in mirror.history] == [
        ("stage", "Qualification", opened),
        ("stage", "Proposal", crm.clock()),
        ("amount", 100, opened),
        ("amount", 200, crm.clock()),
        ("close_date", date(2026, 12, 31), opened),
    ]


def test_a_leaver_is_inactive_and_does_not_share_an_address_with_their_return(crm):
    crm.add("people", name="Ann Lee", email="ann@example.com")
    bo = crm.add("people", name="Bo Li", email="bo@example.com")
    mirror = Mirror(crm).pull()
    crm.delete("people", bo)
    assert mirror.pull().rows["people"][bo]["is_active"] is False

    back = crm.add("people", name="Bo Li", email="Bo@example.com")
    people = mirror.pull().rows["people"]
    assert (people[bo]["email"], people[back]["is_active"]) == (None, True)


@pytest.mark.parametrize("keeps_id", [True, False])
def test_a_merge_retires_the_old_ids_to_the_survivor(crm, keeps_id):
    crm.merges_keep_id = keeps_id
    loser, winner = crm.add("customers", name="Acme Inc."), crm.add("customers", name="Acme")
    mirror = Mirror(crm).pull()
    survivor = crm.merge("customers", loser, winner)

    mirror.pull().check("customers")

    assert mirror.gone["customers"] == dict.fromkeys({loser, winner} - {survivor}, survivor)
    assert mirror.read("companies", loser) is None
    mirror.connector.delete(mirror.schema, mirror.objects["companies"], loser)
    assert list(crm.records("customers")) == [survivor]


def test_a_qualified_lead_goes_to_its_company(crm):
    acme = crm.add("customers", name="Acme")
    lead = crm.add("leads", name="Inbound", customer_id=acme)
    mirror = Mirror(crm).pull()
    crm.edit("leads", lead, stage="Qualified")
    assert mirror.pull().gone["customers"] == {lead: acme}
    assert mirror.read("leads", lead) is None


def test_a_pull_with_no_changes_costs_one_request_an_object_even_in_a_new_process(crm):
    crm.fill(1500, 3)
    for each in list(crm.records("opportunities"))[:1000]:
        crm.delete("opportunities", each)
    mirror = Mirror(crm).pull()
    for minutes in (0, 2, 180):
        crm.clock.advance(minutes=minutes)
        mirror.connector = crm.connector()
        assert mirror.pull().connector.wire.requests == len(mirror.objects) == 9


def test_deletions_are_looked_for_less_often_where_many_records_are_archived(crm):
    crm.fill(1500)
    ids = list(crm.records("opportunities"))
    for each in ids[500:]:
        crm.delete("opportunities", each)
    crm.clock.advance(days=1)
    mirror = Mirror(crm).pull()

    crm.delete("opportunities", ids[300])
    crm.add("opportunities", name="It keeps the count as it was")
    assert mirror.pull().gone["opportunities"] == {ids[300]: None}  # by 11 pages, so 2 minutes of rest

    crm.delete("opportunities", ids[301])
    crm.clock.advance(seconds=119)
    assert ids[301] in mirror.pull().rows["opportunities"]
    crm.clock.advance(seconds=1)
    mirror.pull().check("opportunities")


def test_an_empty_list_of_archived_records_is_asked_for_again(crm):
    crm.fill(250)
    mirror = Mirror(crm).pull("deals")
    crm.delete("opportunities", "350")
    wire = mirror.connector.wire
    send = wire.send
    wire.send = lambda *request, **options: [send(*request, **options), crm.fail("empty")][0]
    assert "350" in mirror.pull("deals").rows["opportunities"]
    wire.send = send
    crm.recover()
    mirror.pull("deals").check("opportunities")


def test_a_deleted_meeting_is_found_though_hubspot_lists_none(crm):
    ids = [crm.add("conversations", channel="meeting") for _ in range(250)]
    crm.clock.advance(days=1)
    mirror = Mirror(crm).pull()
    crm.delete("conversations", ids[-1])
    mirror.pull().check("conversations")


def test_over_ten_thousand_changes_with_one_stamp_all_arrive_and_then_cost_nothing(crm):
    mirror = Mirror(crm).pull("companies")
    for number in range(10_050):
        crm.portal.store("companies", crm.portal.draft("companies", {"name": str(number)}, "IMPORT"))
    assert len(mirror.pull("companies").rows["customers"]) == 10_050
    crm.requests.clear()
    mirror.pull("companies")
    assert len(crm.requests) == 1


@pytest.mark.parametrize(("lag", "wait"), [(120, 5), (3000, 125)])
def test_a_bulk_edit_that_the_index_shows_late_and_out_of_order_arrives(crm, lag, wait):
    crm.fill(600)
    mirror = Mirror(crm).pull("deals")
    crm.lag = lag
    for each in crm.records("opportunities"):
        crm.edit("opportunities", each, next_step="Call")
    for seconds in (lag * 0.75, lag * 0.25, wait * 60):
        crm.clock.advance(seconds=seconds)
        mirror.pull("deals")
    mirror.check("opportunities")


@pytest.mark.parametrize("seed", range(10, 22))
def test_whatever_happens_the_copy_comes_to_equal_the_account(crm, seed, monkeypatch):
    for module in ("index", "changes"):  # so that a few records overflow a search
        monkeypatch.setattr(f"adapters.crms.hubspot.{module}.LIMIT", 200 if seed % 4 == 0 else 6)
    chance, crm.lag = random.Random(seed), 90
    for number in range(12):
        crm.add("customers", name=f"Old {number}")
    crm.clock.advance(days=seed % 2)
    mirror = Mirror(crm)
    for step in range(120):
        first, second = chance.sample(list(crm.records("customers")), 2)
        crm.merges_keep_id, can_lose = chance.random() < 0.5, len(crm.records("customers")) > 4
        match chance.choice(
            ["add", "add", "edit", "edit", "delete", "merge", "wait", "pull", "pull", "fault"]
        ):
            case "edit":
                crm.edit("customers", first, name=f"Edited {step}")
            case "delete" if can_lose:
                crm.delete("customers", first)
            case "merge" if can_lose:
                crm.merge("customers", first, second)
            case "wait":
                crm.clock.advance(seconds=chance.choice([1, 50, 400, 4000]))
            case "pull":
                with contextlib.suppress(Unreachable):
                    mirror.pull("companies")
            case "fault":
                crm.fail(chance.choice(["throttle", "error", "empty"]))
            case _:
                crm.add("customers", name=f"New {step}")
    crm.recover()
    for _ in range(2):
        crm.clock.advance(minutes=5)
        mirror.pull("companies")
    mirror.check("customers")


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("is_first", [True, False])
def test_an_empty_reply_removes_nothing_and_hides_nothing_from_the_next_pull(crm, times, is_first):
    crm.fill(250)
    mirror = Mirror(crm) if is_first else Mirror(crm).pull("deals")
    crm.fail("empty", times)
    with contextlib.suppress(Unreachable):
        mirror.pull("deals")
    assert not mirror.gone["opportunities"]
    crm.recover()
    mirror.pull("deals").check("opportunities")


def test_searches_keep_under_five_a_second_and_a_burst_limit_is_waited_out(crm):
    crm.fill(50)
    crm.paced = True
    mirror = Mirror(crm).pull().pull().pull()
    assert 429 not in crm.statuses
    for _ in range(100):
        assert mirror.read("deals", "101")
    assert mirror.connector.wire.allowance == Allowance(625_000, crm.used)


def test_many_properties_do_not_overflow_an_address(crm):
    for number in range(300):
        crm.add_field("opportunities", f"{'A long label ' * 5}{number}", "text")
    crm.add("opportunities", name="Wide")
    Mirror(crm).pull("deals").check("opportunities")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda crm: crm.remove_field("opportunities", "Seats"), "was removed"),
        (lambda crm: crm.retype_field("opportunities", "Seats", "text"), "has another type"),
    ],
)
@pytest.mark.parametrize("is_new_process", [True, False])
def test_a_changed_property_never_empties_a_field_unnoticed(crm, change, words, is_new_process):
    crm.add_field("opportunities", "Seats", "number")
    deal = crm.add("opportunities", Seats=5)
    mirror = Mirror(crm).pull()
    change(crm)
    crm.edit("opportunities", deal, **({"Seats": "many"} if "type" in words else {"amount": 1}))
    if is_new_process:
        mirror.connector = crm.connector()
    with pytest.raises(SchemaChanged, match=f"{words}.*salescoach sync") as raised:
        mirror.pull()
    assert "Seats" not in str(raised.value)  # it may be a hidden field


def test_a_renamed_property_keeps_its_key_and_a_value_of_an_earlier_type_is_empty(crm):
    crm.add_field("opportunities", "Seats", "text")
    deal = crm.add("opportunities", Seats="many", amount=5)
    key = Mirror(crm).field("deals", "Seats").key
    crm.rename_field("opportunities", "Seats", "Licences")
    crm.retype_field("opportunities", "Licences", "number")
    mirror = Mirror(crm).pull()
    assert mirror.field("deals", "Licences").key == key
    assert [mirror.rows["opportunities"][deal][each] for each in ("Licences", "amount")] == [None, 5]


def test_a_new_stage_asks_for_the_fields_again(crm):
    mirror = Mirror(crm).pull()
    crm.add_pipeline("Renewals", {"Due": 0.5})
    crm.add("opportunities", pipeline="Renewals", stage="Due")
    with pytest.raises(SchemaChanged, match="other choices"):
        mirror.pull()


def test_an_object_without_its_scope_is_a_note(crm):
    crm.portal.rates = {"EUR": 1.1}
    crm.missing_scopes = {"crm.objects.leads.read", "crm.objects.companies.read", "settings.currencies.read"}
    crm.add("opportunities", name="Alone")
    mirror = Mirror(crm).pull()
    assert [sum(scope in note for note in mirror.schema.notes) for scope in crm.missing_scopes] == [1, 1, 1]
    assert "customers" not in mirror.rows
    assert "customer_id" not in mirror.rows["opportunities"]["101"]


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda crm: setattr(crm, "token", "another"), Denied, "wrong or revoked.*HUBSPOT_TOKEN"),
        (lambda crm: crm.fail("expired"), Denied, "has expired.*HUBSPOT_TOKEN"),
        (lambda crm: crm.missing_scopes.add("crm.objects.deals.read"), Denied, "deals.read. Add it"),
        (lambda crm: crm.missing_scopes.add("crm.objects.owners.read"), Denied, "owners.read. Add it"),
        (lambda crm: setattr(crm, "daily_limit", 3), AllowanceSpent, "today's API calls.*midnight"),
        (lambda crm: crm.fail("throttle", 9), Unreachable, "too many requests.*Try again"),
        (lambda crm: crm.fail("error", 9), Unreachable, "HTTP 502.*status.hubspot.com"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_step(crm, spoil, error, words):
    connector, token = crm.connector(), crm.token
    spoil(crm)
    with pytest.raises(error, match=words) as raised:
        connector.fields()
    assert token not in str(raised.value)


@pytest.mark.parametrize(
    ("token", "url"),
    [
        ("key", "http://hubspot.example"),
        ("key", "hubspot.example"),
        ("key", "http://["),
        ("a\nb", None),
        ("钥", None),
    ],
)
def test_an_unsafe_address_or_a_mangled_key_is_refused_before_any_request(token, url):
    with pytest.raises(Denied, match="HUBSPOT_API_URL" if url else "HUBSPOT_TOKEN"):
        HubSpot(Wire(pytest.fail), token, url)
