"""What a sync brings, on each CRM's stand-in."""

import contextlib
import random
from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from adapters.crms.wire import CrmError
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.scope import Scope
from agent.crm import schema
from agent.risk.movement import pipeline_movement
from bot.refreshing.sync import pulls, rounds
from bot.refreshing.sync.connection import connection_of
from bot.refreshing.sync.intake import take_in
from bot.state.tables import audit
from tests.syncing import START

AMOUNTS = {"Acme rollout": 1000, "Birch rollout": 2000, "Cedar rollout": 4000}
CHANGES = "SELECT changed_on, field, old_value, new_value FROM opportunity_changes ORDER BY changed_on, id"
with_history = pytest.mark.parametrize("crm_name", ["salesforce", "hubspot"])


def sizes(site):
    counts = {name: site.stored(f"SELECT count(*) FROM {name}") for name in schema.metadata.tables}
    return counts | {"audit": site.home.records.read(select(func.count()).select_from(audit))}


@pytest.mark.quick
def test_additions_changes_and_deletions_arrive_and_each_sees_their_own(site):
    site.connect()
    assert site.amounts() == AMOUNTS
    assert site.amounts("ann@example.com") == {"Acme rollout": 1000}

    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, owner_id=site.bob, amount=1500)
    site.crm.edit("opportunities", site.birch_deal, stage="Closed Won")
    site.crm.delete("opportunities", site.cedar_deal)
    site.crm.add("opportunities", name="Acme pilot", stage="Proposal", amount=7, owner_id=site.ann)
    [deals] = [each for each in site.sync().objects if each.kind == "opportunities"]

    assert (deals.added, deals.updated, deals.removed) == (1, 2, 1)
    assert site.amounts("ann@example.com") == {"Acme pilot": 7}
    assert site.amounts("bob@example.com") == {"Acme rollout": 1500, "Birch rollout": 2000}
    assert site.rows("SELECT name FROM opportunities WHERE status = 'won'") == [("Birch rollout",)]
    assert site.refreshed_at == site.now


def test_contacts_tasks_and_conversations_are_linked(site):
    about = {"owner_id": site.ann, "opportunity_id": site.acme_deal}
    site.crm.add("contacts", name="Cy Dorn", email="cy@acme.example", customer_id=site.acme)
    site.crm.add("tasks", title="Send terms", due_on=date(2026, 3, 20), **about)
    site.crm.add("conversations", subject="Demo", started_at=START - timedelta(1), **about)
    site.connect()
    assert site.rows("SELECT name, customer_id FROM contacts", "Ann Archer") == [("Cy Dorn", site.acme)]
    assert site.rows("SELECT title, opportunity_id, done_on FROM tasks") == [
        ("Send terms", site.acme_deal, None)
    ]
    assert site.rows("SELECT customer_id, date(started_at) FROM conversations") == [(site.acme, "2026-03-15")]


def test_a_sync_with_no_changes_costs_a_request_an_object_and_grows_nothing(site, monkeypatch):
    objects = len(site.connect().objects)
    assert site.sync(minutes=0).requests <= objects + 3
    site.sync(minutes=20)
    site.sync()
    before = sizes(site)
    monkeypatch.setattr(rounds, "load", None)  # nor does it go near the importer
    for _ in range(3):
        assert site.sync().requests <= objects + 3
        assert site.refreshed_at == site.now
    assert sizes(site) == before


def test_reading_everything_again_and_again_changes_nothing(site):
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, stage="Proposal", amount=5)
    site.sync()
    before, changes = sizes(site), site.stored("SELECT * FROM opportunity_changes")
    for _ in range(2):
        assert not any(it.added or it.updated or it.removed for it in site.sync(whole=True).objects)
    assert (sizes(site), site.stored("SELECT * FROM opportunity_changes")) == (before, changes)
    assert len(changes) == 2


