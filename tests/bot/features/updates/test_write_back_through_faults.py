"""Each approved write is made once, and no edit is lost."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import delete, insert, select

from agent.abilities.updates.tables import webhook_calls
from bot.features.updates.feature import open_approvals
from bot.refreshing.sync.pushing import doubt_waiting_writes, last_write_error, waiting_writes
from bot.refreshing.sync.pushing.turns import sole_sender
from bot.state.engines import state_engine
from tests.bot.features.updates.test_write_back import FILED, LEAD, desk, ids, on_one, site  # noqa: F401
from tests.command_line import PROGRAM
from tests.servers import server_for  # noqa: F401
from tests.syncing import CRMS
from tests.two_sided import TwoSidedRun
from tests.writing_back import ANN, Desk

# ruff: noqa: F811


class Watched(list):
    """A stand-in's log of writes, which calls back before the reply leaves."""

    def __init__(self, then):
        self._then = then

    def append(self, write):
        super().append(write)
        self._then()


def test_a_lost_reply_is_settled_by_reading(desk):
    desk.crm.fail("lost_reply", 2, on="write")
    proposal = desk.apply(ANN, desk.change(amount=1500), LEAD)
    assert (proposal.receipt, waiting_writes(desk.home)) == ("pending", 2)
    assert desk.amounts(ANN) == {"Acme rollout": 1000}
    desk.tick(minutes=1)
    assert [each.action for each in desk.crm.writes] == ["update", "create"]
    assert [call.proposal_id for call in desk.approvals.sender.untold()] == [proposal.id]
    assert (desk.undo(proposal).receipt, desk.deal()["amount"]) == ("accepted", 1000)


def test_after_a_lost_reply_a_revert_is_not_written_over(desk):
    desk.crm.fail("lost_reply", on="write")
    desk.crm.edit("opportunities", desk.acme_deal, next_step="In the same second")
    proposal = desk.apply(ANN, desk.change(amount=1500))
    desk.crm.edit("opportunities", desk.acme_deal, amount=1000)
    desk.tick(minutes=1)
    assert (len(desk.crm.writes), desk.deal()["amount"]) == (1, 1000)
    assert "someone may have changed it back" in desk.told(proposal)


def test_a_new_record_that_is_pulled_before_its_id_is_known_is_one_record(desk):
    desk.crm.fail("lost_reply", on="write")
    proposal = desk.apply(ANN, LEAD)
    desk.connect()  # which pulls, and pushes nothing
    assert (len(desk.rows("SELECT id FROM customers", ANN)), desk.latest(proposal).receipt) == (2, "pending")
    desk.sync()
    theirs, ours = ids(desk)
    assert (ours, len(desk.crm.writes), desk.latest(proposal).receipt) == (theirs, 1, "accepted")


@pytest.mark.parametrize("site", ["hubspot"], indirect=True)
def test_a_deal_is_found_again_though_a_new_company_has_its_id(desk):
    desk.crm.writes = Watched(lambda: desk.crm.writes[1:] or desk.crm.fail("lost_reply", on="write"))
    proposal = desk.apply(ANN, LEAD, FILED[1])
    desk.tick(minutes=2)
    company, deal = desk.latest(proposal).new_ids().values()
    assert (company, len(desk.crm.writes)) == (deal, 2)


def test_changes_to_one_record_keep_their_order(desk):
    desk.crm.fail("error", on="write")
    sent = [desk.apply(ANN, desk.change(amount=amount)) for amount in (1, 2, 3)]
    desk.tick(minutes=1)
    assert [each.values["amount"] for each in desk.crm.writes] == [1, 2, 3]
    assert (desk.undo(sent[-1]).receipt, desk.deal()["amount"]) == ("accepted", 2)


@pytest.mark.parametrize(("fault", "told"), [("denied", "an admin"), ("spent", "allowance")])
def test_writes_wait_for_as_long_as_the_crm_is_closed_to_us(desk, fault, told):
    desk.crm.fail(fault, 6, on="write")
    proposal = desk.apply(ANN, desk.change(amount=1500), LEAD)
    for _ in range(2):
        desk.tick(days=20)
    assert told in desk.told(proposal)
    assert (waiting_writes(desk.home), bool(last_write_error(desk.home))) == (2, True)
    assert desk.sync(minutes=0).written == 2
    assert (desk.latest(proposal).receipt, last_write_error(desk.home)) == ("accepted", None)


@pytest.mark.parametrize("is_shared", [False, True])
def test_undo_stops_what_waits_but_not_what_may_have_been_written(tmp_path, server_for, is_shared):
    shared = {"SALESCOACH_STATE_URL": str(server_for("postgres").new_database())} if is_shared else {}
    with Desk("salesforce", tmp_path, **shared) as desk:
        desk.seed().open()
        for fault in ("lost_reply", "spent"):
            desk.crm.fail(fault, on="write")
        proposal = desk.apply(ANN, desk.change(amount=1500), LEAD)
        assert "1 waiting, 1 refused" in desk.told(desk.undo(proposal))
        desk.tick(minutes=1)
        assert [each.state for each in desk.latest(proposal).results.values()] == ["done", "refused"]
        assert (desk.undo(proposal).receipt, desk.deal()["amount"]) == ("accepted", 1000)
        assert [each.action for each in desk.crm.writes] == ["update"] * 2


