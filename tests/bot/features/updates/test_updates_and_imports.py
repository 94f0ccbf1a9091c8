"""Changes from chat, between one export and the next."""

import csv
import json

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from adapters.chat.plain_text import plain_text
from agent.abilities.updates.operations import Operation
from agent.core.scope import Scope
from agent.crm.database import Database
from agent.crm.fields import TABLES
from agent.crm.importing.hiding import decide
from agent.crm.own_database.draft import draft_catalog
from bot.features.briefings.cards import present
from bot.features.updates import cli as updates
from bot.features.updates.feature import marks
from tests.company import TODAY

ANN = "Ann Archer"
ACCOUNTS = "Account ID,Account Name,Account Owner,Industry\nA1,Acme,Ann Archer,Freight\n"
HEADER = "Opportunity ID,Opportunity Name,Account Name,Opportunity Owner,Stage,Amount,Close Date\n"
OTHER = "O2,Fleet,Acme,Ann Archer,Closed Won,900,2025-06-01\n"
TASKS = "Task ID,Subject,Account Name,Assigned To,Due Date,Created Date\n"
TASKS += "T1,Old,Acme,Ann Archer,2025-06-01,2025-05-01\n"
CALLS = "Activity ID,Call Date,Account Name,Owner,Call Notes\nK1,2025-06-01,Acme,Ann Archer,Hello\n"
CUT = {"op": "change_deal", "deal_id": "O1", "amount": 5000}
LEAD = {"op": "add_lead", "name": "Dune Solar", "intent": "high", "text": "Asked for a price"}
DEAL = "SELECT stage, amount, expected_close_on FROM opportunities WHERE id = 'O1'"
HISTORY = "SELECT field, new_value FROM opportunity_changes ORDER BY id"


def deals(stage="Proposal", amount=7100, day="2025-07-01"):
    return {"deals.csv": f"{HEADER}O1,Depot,Acme,Ann Archer,{stage},{amount},{day}\n{OTHER}"}


@pytest.fixture
def crm(new_floor):
    floor = new_floor()
    floor.load({"accounts.csv": ACCOUNTS, "tasks.csv": TASKS, "calls.csv": CALLS, **deals()}, currency="USD")
    return floor


@pytest.fixture
def run(crm, monkeypatch):
    monkeypatch.setattr(updates, "open_home", lambda: crm.home)
    return lambda *words: (
        CliRunner().invoke(updates.app, list(map(str, words)), catch_exceptions=False).stdout
    )


def exported(folder):
    texts = {path.name.rsplit("-", 2)[0]: path.read_text("utf-8-sig") for path in folder.glob("*.csv")}
    return {name: list(csv.reader(text.splitlines())) for name, text in texts.items()}


def test_a_change_survives_a_full_import_and_clears_once_an_export_agrees(crm):
    crm.apply(ANN, CUT)
    crm.load(deals(day="2025-08-01"), full=True)
    assert (crm.rows(DEAL), len(marks(crm.home))) == ([("Proposal", 5000, "2025-08-01")], 1)
    report = crm.load(deals(amount=5000, day="2025-08-01"))
    assert (marks(crm.home), report.sheets[0].changes) == ([], 0)
    assert crm.rows(HISTORY) == [("amount", "5000"), ("expected_close_on", "2025-08-01")]


def test_a_won_deal_stays_won_until_the_export_agrees_on_whichever_day(crm):
    crm.apply(ANN, {"op": "change_deal", "deal_id": "O1", "status": "won"})
    outcome = "SELECT stage, status, closed_on FROM opportunities WHERE id = 'O1'"
    crm.load(deals())
    assert crm.rows(outcome) == [("Closed Won", "won", "2025-06-18")]
    crm.load(deals("Closed Won", day="2025-06-17"))
    assert (crm.rows(outcome), marks(crm.home)) == ([("Closed Won", "won", "2025-06-17")], [])


@pytest.mark.parametrize(("keep", "amount"), [("ours", 5000), ("theirs", 6000)])
def test_a_conflict_is_reported_held_back_and_settled(crm, run, tmp_path, keep, amount):
    crm.apply(ANN, CUT)
    report = "\n".join(crm.load(deals(amount=6000)).lines())
    assert "Conflict in Depot (O1): amount is 5,000 here and 6,000 in the CRM." in report
    assert json.loads(run("list", "--json"))["records"][0]["state"] == "conflict"
    assert "1 in conflict" in run("export", tmp_path / "out")
    assert exported(tmp_path / "out") == {}
    run("settle", "O1", "--keep", keep)
    assert "Conflict" not in "".join(crm.load(deals(amount=6000)).lines())
    assert (crm.rows(DEAL)[0][1], crm.rows(HISTORY)[-1]) == (amount, ("amount", str(amount)))