@with_history
def test_the_crms_history_comes_on_its_true_days_and_once(site):
    site.wait(days=3)
    site.crm.edit("opportunities", site.acme_deal, stage="Proposal", close_date=date(2026, 5, 29))
    site.wait(days=30)
    site.connect()
    for change in (
        {"amount": 1200},
        {"stage": "Negotiation"},
        {"stage": "Closed Won", "close_date": date(2026, 4, 21)},
    ):
        site.wait(days=1)  # while nothing syncs
        site.crm.edit("opportunities", site.acme_deal, **change)
    site.sync(minutes=3000)
    site.sync(whole=True)
    assert sorted(site.stored(CHANGES)) == [
        ("2026-03-19", "expected_close_on", "2026-04-30", "2026-05-29"),
        ("2026-03-19", "stage", "Qualification", "Proposal"),
        ("2026-04-19", "amount", "1000", "1200"),
        ("2026-04-20", "stage", "Proposal", "Negotiation"),
        ("2026-04-21", "stage", "Negotiation", "Closed Won"),
    ]
    moved = pipeline_movement(site.home.crm, Scope.whole("default"), date(2026, 3, 17), date(2026, 3, 22))
    assert (moved.history_reaches, moved.lacks_export) == (True, False)


@with_history
def test_what_pointed_at_a_merged_customer_follows_it(site):
    site.crm.add("contacts", name="Cy Dorn", customer_id=site.birch)
    site.connect()
    site.imports("orders.csv", f"Order ID,Customer ID,Amount,Order date\no1,{site.birch},5,2026-03-01\n")
    site.wait(minutes=1)
    site.crm.merge("customers", site.birch, site.acme)
    site.sync()
    assert site.rows("SELECT name FROM customers ORDER BY name") == [("Acme",), ("Cedar",)]
    for table in "contacts", "orders", f"opportunities WHERE id = '{site.birch_deal}'":
        assert site.rows(f"SELECT customer_id FROM {table}") == [(site.acme,)]


@pytest.mark.parametrize("fault", ["error", "throttle", "denied", "spent", "expired"])
def test_the_last_good_copy_stays_through_a_failure(site, fault):
    site.connect()
    connected_at = site.now
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, amount=1)
    site.crm.fail(fault, times=50)
    with pytest.raises(CrmError) as failure:
        site.sync()
    assert (site.amounts(), site.refreshed_at) == (AMOUNTS, connected_at)
    assert (site.health.failures, site.health.failure.reason) == (1, str(failure.value))


def test_an_empty_reply_never_empties_the_copy(site):
    site.connect()
    site.crm.fail("empty", times=200)
    with contextlib.suppress(CrmError, InputRefused):
        site.sync(whole=True)
    assert site.amounts() == AMOUNTS
    assert all(person.active for person in site.home.directory())
    assert site.health.failure


def test_a_much_shrunken_reply_is_kept_from_the_copy_until_an_admin_confirms_it(site, monkeypatch):
    site.connect()
    connected_at, take = site.now, pulls.Pull.take
    unseen = (site.acme_deal, site.birch_deal)
    monkeypatch.setattr(
        pulls.Pull,
        "take",
        lambda pull, rows, gone: take(pull, [it for it in rows if it["id"] not in unseen], gone),
    )
    for report in site.sync(whole=True), site.sync():
        assert "2 of the 3" in report.loss and "sync --force" in report.loss
    assert (site.amounts(), site.refreshed_at) == (AMOUNTS, connected_at)
    assert not site.sync(force=True).held
    assert (site.amounts(), site.health.failure) == ({"Cedar rollout": 4000}, None)

    monkeypatch.setattr(pulls.Pull, "take", take)
    site.sync(minutes=24 * 60)  # the daily whole read finds what no cursor would
    assert site.amounts() == AMOUNTS


def test_records_from_elsewhere_outlast_a_whole_read(site):
    site.connect()
    site.imports("calls.csv", "Call ID,Owner,Start time,Summary\nc1,Ann Archer,2026-03-02 10:00,Intro\n")
    assert not site.sync(whole=True).held
    assert site.rows("SELECT summary FROM conversations", "Ann Archer") == [("Intro",)]


def test_a_field_is_followed_when_it_is_added_renamed_retyped_and_removed(site):
    site.connect()

    def after(change, *details):
        site.wait(minutes=1)
        change("opportunities", *details)
        return " ".join(site.sync(whole=True).notes)

    assert 'new field, "Seats"' in after(site.crm.add_field, "Seats", "number")
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, Seats=12)
    site.sync()
    assert '"Seats" is now called "Licences"' in after(site.crm.rename_field, "Seats", "Licences")
    assert site.rows("SELECT sum(licences) FROM opportunities") == [(12,)]
    assert "was number, and is now text" in after(site.crm.retype_field, "Licences", "text")
    assert site.rows("SELECT max(licences) FROM opportunities") in ([("12",)], [("12.0",)])
    assert 'no longer has the field "Licences"' in after(site.crm.remove_field, "Licences")
    assert "licences" not in [each.name for each in site.home.crm.fields("opportunities")]