@on_one
def test_writes_wait_while_a_setting_is_missing(desk):
    proposal = desk.propose(ANN, desk.change(amount=1500))
    other = desk.home_with(SALESFORCE_CLIENT_SECRET="")
    open_approvals(other).decide("approve", proposal.id, desk.ann, desk.now.date(), "here")
    other.close()
    assert "SALESFORCE_CLIENT_SECRET" in last_write_error(desk.home)
    assert desk.sync().written == 1


@on_one
def test_what_waited_in_a_backup_is_not_written_again(desk):
    desk.crm.fail("spent", 2, on="write")
    desk.apply(ANN, desk.change(amount=1500), LEAD)
    with desk.home.state.connect() as connection:
        then = [dict(row) for row in connection.execute(select(webhook_calls)).mappings()]
    desk.sync()
    desk.crm.edit("opportunities", desk.acme_deal, amount=1000)
    with desk.home.state.begin() as connection:
        connection.execute(delete(webhook_calls))
        connection.execute(insert(webhook_calls), then)
        doubt_waiting_writes(connection)
    desk.sync()
    assert (len(desk.crm.writes), desk.deal()["amount"], waiting_writes(desk.home)) == (2, 1000, 0)


@on_one
def test_no_second_process_sends_while_a_request_is_slow(desk):
    other, seen = desk.home_with(), []

    def an_hour_passes():
        desk.wait(hours=1)
        asked = len(desk.crm.requests)
        seen.append((open_approvals(other).sender.send(), len(desk.crm.requests) - asked))

    desk.crm.writes = Watched(an_hour_passes)
    assert (desk.apply(ANN, LEAD).receipt, seen) == ("accepted", [(0, 0)])
    other.close()


def test_machines_take_turns_by_the_shared_database(server_for):
    engine = state_engine(str(server_for("postgres").new_database()))

    def tries(org):
        with sole_sender(engine, org, 0) as is_ours:
            return is_ours

    with ThreadPoolExecutor() as pool, sole_sender(engine, "one", 0) as is_ours:
        assert (is_ours, *pool.map(tries, ("one", "two"))) == (True, False, True)
    assert tries("one")
    engine.dispose()


@pytest.mark.parametrize("crm", CRMS)
def test_a_kill_at_any_step_changes_nothing(crm, tmp_path):
    with Desk(crm, tmp_path) as desk:
        desk.seed().open()
        for steps in count():
            proposal = desk.propose(ANN, desk.change(amount=steps + 1), LEAD | {"name": f"Firm {steps}"})
            with desk.killed_after(steps) as deaths:
                desk.approve(proposal)
            desk.tick(minutes=11)
            assert desk.approve(proposal).receipt == "accepted"
            assert [each.action for each in desk.crm.writes] == ["update", "create"] * (steps + 1)
            if desk.amounts(ANN) != {"Acme rollout": steps + 1}:
                desk.sync()
            if not deaths:
                break
        desk.sync()
        theirs, ours = ids(desk)
        assert (ours, desk.audited().count("send update")) == (theirs, steps + 1)
        assert steps > 20


@pytest.mark.parametrize("site", ["hubspot"], indirect=True)
def test_a_record_that_no_pull_ever_saw_leaves_the_copy_wherever_its_undo_is_killed(desk):
    for steps in count():
        proposal = desk.apply(ANN, LEAD | {"name": f"Firm {steps}"})
        with desk.killed_after(steps) as deaths:
            desk.undo(proposal)
        desk.tick(minutes=1)
        assert desk.undo(proposal).receipt == "accepted"
        assert desk.rows("SELECT name FROM customers", ANN) == [("Acme",)]
        if not deaths:
            break
    assert [each.action for each in desk.crm.writes] == ["create", "delete"] * (steps + 1)


def test_a_process_that_is_killed_as_the_crm_writes_leaves_one_record(site):
    site.now = datetime.now(UTC) - timedelta(minutes=1)
    desk = site.open()
    proposal = desk.propose(ANN, LEAD)
    desk.wait(minutes=4)  # the stand-in's clock is still, and must not be behind the process's
    variables = os.environ | desk.variables
    desk.crm.writes = Watched(lambda: (process.kill(), process.wait()))
    command = [PROGRAM, "updates", "approve", proposal.id, "--as", ANN]
    with subprocess.Popen(command, env=variables, cwd=desk.folder) as process:
        assert process.wait(120) == -signal.SIGKILL
    assert desk.latest(proposal).receipt == "pending"
    desk.sync(minutes=5)
    theirs, ours = ids(desk)
    assert (ours, len(desk.crm.writes), desk.latest(proposal).receipt) == (theirs, 1, "accepted")


@pytest.mark.parametrize("crm", CRMS)
def test_a_seeded_run_on_both_sides_ends_with_the_copy_equal_to_the_crm(crm, tmp_path):
    with Desk(crm, tmp_path) as desk:
        tally = TwoSidedRun(desk, seed=1).run(60)
    assert all(tally[each] for each in ("done", "conflict", "kills", "lost_reply"))
