"""Drafting, approving and undoing, with no chat."""

import asyncio
import base64
import hmac
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml
from pydantic import ValidationError

from adapters.chat.messages import Account
from adapters.chat.platform import Profile
from agent.abilities.updates.operations import Operation
from agent.abilities.updates.webhook import RETRY_MINUTES
from agent.conversation.events import Answer
from agent.core.errors import InputRefused
from agent.crm import catalog, schema
from bot.features.updates.cards import proposal_parts
from bot.features.updates.feature import examine, marks
from bot.people.identity import Identities
from bot.state.engines import sqlite_engine
from tests import company

ANN, MIA = "Ann Archer", "Mia East"
CUT = {"op": "change_deal", "deal_id": "d2", "amount": 5000}
CALL = {"op": "log_call", "deal_id": "d2", "text": "Talked"}
LEAD = {"op": "add_lead", "name": "Dune Solar", "intent": "high", "text": "Asked for a price"}
MONDAY = {"op": "remind", "text": "Ring back", "at": "2025-06-23T09:00"}
DEALS = "SELECT * FROM opportunities ORDER BY id"


@pytest.fixture
def outside(new_floor, tmp_path):
    """A company's own database, which is only ever read."""
    engine = sqlite_engine(tmp_path / "theirs.db")
    schema.metadata.create_all(engine)
    company.fill(engine)
    engine.dispose()
    (tmp_path / "home").mkdir()
    (tmp_path / "home/crm.yml").write_bytes(Path(catalog.__file__).parent.with_name("crm.yml").read_bytes())
    return lambda **variables: new_floor(SALESCOACH_CRM_URL=f"sqlite:///{tmp_path}/theirs.db", **variables)


@pytest.mark.parametrize(
    ("operation", "field", "hidden"),
    [
        (CUT, "deal_id", "d5"),
        (CALL, "deal_id", "d7"),
        ({"op": "add_contact", "name": "Eve"}, "customer_id", "c3"),
        ({"op": "add_task", "text": "Do it"}, "person", "bob"),
        (MONDAY, "customer_id", "c4"),
    ],
)
def test_a_hidden_record_is_refused_exactly_like_a_missing_one(floor, operation, field, hidden):
    def refusal(value):
        with pytest.raises(InputRefused) as refused:
            floor.propose(ANN, operation | {field: value})
        return str(refused.value).replace(value, "…")

    assert refusal(hidden) == refusal("zz9")


@pytest.mark.parametrize(
    "wrong", [{"amount": -1}, {"amount": "nan"}, {"close_on": "Friday"}, {"owner_id": "bob"}, {"op": "add"}]
)
def test_only_typed_values_are_taken(wrong):
    with pytest.raises(ValidationError):
        Operation.model_validate(CUT | wrong)


def test_duplicates_are_pointed_out_within_the_scope_only(floor):
    bluefin = LEAD | {"name": "Bluefin Labs Inc."}
    assert floor.propose(ANN, bluefin).doubts == ()
    assert [each.name for each in floor.propose(MIA, bluefin).doubts] == ["Bluefin Labs"]


def test_a_task_is_not_given_about_a_record_that_its_owner_cannot_see(floor):
    with pytest.raises(InputRefused, match="Bob Baker cannot see"):
        floor.propose(MIA, {"op": "add_task", "text": "Help", "deal_id": "d2", "person": "bob"})


def test_winning_a_deal_sets_its_stage_day_and_history(floor):
    floor.apply(ANN, CUT, {"op": "change_deal", "deal_id": "d2", "status": "won"})
    deal = "SELECT stage, status, closed_on FROM opportunities WHERE id = 'd2'"
    assert floor.rows(deal) == [("Won", "won", "2025-06-18")]
    history = "SELECT field, old_value, new_value FROM opportunity_changes ORDER BY id"
    assert floor.rows(history) == [("stage", "Proposal", "Won"), ("amount", "7100", "5000")]


def test_a_change_finds_its_records_as_a_catalog_shows_them_today(outside, tmp_path):
    stated = yaml.safe_load((path := tmp_path / "home/crm.yml").read_bytes())
    stated["tables"]["opportunities"]["filter"] = ":today BETWEEN '2025-01-01' AND '2025-12-31'"
    path.write_text(yaml.safe_dump(stated))
    assert outside().apply(ANN, MONDAY | {"deal_id": "d2"}).status == "applied"


