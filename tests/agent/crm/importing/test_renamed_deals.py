import pytest

from agent.crm.importing import Undecided
from agent.crm.importing.messages import in_language
from bot.refreshing.options import Options
from bot.refreshing.replies import answer_label, sentences
from tests.command_line import CommandLine

HEADER = "Deal,Customer,Owner,Product,Stage,Amount,Created date\n"
OTHER = "Fleet,Globex,Bo Chen,Vans,Proposal,50,2026-01-05\n"
PILOT = "Pilot,Acme,Ann Lee,Basic,Proposal,1000,2026-02-01\n"
ROLLOUT = "Rollout,Acme,Ann Lee,Basic,Proposal,1200,2026-02-01\n"
ANSWERS = ["--renamed same", "--renamed new"]
DEALS = "SELECT name, amount FROM opportunities WHERE name <> 'Fleet' ORDER BY name"
HISTORY = "SELECT opportunity_id, old_value, new_value FROM opportunity_changes ORDER BY id"


def export(*rows):
    return HEADER + OTHER + "".join(rows)


@pytest.fixture
def pilot(company):
    company.load(("deals 2026-05-01.csv", export(PILOT)))
    return company.column("SELECT id FROM opportunities WHERE name = 'Pilot'")[0]


@pytest.mark.parametrize("row", [ROLLOUT, PILOT.replace("Basic", "Pro"), ROLLOUT.replace("Proposal", "Won")])
def test_a_deal_that_may_have_been_renamed_is_asked_about(company, pilot, row):
    assert company.question(export(row)) == ANSWERS
    assert company.refusal(export(row)).startswith("export1.csv row 3")


def test_the_question_names_both_deals_and_its_answers_in_both_languages(company, pilot):
    with pytest.raises(Undecided) as asked:
        company.load(export(ROLLOUT))
    for language, label in (("en", "The same deal"), ("zh", "同一个商机")):
        assert all(each in in_language(asked.value, language) for each in ("Pilot", "Rollout", *ANSWERS))
        assert answer_label("renamed", "same", sentences(language)) == label
    assert Options().answered("renamed", "same") == Options(renamed="same")


def test_same_updates_the_stored_deal_and_the_next_import_asks_again(company, pilot):
    [sheet] = company.load(export(ROLLOUT), renamed="same").sheets
    assert (sheet.added, sheet.updated, sheet.changes) == (0, 1, 1)
    with pytest.raises(Undecided):
        company.load(again := export(PILOT.replace("Pilot", "Phase 2")))
    [sheet] = company.load(again, renamed="same").sheets
    assert any("Rollout → Phase 2" in note for note in sheet.notes)
    assert company.rows(DEALS) == [("Phase 2", 1000)]
    assert company.rows(HISTORY) == [(pilot, "1000", "1200"), (pilot, "1200", "1000")]


def test_new_keeps_both(company, pilot):
    company.load(export(ROLLOUT), renamed="new")
    assert company.rows(DEALS) == [("Pilot", 1000), ("Rollout", 1200)]


@pytest.mark.parametrize(
    "files",
    [
        [export(ROLLOUT, PILOT)],
        [export(ROLLOUT), HEADER + PILOT],
        [("east 2026-05-10.csv", export(ROLLOUT)), ("west 2026-05-11.csv", HEADER + PILOT)],
        [HEADER + ROLLOUT],
        [export(ROLLOUT.replace("Acme", "Initech"))],
        [export(ROLLOUT.replace("Ann Lee", "Bo Chen"))],
        [export(ROLLOUT.replace("02-01", "04-01"))],
    ],
)
@pytest.mark.parametrize("answer", [None, "same"])
def test_plainly_different_deals_stay_two_with_no_question(company, pilot, files, answer):
    company.load(*files, renamed=answer)
    assert company.rows(DEALS) == [("Pilot", 1000), ("Rollout", 1200)]


def test_a_list_of_new_deals_is_asked_about_if_opening_date_and_amount_agree(company, pilot):
    assert company.question(HEADER + ROLLOUT.replace("1200", "1000")) == ANSWERS


def test_a_new_deal_beside_a_closed_one_is_not_asked_about(company):
    company.load(export(PILOT.replace("Proposal", "Won")))
    assert company.load(export(ROLLOUT)).sheets[0].added == 1


def test_a_renamed_win_is_not_counted_twice(company):
    won = "Deal,Customer,Owner,Stage,Amount,Close date\nPilot,Acme,Ann Lee,Won,1000,2026-02-01\n"
    company.load(won)
    renamed = won.replace("Pilot", "Rollout")
    assert company.question(renamed) == ANSWERS
    company.load(renamed, renamed="same")
    company.load(won.replace("Pilot", "Support").replace("1000", "200"))
    assert company.rows(DEALS) == [("Rollout", 1000), ("Support", 200)]


def test_a_full_export_needs_no_answer(company, pilot):
    company.load(export(ROLLOUT), full=True)
    assert company.rows(DEALS) == [("Rollout", 1200)]


def test_same_does_not_guess_between_several(company, pilot):
    support = ROLLOUT.replace("Rollout", "Support")
    assert "which is which" in company.refusal(export(ROLLOUT, support), renamed="same")
    company.load(export(ROLLOUT, support.replace("1200", "1000")), renamed="same")
    assert company.column(f"SELECT name FROM opportunities WHERE id = '{pilot}'") == ["Support"]
    assert company.rows(DEALS) == [("Rollout", 1200), ("Support", 1000)]


def test_a_series_in_one_command_keeps_one_history(company, pilot):
    rows = ROLLOUT, ROLLOUT.replace("1200", "1300"), PILOT.replace("Pilot", "Phase 2")
    company.load(*((f"deals 2026-05-1{n}.csv", export(row)) for n, row in enumerate(rows)), renamed="same")
    assert company.rows(DEALS) == [("Phase 2", 1000)]
    assert company.rows(HISTORY) == [
        (pilot, "1000", "1200"),
        (pilot, "1200", "1300"),
        (pilot, "1300", "1000"),
    ]


def test_an_older_export_does_not_bring_back_the_old_name(company, pilot):
    company.load(("deals 2026-04-01.csv", export(ROLLOUT)), renamed="same")
    assert company.rows(DEALS) == [("Pilot", 1000)]
    assert company.rows(HISTORY) == [(pilot, "1200", "1000")]


def test_a_deal_renamed_as_ids_arrive_takes_its_id_and_is_not_asked_about_again(company, pilot):
    with_ids = f"Deal ID,{HEADER}1,{OTHER}"
    company.load(f"{with_ids}2,{ROLLOUT}", renamed="same")
    company.load(f"{with_ids}3,{PILOT}", forget=True)
    company.load("Deal ID,Stage,Amount\n2,Proposal,5\n")
    assert company.rows(DEALS) == [("Pilot", 1000), ("Rollout", 5)]


def test_the_command_takes_the_answer(tmp_path):
    salescoach = CommandLine(tmp_path)
    (tmp_path / "deals.csv").write_text(export(PILOT))
    salescoach("import", "deals.csv")
    (tmp_path / "deals.csv").write_text(export(ROLLOUT))
    assert "(0 new, 1 updated" in salescoach("import", "deals.csv", "--renamed", "same").stdout
