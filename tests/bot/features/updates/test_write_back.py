"""From an approval to each connected CRM, and back into the copy."""

from datetime import date

import pytest
from typer.testing import CliRunner

from agent.core.errors import InputRefused
from bot.features.updates import cli
from bot.features.updates.feature import marks, open_updates
from tests.syncing import CRMS
from tests.writing_back import ANN, BOB, MIA, Desk

HISTORY = "SELECT field, old_value, new_value FROM opportunity_changes WHERE old_value IS NOT NULL"
LEAD = {"op": "add_lead", "name": "Dune", "intent": "high", "text": "Asked for a quote"}
FILED = (
    {"op": "add_contact", "name": "Eve Eastman", "customer_id": "new", "email": "eve@dune.example"},
    {"op": "add_deal", "name": "Dune pilot", "customer_id": "new", "stage": "Proposal", "amount": 900}
    | {"close_on": "2026-05-01"},
    {"op": "log_call", "deal_id": "new", "text": "They want a pilot", "channel": "phone"},
    {"op": "add_note", "deal_id": "new", "text": "Budget is agreed"},
    {"op": "add_task", "deal_id": "new", "text": "Send terms", "due_on": "2026-03-20"},
)
KINDS = ("customers", "contacts", "opportunities", "conversations", "tasks")
on_one = pytest.mark.parametrize("site", ["salesforce"], indirect=True)


@pytest.fixture(params=CRMS)
def site(request, tmp_path):
    with Desk(request.param, tmp_path) as made:
        yield made.seed()


@pytest.fixture
def desk(site):
    return site.open()


def ids(desk):
    """In the CRM, and in the copy."""
    live = (desk.stored(f"SELECT id FROM {kind} WHERE retired_on IS NULL") for kind in KINDS)
    return [set(desk.crm.records(kind)) for kind in KINDS], [{row[0] for row in rows} for rows in live]


@pytest.mark.quick
def test_a_change_reaches_the_crm_and_the_copy_once_and_can_be_undone(desk):
    proposal = desk.propose(ANN, desk.change(stage="Negotiation", amount=1500, close_on="2026-05-15"))
    assert desk.crm.writes == []
    desk.approve(proposal)
    desk.approve(proposal)
    assert desk.told(proposal) == "Saved in the company's CRM."
    deal = desk.deal()
    assert (deal["stage"], deal["amount"], deal["close_date"]) == ("Negotiation", 1500, date(2026, 5, 15))
    assert (len(desk.crm.writes), desk.amounts(ANN), marks(desk.home)) == (1, {"Acme rollout": 1500}, [])
    desk.sync()
    assert desk.rows(HISTORY).count(("stage", "Qualification", "Negotiation")) == 1

    assert desk.undo(proposal).receipt == "accepted"
    deal = desk.deal()
    assert (deal["stage"], deal["amount"], deal["close_date"]) == ("Qualification", 1000, date(2026, 4, 30))
    assert (len(desk.crm.writes), desk.amounts(ANN)) == (2, {"Acme rollout": 1000})


def test_closing_a_deal_dates_it_and_undoing_that_brings_its_forecast_back(desk):
    dated = "SELECT status, expected_close_on, closed_on FROM opportunities"
    proposal = desk.apply(ANN, desk.change(status="won"))
    assert (desk.deal()["stage"], desk.deal()["close_date"]) == ("Closed Won", desk.now.date())
    assert desk.rows(dated, ANN) == [("won", "2026-04-30", "2026-03-16")]
    desk.undo(proposal)
    assert desk.rows(dated, ANN) == [("open", "2026-04-30", None)]


def test_a_value_that_changed_meanwhile_is_a_conflict_with_both_values(desk):
    proposal = desk.propose(ANN, desk.change(amount=1500, next_step="Call"))
    desk.crm.edit("opportunities", desk.acme_deal, amount=1200)
    assert desk.approve(proposal).can_be_edited
    assert "Amount is $1,200 in the CRM now, and you wanted $1,500." in desk.told(proposal).replace("¥", "$")
    assert "1,200，你要的是" in desk.told(proposal, "zh")
    assert (desk.crm.writes, desk.amounts(ANN)) == ([], {"Acme rollout": 1200})
    assert desk.rows(HISTORY) == [("amount", "1000", "1200")]
    assert desk.decide("undo", proposal).refusal == "settled"