def test_a_call_logged_a_time_zone_ahead_can_be_undone(floor):
    proposal = floor.apply(ANN, CALL)
    decision = floor.approvals.decide("undo", proposal.id, "ann", date(2025, 6, 17), "")
    assert decision.proposal.status == "undone"


def test_two_processes_apply_it_once(floor, new_floor):
    proposal = floor.propose(ANN, CUT, CALL, MONDAY)
    with ThreadPoolExecutor(4) as pool:
        decided = list(pool.map(lambda each: each.decide("approve", proposal, ANN), [floor, new_floor()] * 2))
    assert {each.proposal.status for each in decided} == {"applied"}
    assert floor.rows("SELECT COUNT(*) FROM conversations") == [(1,)]
    assert floor.audited() == ["approve update"]


@pytest.mark.parametrize("action", ["approve", "undo"])
def test_a_crash_between_the_two_databases_is_finished_once(floor, action):
    def die(*_):
        raise SystemExit

    proposal = (floor.propose if action == "approve" else floor.apply)(ANN, CUT, CALL, MONDAY)
    with pytest.raises(SystemExit):
        replace(floor.approvals, audit=die).decide(action, proposal.id, "ann", company.TODAY, "here")
    assert floor.decide("cancel", proposal, ANN).refusal == "settled"
    floor.approvals.recover(company.TODAY)
    assert floor.decide(action, proposal, ANN).refusal is None
    left = int(action == "approve")
    assert floor.rows("SELECT COUNT(*) FROM conversations") == [(left,)]
    assert len(floor.approvals.reminders.upcoming("ann")) == left
    assert floor.audited().count(f"{action} update") == 1


def test_nothing_is_written_if_one_record_changed_meanwhile(floor):
    proposal = floor.propose(ANN, CALL, CUT, MONDAY)
    floor.apply(MIA, {"op": "change_deal", "deal_id": "d2", "status": "lost"})
    assert floor.decide("approve", proposal, ANN).proposal.status == "stale"
    assert (floor.rows("SELECT id FROM conversations"), floor.approvals.reminders.upcoming("ann")) == ([], [])


def test_the_scope_is_checked_again_at_the_press(floor):
    proposal = floor.propose(MIA, CUT)
    floor.home.crm.amendments.record(company.ORG, {"mia": {"role": "rep"}})
    assert floor.decide("approve", proposal, MIA).refusal == "out_of_scope"
    assert floor.audited() == []


def test_undo_is_refused_once_the_record_has_moved_on(floor):
    cut, lead = floor.apply(ANN, CUT), floor.apply(ANN, LEAD)
    floor.apply(
        ANN, CUT | {"amount": 1}, {"op": "add_contact", "name": "Eve", "customer_id": lead.changes[0].id}
    )
    assert [floor.decide("undo", each, ANN).refusal for each in (cut, lead)] == ["moved_on"] * 2


@pytest.mark.parametrize("seed", range(3))
def test_undoing_everything_in_reverse_leaves_no_trace(floor, seed):
    chance, before, applied = random.Random(seed), floor.rows(DEALS), []
    for step in range(6):
        outcome = chance.choice([{}, {"status": "won"}, {"stage": "Discovery"}, {"close_on": "2025-07-01"}])
        deal = {"op": "add_deal", "customer_id": "new", "name": "First", "stage": "Proposal"}
        more = chance.choice([[], [CALL], [LEAD, deal, CALL | {"deal_id": "new"}]])
        change = CUT | {"deal_id": chance.choice(["d2", "d3"]), "amount": step + 0.5} | outcome
        applied.append(floor.apply(ANN, change, *more))
        assert all(proposal_parts(applied[-1], language) for language in ("en", "zh"))
    assert [floor.decide("undo", each, ANN).refusal for each in reversed(applied)] == [None] * 6
    assert (floor.rows(DEALS), floor.rows("SELECT id FROM opportunity_changes")) == (before, [])
    assert marks(floor.home) == []


def test_a_turn_that_is_run_again_leaves_one_live_proposal(floor):
    first, same = (floor.propose(ANN, CALL, question_id="q") for _ in range(2))
    other = floor.propose(ANN, CALL | {"text": "Spoke"}, question_id="q")
    floor.updates.finish(floor.asked(ANN, question_id="q"), Answer("", "model", proposals=(other,)))
    assert first == same
    assert [each.proposal.id for each in floor.approvals.proposals.with_status("waiting")] == [other.id]


