"""What was saved before a CRM was connected, or was undecided when a backup was taken."""

import pytest

from agent.crm.importing.hiding import all_fields
from bot.features.updates.feature import marks, open_approvals, open_updates
from bot.operations.backup import back_up
from bot.operations.restore import restore
from bot.settings import Settings
from tests.writing_back import ANN, Desk


@pytest.fixture
def site(tmp_path):
    with Desk("salesforce", tmp_path) as made:
        yield made.seed()


def test_a_change_from_before_the_connection_gives_way_to_a_later_one(site):
    header = "Opportunity ID,Opportunity Name,Owner,Owner Email,Stage,Amount"
    row = f"{site.acme_deal},Acme rollout,Ann Archer,{ANN},Qualification,1000"
    site.imports("deals.csv", f"{header}\n{row}\n", currency="USD")
    site.updates = open_updates(site.home)
    site.approvals = site.updates.approvals
    site.apply(ANN, site.change(amount=5, next_step="Call"))
    desk = site.open()
    assert "$1,000 in the CRM now" in desk.told(desk.apply(ANN, desk.change(amount=7)))
    assert desk.amounts(ANN) == {"Acme rollout": 1000}
    assert desk.apply(ANN, desk.change(amount=7)).receipt == "accepted"
    assert (desk.deal()["amount"], desk.amounts(ANN)) == (7, {"Acme rollout": 7})
    assert [each.ours for each in marks(desk.home)] == [{"next_step": "Call"}]


def test_a_restored_proposal_does_not_add_its_record_again(site, tmp_path):
    desk, elsewhere = site.open(), {"SALESCOACH_HOME": str(tmp_path / "new")}
    lead = desk.propose(
        ANN, {"op": "add_lead", "name": "Dune", "intent": "high", "text": "Asked for a quote"}
    )
    change = desk.propose(ANN, desk.change(amount=7))
    back_up(desk.home, tmp_path / "backup", ())
    desk.approve(lead)
    desk.wait(hours=5)
    restore(Settings.of(desk.variables | elsewhere), tmp_path / "backup", desk.now, ())
    desk.home.close()
    desk.home = desk.home_with(**elsewhere)
    desk.approvals = open_approvals(desk.home)
    assert [desk.approve(each).status for each in (lead, change)] == ["stale", "applied"]
    assert [each.action for each in desk.crm.writes] == ["create", "update"]


def test_a_field_that_a_sync_renamed_and_hid_is_hidden_after_a_restore(site, tmp_path):
    site.crm.add_field("opportunities", "Remark", "text")
    site.connect()
    back_up(site.home, tmp_path / "backup", ())
    site.crm.rename_field("opportunities", "Remark", "Password")
    site.sync(whole=True)
    site.home.close()
    restore(Settings.of(site.variables), tmp_path / "backup", site.now, (), replace=True)
    site.home = site.home_with()
    assert [it.hidden for it in all_fields(site.home.built_in, "default") if it.name == "remark"] == [True]