def test_a_field_that_goes_between_two_syncs_stops_neither(site):
    site.crm.add_field("opportunities", "Seats", "number")
    site.connect()
    site.wait(minutes=1)
    site.crm.remove_field("opportunities", "Seats")
    site.crm.edit("opportunities", site.acme_deal, amount=9)
    assert "Seats" in " ".join(site.sync().notes)
    assert site.amounts()["Acme rollout"] == 9


def test_an_odd_record_is_reported_and_stops_no_other(site):
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, amount=1e17, name="Acme\0 rollout")
    site.crm.edit("opportunities", site.birch_deal, amount=3)
    [warning] = [each for each in site.sync().warnings if site.acme_deal in each][:1]
    assert site.amounts() == AMOUNTS | {"Acme rollout": None, "Birch rollout": 3}
    assert warning in site.health.warnings


def write_amount(site, amount):
    """As an approved change does."""
    connection, connector = connection_of(site.home), site.crm.connector()
    [(of, mapped)] = connection.objects("opportunities")
    key = next(key for key, field in mapped.means.items() if field == "amount")
    about = connection.schema, of, site.acme_deal
    assert connector.update(*about, {key: amount}, connector.read(*about))
    row = connector.read(*about).values | {"id": site.acme_deal}
    assert take_in(site.home, connection, {of.key: {site.acme_deal: row}}, 1)


def test_a_pull_that_began_before_a_write_does_not_put_the_old_value_back(site, monkeypatch):
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, name="Acme renewal")
    writing = rounds.writing
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "writing", lambda home: write_amount(site, 77.0) or writing(home))
        site.sync()
    assert site.amounts()["Acme renewal"] == 77
    site.sync()
    assert site.amounts()["Acme renewal"] == 77
    assert [change[1:] for change in site.stored(CHANGES)] == [("amount", "1000", "77")]


def test_a_late_index_does_not_put_the_old_value_back(site):
    connected = site.connect().synced_at
    site.crm.lag = 300
    site.wait(minutes=1)
    write_amount(site, 77.0)
    assert site.refreshed_at == connected
    for whole in True, False, False, False:
        site.sync(whole=whole)
        assert site.amounts()["Acme rollout"] == 77


def test_a_sync_is_dropped_if_another_machine_has_synced_meanwhile(site, monkeypatch):
    site.connect()
    slow = rounds.Round(site.home, site.crm.connector(), rounds.Plan())
    site.sync()
    with pytest.raises(CrmUnavailable, match="Another machine"):
        slow.run()


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_and_faults_the_copy_equals_the_crm(site, seed):
    chance, crm = random.Random(seed), site.crm
    stages = ("Qualification", "Proposal", "Negotiation", "Closed Won", "Closed Lost")
    for number in range(12):
        crm.add("opportunities", name=f"Deal {number}", stage="Proposal", amount=1, owner_id=site.ann)
    site.connect()
    crm.lag = 90
    for step in range(30):
        site.wait(seconds=chance.choice((0, 0, 1, 70)))
        deal = chance.choice(list(crm.records("opportunities")))
        values = {
            "stage": chance.choice(stages),
            "amount": step + 1,
            "owner_id": chance.choice((site.ann, site.bob)),
        }
        match chance.randrange(8):
            case 0:
                crm.add("opportunities", name=f"New {step}", **values)
            case 1:
                crm.delete("opportunities", deal)
            case 2 | 3:
                crm.fail(chance.choice(("throttle", "error")), times=chance.choice((1, 5)))
                with contextlib.suppress(CrmError):
                    site.sync(minutes=0)
            case _:
                crm.edit("opportunities", deal, **values)
    for _ in range(3):
        with contextlib.suppress(CrmError):
            site.sync()
    truth = {
        (key, it["stage"], it["amount"], it["owner_id"]) for key, it in crm.records("opportunities").items()
    }
    assert set(site.rows("SELECT id, stage, amount, owner_id FROM opportunities")) == truth
    moves = "SELECT opportunity_id, new_value FROM opportunity_changes WHERE field = 'stage'"
    last = dict(site.stored(f"{moves} ORDER BY changed_on, id"))
    assert all(last.get(key, stage) == stage for key, stage, *_ in truth)