def test_what_was_made_in_chat_is_neither_retired_nor_doubled(crm):
    new = {"customer_id": "new"}
    crm.apply(
        ANN,
        LEAD,
        new | {"op": "add_deal", "name": "Roof", "stage": "Proposal"},
        new | {"op": "add_task", "text": "Quote", "due_on": "2025-06-20"},
        new | {"op": "log_call", "text": "Met"},
    )
    lacking = {"accounts.csv": ACCOUNTS, "tasks.csv": TASKS, "calls.csv": CALLS, **deals()}
    rows = [
        "A2,Dune Solar,Ann Archer,Energy",
        "T2,Quote,Dune Solar,Ann Archer,2025-06-20,2025-06-17",
        "K2,2025-06-18,Dune Solar,Ann Archer,Met",
        "O3,Roof,Dune Solar,Ann Archer,Proposal,10,2025-09-01",
    ]
    having = {name: text + row for (name, text), row in zip(lacking.items(), rows, strict=True)}
    for files, marked, retired in ((lacking, 4, 0), (having, 0, 0), (lacking, 0, 1)):
        crm.load(files, full=True, force=True)
        tables = ("customers", "tasks", "conversations", "opportunities")
        counts = [crm.rows(f"SELECT COUNT(*) FROM {table}")[0][0] + retired for table in tables]
        assert (counts, len(marks(crm.home))) == ([2, 2, 2, 3], marked)


def test_the_export_has_the_crms_ids_and_headers_is_inert_and_is_written_once(crm, run, tmp_path):
    crm.apply(ANN, CUT | {"close_on": "2025-07-04"}, LEAD | {"name": "=1+1"})
    run("export", tmp_path / "out")
    assert exported(tmp_path / "out") == {
        "opportunities-changed": [["Opportunity ID", "Amount", "Close Date"], ["O1", "5000", "2025-07-04"]],
        "customers-new": [
            ["Account Name", "Kind", "Account Owner", "Buying intent"],
            ["'=1+1", "b2b", ANN, "high"],
        ],
    }
    assert "Nothing new" in run("export", tmp_path / "second")
    run("export", tmp_path / "third", "--again", "--xlsx")
    cell = load_workbook(next((tmp_path / "third").glob("customers-new*"))).active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == ("=1+1", "s", True)


def test_undoing_what_has_left_in_a_file_goes_out_in_the_next(crm, run, tmp_path):
    proposal = crm.propose(ANN, CUT)
    assert "not yet in the company's CRM" in run("approve", proposal.id, "--as", ANN)
    run("export", tmp_path / "first")
    run("undo", proposal.id, "--as", ANN)
    crm.load(deals(amount=5000))
    run("export", tmp_path / "second")
    assert exported(tmp_path / "second")["opportunities-changed"][1] == ["O1", "7100"]
    crm.load(deals())
    assert marks(crm.home) == []


def test_custom_fields_are_exported_sent_and_merged_like_any_column(crm, new_floor, webhook, run, tmp_path):
    def files(risk, stage):
        deal = f"{HEADER[:-1]},续约风险\nO1,Depot,Acme,Ann Archer,Proposal,7100,2025-07-01,{risk}\n"
        account = (
            f"Account ID,Account Name,Account Owner,Industry,Stage\nA1,Acme,Ann Archer,Freight,{stage}\n"
        )
        return {"deals.csv": deal, "accounts.csv": account}

    crm.load(files("低风险", "Trial"))
    risk = {"op": "set_field", "deal_id": "O1", "field": "续约风险", "value": "高风险"}
    crm.apply(ANN, risk, {"op": "set_field", "customer_id": "A1", "field": "Stage", "value": "Paying"})
    run("export", tmp_path / "out")
    assert exported(tmp_path / "out") == {
        "opportunities-changed": [["Opportunity ID", "续约风险"], ["O1", "高风险"]],
        "customers-changed": [["Account ID", "Stage"], ["A1", "Paying"]],
    }
    crm.load(files("中风险", "Paying"))
    assert [mark.conflicts for mark in marks(crm.home)] == [["续约风险"]]
    new_floor(**webhook.settings).apply(ANN, risk | {"value": "中风险"})
    [change] = webhook.calls[0][2]["changes"]
    assert (change["old"], change["new"]) == ({"续约风险": "高风险"}, {"续约风险": "中风险"})


def test_what_the_webhook_took_is_not_exported_too(crm, new_floor, webhook, run, tmp_path):
    assert new_floor(**webhook.settings).apply(ANN, CUT, LEAD).receipt == "accepted"
    assert "Nothing new" in run("export", tmp_path / "out")