def test_a_change_to_another_field_is_no_conflict(desk):
    proposal = desk.propose(ANN, desk.change(amount=1500))
    desk.crm.edit("opportunities", desk.acme_deal, stage="Proposal")
    desk.sync()
    desk.approve(proposal)
    assert (desk.deal()["stage"], desk.deal()["amount"]) == ("Proposal", 1500)


def test_a_forecast_is_not_written_over_the_date_on_which_a_deal_has_closed_since(desk):
    proposal = desk.propose(ANN, desk.change(close_on="2026-06-01"))
    desk.crm.edit("opportunities", desk.acme_deal, stage="Closed Lost")
    assert "Closed Lost in the CRM now" in desk.told(desk.approve(proposal))
    assert desk.crm.writes == []


def test_undo_leaves_what_someone_has_changed_since_and_what_was_never_ours(desk):
    ours = desk.apply(ANN, desk.change(amount=1500))
    desk.crm.edit("opportunities", desk.acme_deal, amount=1700)
    assert "1,700 in the CRM now" in desk.told(desk.undo(ours))
    same = desk.propose(ANN, desk.change(amount=1800))
    desk.crm.edit("opportunities", desk.acme_deal, amount=1800)
    assert (desk.approve(same).receipt, desk.latest(same).can_be_undone) == ("accepted", False)
    assert len(desk.crm.writes) == 1


def test_a_refusal_comes_in_the_crms_words_and_leaves_the_copy_as_it_was(desk):
    desk.crm.rule("opportunities", lambda deal: deal["amount"] > 5000, "Deals over 5,000 need a next step")
    proposal = desk.apply(ANN, desk.change(amount=9000))
    assert "Deals over 5,000 need a next step" in desk.told(proposal)
    assert (proposal.unwritten, proposal.can_be_undone) == (proposal.changes, False)
    assert (desk.amounts(ANN), desk.rows(HISTORY)) == ({"Acme rollout": 1000}, [])


@on_one
def test_a_refusal_that_names_a_hidden_field_or_a_colleagues_record_is_withheld(site):
    site.crm.add_field("opportunities", "Portal Password", "text")
    desk = site.open()
    said = {
        1: ("Fill in the portal password first", False),
        2: ("Too like Birch rollout, at 2,000", False),
        3: (f"Duplicate of {desk.birch_deal[:15]}", False),
        4: ("Acme rollout is locked", True),
    }
    for amount, (words, is_shown) in said.items():
        desk.crm.rule("opportunities", lambda deal, amount=amount: deal["amount"] == amount, words)
        proposal = desk.apply(ANN, desk.change(amount=amount))
        assert proposal.receipt == "refused"
        assert (words in f"{proposal} {desk.home.audit.latest(9)}") == is_shown


def test_new_records_are_filed_under_their_parents_ids_and_undo_deletes_them(desk):
    before = ids(desk)[0]
    proposal = desk.apply(ANN, LEAD, *FILED)
    assert desk.told(proposal) == "Saved in the company's CRM."
    assert proposal.changes[0].dropped == ("buying_intent",)
    lead, contact, deal, _, _, task = proposal.new_ids().values()
    assert (desk.deal(deal)["customer_id"], desk.deal(deal)["owner_id"]) == (lead, desk.ann)
    assert desk.crm.records("contacts")[contact]["customer_id"] == lead
    assert desk.rows("SELECT id, opportunity_id FROM tasks", ANN) == [(task, deal)]
    for _ in range(2):
        theirs, ours = ids(desk)
        assert (ours, sum(map(len, theirs)) - sum(map(len, before))) == (theirs, 6)
        desk.sync()
    assert desk.told(desk.undo(proposal)) == "Undone in the company's CRM."
    assert ids(desk) == (before, before)


def test_the_children_of_a_refused_record_are_not_made_and_the_rest_is(desk):
    desk.crm.rule("opportunities", lambda deal: deal["name"] == "Dune pilot", "No pilots")
    proposal = desk.apply(ANN, LEAD, *FILED)
    assert [result.why for result in proposal.results.values()] == ["", "", "rejected", *["no_parent"] * 3]
    assert "2 done, 4 refused" in desk.told(proposal)
    assert proposal.unwritten[0].new["customer_id"] == proposal.results["0"].crm_id