def test_an_edit_reports_what_was_applied_already(floor):
    floor.decide("approve", floor.propose(ANN, CUT, question_id="q"), ANN)
    answer = floor.updates.finish(floor.asked(ANN, "Other words", "q"), Answer("", "model"))
    assert "it stands" in answer.notes[0]


def test_a_reminder_is_set_by_its_readers_clock(floor):
    profile = Profile(ANN, ("ann@example.com",), time_zone="Asia/Shanghai")
    Identities(floor.home.records)._note(Account("slack", "w", "u"), profile)
    floor.apply(MIA, MONDAY | {"op": "add_task", "person": "ann"}, MONDAY)
    due = {each: floor.approvals.reminders.upcoming(each)[-1].due_at for each in ("ann", "mia")}
    nine = datetime(2025, 6, 23, 9, tzinfo=UTC)
    assert due == {"ann": nine.replace(tzinfo=ZoneInfo("Asia/Shanghai")), "mia": nine}


def test_a_reminder_can_be_called_off_and_is_not_recalled_in_a_channel(floor):
    [reminder] = floor.apply(ANN, MONDAY).reminders
    told = [
        floor.updates.background(floor.asked(ANN, private=each)).facts["reminders"] for each in (True, False)
    ]
    assert list(map(len, told)) == [1, 0]
    floor.apply(ANN, {"op": "complete", "id": reminder.id})
    assert floor.approvals.reminders.due(floor.now + timedelta(30)) == []


def test_an_outside_crm_with_no_webhook_takes_only_reminders(outside):
    floor = outside()
    with pytest.raises(InputRefused, match="read-only"):
        floor.propose(ANN, CUT)
    floor.apply(ANN, MONDAY | {"deal_id": "d2"})
    assert len(floor.approvals.reminders.upcoming("ann")) == 1


def test_the_webhook_is_signed_and_retried_under_one_key_in_order(outside, webhook):
    floor = outside(**webhook.settings)
    webhook.statuses += [500]
    first, second = floor.apply(ANN, CUT), floor.apply(ANN, CUT | {"amount": 1})
    assert (first.receipt, second.receipt, len(webhook.calls)) == ("pending", "pending", 1)
    floor.now += timedelta(minutes=1)
    floor.approvals.sender.send()
    keys = [headers["idempotency-key"] for headers, _, _ in webhook.calls]
    assert keys == [f"{each.id}-apply" for each in (first, first, second)]
    headers, content, body = webhook.calls[1]
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + content
    signature = base64.b64encode(hmac.digest(webhook.secret.encode(), signed, "sha256")).decode()
    assert headers["webhook-signature"] == f"v1,{signature}"
    [change] = body["changes"]
    assert (change["record"]["crm_id"], change["old"], change["new"]) == (
        "d2",
        {"amount": 7100},
        {"amount": 5000},
    )
    assert floor.rows("SELECT amount FROM opportunities WHERE id = 'd2'") == [(7100,)]


@pytest.mark.parametrize(
    ("statuses", "receipt"), [([200], "accepted"), ([422], "refused"), ([503] * 11, "unconfirmed")]
)
def test_a_rep_hears_of_a_task_only_if_the_outside_crm_took_it(outside, webhook, statuses, receipt):
    floor = outside(**webhook.settings)
    webhook.statuses += statuses
    proposal = floor.apply(MIA, {"op": "add_task", "text": "Call", "person": "ann"})
    for minutes in RETRY_MINUTES:
        floor.now += timedelta(minutes=minutes)
        floor.approvals.sender.send()
    assert (floor.approvals.proposals[proposal.id].proposal.receipt, len(webhook.calls)) == (
        receipt,
        len(statuses),
    )
    assert len(floor.approvals.reminders.due(floor.now)) == (receipt == "accepted")
    assert (floor.decide("undo", proposal, MIA).refusal is None) == (receipt == "accepted")


def test_the_doctor_pings_the_webhook(floor, new_floor, webhook):
    webhook.statuses += [200, 401]
    home = new_floor(**webhook.settings).home
    assert [asyncio.run(examine(home))[0].verdict for _ in range(2)] == ["ok", "FAIL"]