def test_an_undo_that_was_not_sent_is_not_said_to_have_reached_the_crm(crm, new_floor, webhook, run):
    proposal = new_floor(**webhook.settings).apply(ANN, CUT)
    assert run("undo", proposal.id, "--as", ANN) == "Undone.\n"
    assert [mark.has_left for mark in marks(crm.home)] == [False]


def test_what_the_webhook_is_still_sending_is_not_exported(crm, new_floor, webhook, run, tmp_path):
    webhook.statuses.append(503)
    sending = new_floor(**webhook.settings)
    crm.home, _ = sending.home, sending.apply(ANN, LEAD)
    assert "webhook is still trying to send them: 1" in run("export", tmp_path / "out", "--again")
    assert exported(tmp_path / "out") == {}


def test_a_column_that_exports_never_have_is_marked_only_until_it_has_left(crm, run, tmp_path):
    crm.apply(ANN, CUT | {"next_step": "Send the quote"})
    crm.load(deals())
    assert [set(mark.ours) for mark in marks(crm.home)] == [{"amount", "next_step"}]
    run("export", tmp_path / "out")
    crm.load(deals())
    assert [set(mark.ours) for mark in marks(crm.home)] == [{"amount"}]
    for _ in range(2):
        crm.load(deals(amount=5000), full=True)
    kept = crm.rows("SELECT next_step FROM opportunities WHERE id = 'O1'")
    assert (marks(crm.home), kept) == ([], [("Send the quote",)])


def test_a_new_record_is_undone_only_where_the_crm_can_be_told(crm, new_floor, webhook, run, tmp_path):
    filed = crm.apply(ANN, LEAD)
    run("export", tmp_path / "out")
    sending = new_floor(**webhook.settings)
    sent = sending.apply(ANN, LEAD | {"name": "Elm Wind"})
    assert [sending.decide("undo", each, ANN).refusal for each in (filed, sent)] == ["moved_on", None]


def test_a_phone_number_is_exported_as_it_is(crm, run, tmp_path):
    crm.apply(ANN, {"op": "add_contact", "name": "Eve", "customer_id": "A1", "phone": "+86 138 0000 0000"})
    run("export", tmp_path / "out")
    assert "+86 138 0000 0000" in exported(tmp_path / "out")["contacts-new"][1]


def test_approving_by_command_says_what_is_left_of_the_request(crm, run):
    proposal = crm.updates.propose(crm.asked(ANN), [Operation.model_validate(CUT)], "draft the email")
    assert "ask for it again: draft the email" in run("approve", proposal.id, "--as", ANN)


@pytest.mark.parametrize("kind", ["daily", "weekly"])
def test_a_briefing_names_the_deals_in_its_scope_that_the_crm_does_not_have_yet(crm, kind):
    crm.apply(ANN, CUT | {"close_on": "2025-01-10"})
    compose = getattr(crm.home.composer(), kind)
    for scope, named in ((Scope.whole(crm.home.org), True), (Scope.of(crm.home.org, "nobody"), False)):
        text = plain_text(present(compose(scope, TODAY, "en", today=TODAY), "All", None))
        assert ("not yet in the company's CRM: Depot" in text) is named


def test_a_weekly_summary_says_what_its_history_cannot_tell(crm):
    edition = crm.home.composer().weekly(Scope.whole(crm.home.org), TODAY, "en", today=TODAY)
    text = plain_text(present(edition, "All", None))
    assert "Resized: not known" in text and "history" in text.lower()


def test_a_conflict_gives_no_value_of_a_field_that_was_hidden_since(crm, run):
    def export(plan):
        return {"deals.csv": f"{HEADER.strip()},Plan\nO1,Depot,Acme,{ANN},Proposal,7100,2025-07-01,{plan}\n"}

    crm.load(export("Bronze"))
    crm.apply(ANN, {"op": "set_field", "deal_id": "O1", "field": "plan", "value": "Silver"})
    assert 'plan is "Silver" here and "Gold"' in "".join(crm.load(export("Gold")).lines())
    decide(crm.home.built_in, crm.home.org, "opportunities", "plan", "Plan", allowed=False)
    for said in run("list", "--json"), "".join(crm.load(export("Gold")).lines()):
        assert ("plan differs" in said, "Silver" in said, "Gold" in said) == (True, False, False)
    assert "Silver" not in run("list")


def test_a_catalog_drafted_from_the_built_in_crm_hides_the_column_that_holds_its_own_fields(crm):
    tables = draft_catalog(Database(crm.home.built_in)).catalog.tables
    raw = {name: each.columns["custom"].hidden for name, each in tables.items() if "custom" in each.columns}
    assert raw == dict.fromkeys(TABLES, True)