def test_undo_deletes_no_record_that_someone_has_changed_or_filed_things_under(desk):
    changed, used = desk.apply(ANN, LEAD), desk.apply(ANN, LEAD | {"name": "Elm"})
    desk.crm.edit("customers", changed.results["0"].crm_id, name="Dune Ltd")
    desk.crm.add("contacts", name="Fay Fox", customer_id=used.results["0"].crm_id)
    assert [desk.undo(each).undo_results["0"].why for each in (changed, used)] == ["changed", "in_use"]
    assert [each.action for each in desk.crm.writes] == ["create"] * 2


@pytest.mark.parametrize("site", ["hubspot"], indirect=True)
def test_a_contact_with_the_id_of_a_deleted_task_still_keeps_its_company(desk):
    proposal = desk.apply(ANN, LEAD, {"op": "add_task", "customer_id": "new", "text": "Call"})
    company, task = proposal.new_ids().values()
    assert desk.crm.add("contacts", name="Fay Fox", customer_id=company) == task
    assert [each.why for _, each in desk.undo(proposal).with_results()] == ["in_use", ""]


def test_a_task_is_completed_and_a_contact_renamed(site):
    task = site.crm.add(
        "tasks", title="Call", due_on=date(2026, 3, 20), owner_id=site.ann, customer_id=site.acme
    )
    contact = site.crm.add("contacts", name="Gil van Gool", customer_id=site.acme)
    desk = site.open()
    read = "SELECT (SELECT COUNT(done_on) FROM tasks), (SELECT name FROM contacts)"
    renamed = {"op": "change_contact", "id": contact, "name": "Gil Gool"}
    proposal = desk.apply(ANN, {"op": "complete", "id": task}, renamed)
    assert (proposal.receipt, desk.rows(read)) == ("accepted", [(1, "Gil Gool")])
    assert (desk.undo(proposal).receipt, desk.rows(read)) == ("accepted", [(0, "Gil van Gool")])


def test_custom_fields_of_each_type_are_written_and_emptied(site):
    given = {
        "续约风险": ("choice", "高", "高"),
        "Channel": ("text", "Partner", "Partner"),
        "Seats": ("number", "40", 40),
        "ARR": ("money", "12000.5", 12000.5),
        "Renewal": ("date", "2027-01-31", date(2027, 1, 31)),
        "Strategic": ("boolean", "yes", True),
    }
    for label, (kind, *_) in given.items():
        site.crm.add_field("opportunities", label, kind, ("高", "低") if kind == "choice" else ())
    desk = site.open()
    setting = {"op": "set_field", "deal_id": desk.acme_deal}
    proposal = desk.apply(ANN, *(setting | {"field": label, "value": it[1]} for label, it in given.items()))
    assert [desk.deal()[label] for label in given] == [each[2] for each in given.values()]
    assert desk.apply(ANN, setting | {"field": "Renewal"}).receipt == "accepted"
    assert desk.rows('SELECT "续约风险", renewal FROM opportunities', ANN) == [("高", None)]
    assert desk.undo(proposal).receipt == "accepted"
    assert not any(map(desk.deal().get, given))


@on_one
def test_a_foreign_deal_is_written_in_its_own_currency(site):
    site.crm.use_currencies("USD", EUR=0.8)
    site.crm.add_field("opportunities", "ARR", "money")
    site.crm.edit("opportunities", site.acme_deal, currency="EUR", amount=800, ARR=80)
    site.crm.edit("opportunities", site.birch_deal, currency="EUR", amount=None)
    desk = site.open()
    arr = {"op": "set_field", "deal_id": desk.acme_deal, "field": "ARR", "value": "200"}
    proposal = desk.apply(
        MIA, desk.change(amount=2000), arr, desk.change(deal_id=desk.birch_deal, amount=500)
    )
    assert (desk.deal()["amount"], desk.deal()["ARR"], desk.deal(desk.birch_deal)["amount"]) == (
        1600,
        160,
        400,
    )
    assert (proposal.changes[0].foreign.new, desk.amounts(ANN)) == (1600, {"Acme rollout": 2000})
    late = desk.propose(ANN, desk.change(amount=3000))
    desk.crm.edit("opportunities", desk.acme_deal, currency="USD")
    assert "Currency is USD in the CRM now" in desk.told(desk.approve(late))


