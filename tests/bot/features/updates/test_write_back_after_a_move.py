"""A change is for the account that its asker saw, though a sandbox has the same ids and values."""

import pytest

from agent.core.errors import InputRefused
from bot.features.updates.feature import open_updates
from bot.refreshing.sync.pushing import waiting_writes
from bot.refreshing.sync.status import findings
from tests.syncing import CRMS, seed
from tests.writing_back import ANN, Desk

LEAD = {"op": "add_lead", "name": "Dune", "intent": "high", "text": "Asked for a quote"}


@pytest.fixture
def desk(request, tmp_path):
    with Desk(getattr(request, "param", "salesforce"), tmp_path) as made:
        yield made.seed().open()


@pytest.fixture
def sandbox(desk):
    with CRMS[desk.name](clock=lambda: desk.now) as other:
        assert seed(other)["acme_deal"] == desk.acme_deal
        yield other


def move(desk, crm):
    desk.home.close()
    desk.home = desk.home_with(**crm.env)
    desk.connect(force=True)
    desk.updates = open_updates(desk.home)
    desk.approvals = desk.updates.approvals


def test_writes_that_wait_end_and_their_asker_is_told(desk, sandbox):
    desk.crm.fail("spent", 2, on="write")
    proposal = desk.apply(ANN, desk.change(amount=1500), LEAD)
    assert waiting_writes(desk.home) == 2
    move(desk, sandbox)
    desk.sync()
    assert (sandbox.writes, desk.crm.writes, waiting_writes(desk.home)) == ([], [], 0)
    assert [call.proposal_id for call in desk.approvals.sender.untold()] == [proposal.id]
    assert desk.told(proposal).count("another CRM account") == 2
    assert desk.apply(ANN, desk.change(amount=7)).receipt == "accepted"
    assert [each.values["amount"] for each in sandbox.writes] == [7]


def test_a_write_that_may_have_reached_the_earlier_account_says_so(desk, sandbox):
    desk.crm.fail("lost_reply", on="write")
    proposal = desk.apply(ANN, desk.change(amount=1500))
    move(desk, sandbox)
    desk.tick(minutes=1)
    assert not sandbox.writes
    assert "check in the earlier one" in desk.told(proposal)


def test_neither_an_undo_nor_a_late_approval_goes_to_another_account(desk, sandbox):
    written, undecided = desk.apply(ANN, desk.change(amount=1500)), desk.propose(ANN, LEAD)
    sandbox.edit("opportunities", desk.acme_deal, amount=1500)
    move(desk, sandbox)
    assert (desk.undo(written).receipt, desk.approve(undecided).receipt) == ("refused", "refused")
    assert not sandbox.writes
    assert "another CRM account" in desk.told(written)
    assert "另一个 CRM 账户" in desk.told(undecided, "zh")


@pytest.mark.parametrize("desk", ["hubspot"], indirect=True)
def test_a_key_for_another_account_at_the_same_address_is_neither_read_nor_written_with(desk):
    desk.crm.portal.id = 2
    desk.crm.edit("opportunities", desk.acme_deal, name="Another company's")
    proposal = desk.apply(ANN, desk.change(amount=1500))
    assert "another HubSpot" in str(findings(desk.home, tries=True)[1])
    for whole in False, True:
        with pytest.raises(InputRefused, match="another HubSpot"):
            desk.sync(whole=whole)
    assert (desk.crm.writes, desk.amounts(ANN)) == ([], {"Acme rollout": 1000})
    desk.connect()
    desk.sync()
    assert (desk.crm.writes, desk.amounts(ANN)) == ([], {"Another company's": 1000})
    assert "another CRM account" in desk.told(proposal)