@pytest.mark.parametrize("site", ["hubspot"], indirect=True)
@pytest.mark.parametrize(("field", "value"), [("probability", "90"), ("buying_intent", "high")])
def test_a_field_that_the_crm_computes_or_lacks_is_refused_before_approval(desk, field, value):
    record = {"deal_id": desk.acme_deal} if field == "probability" else {"customer_id": desk.acme}
    with pytest.raises(InputRefused, match="Nothing was proposed"):
        desk.propose(ANN, {"op": "set_field", "field": field, "value": value, **record})
    assert not desk.approvals.can_write("opportunities" if "deal_id" in record else "customers", field)


@on_one
def test_only_an_owner_and_those_above_them_may_write(site):
    site.crm.add("opportunities", name="Acme extras", customer_id=site.acme, owner_id=site.bob)
    desk = site.open()
    rename = {"op": "set_field", "customer_id": desk.acme, "field": "name", "value": "Acme Inc"}
    assert ("Acme",) in desk.rows("SELECT name FROM customers", BOB)
    with pytest.raises(InputRefused, match="owner"):
        desk.propose(BOB, rename)
    proposal = desk.propose(ANN, rename)
    desk.crm.edit("customers", desk.acme, owner_id=desk.bob)
    desk.sync()
    assert desk.decide("approve", proposal).refusal == "not_owner"
    assert desk.apply(MIA, rename).receipt == "accepted"


def test_a_late_write_is_dropped_if_the_record_has_changed_hands_in_the_crm(desk):
    desk.crm.fail("error", on="write")
    proposal = desk.propose(ANN, desk.change(amount=1500))
    later = desk.propose(ANN, desk.change(next_step="Call"))
    assert [desk.approve(each).receipt for each in (proposal, later)] == ["pending"] * 2
    desk.crm.edit("opportunities", desk.acme_deal, owner_id=desk.bob, next_step="Secret")
    desk.tick(minutes=1)
    assert (desk.crm.writes, desk.latest(proposal).receipt) == ([], "refused")
    assert "no longer yours" in desk.told(later)
    assert "Secret" not in desk.told(later)


@on_one
def test_what_was_proposed_before_the_crm_was_connected_is_not_saved_only_here(site):
    header = "Opportunity ID,Opportunity Name,Owner,Owner Email,Stage,Amount"
    row = f"{site.acme_deal},Acme rollout,Ann Archer,{ANN},Qualification,1000"
    site.imports("deals.csv", f"{header}\n{row}\n", currency="USD")
    site.updates = running = open_updates(site.home)
    early = site.propose(ANN, site.change(amount=1500))
    desk = site.open()
    desk.updates, desk.approvals = running, running.approvals
    assert (desk.approve(early).status, marks(desk.home)) == ("stale", [])
    assert desk.apply(ANN, desk.change(amount=1500)).receipt == "accepted"
    assert desk.deal()["amount"] == 1500


@on_one
def test_a_rep_hears_only_of_the_task_that_the_crm_took(desk):
    desk.crm.rule("tasks", lambda task: task["title"] == "Bad", "No")
    desk.apply(MIA, *({"op": "add_task", "text": text, "person": ANN} for text in ("Bad", "Good")))
    assert [each.reminder.text for each in desk.approvals.reminders.due(desk.now)] == ["Good"]


@pytest.mark.parametrize("site", ["feishu-base"], indirect=True)
def test_a_column_in_ten_thousands_is_written_in_them_from_the_command_line(site, monkeypatch):
    site.crm.rename_field("opportunities", "商机金额", "商机金额（万元）")
    site.crm.edit("opportunities", site.acme_deal, amount=12.34)
    desk = site.open()
    monkeypatch.setattr(cli, "open_home", lambda: desk.home)
    first, second = (desk.propose(ANN, desk.change(amount=amount)) for amount in (155_500, 200_000))
    done, late = (CliRunner().invoke(cli.app, ["approve", it.id, "--as", ANN]) for it in (first, second))
    assert (done.stdout, desk.deal()["amount"]) == ("Saved in the company's CRM.\n", 15.55)
    assert "¥155,500 in the CRM now, and you wanted ¥200,000" in str(late.exception)
