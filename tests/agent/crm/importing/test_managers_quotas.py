import pytest

USERS = ("users.csv", "Name,Manager\nAnn,May\nMay,Val\n")
COVERS = "SELECT DISTINCT p.name, covers FROM quotas q JOIN people p ON p.id = q.owner_id ORDER BY 1"
ANSWERS = ["--quota May=team", "--quota May=own"]


def quotas(year, *people):
    return "quotas.csv", f"Rep,Q1 {year},Q2 {year}\n" + "".join(f"{person},5,5\n" for person in people)


@pytest.mark.parametrize("order", ["together", "people first", "quotas first"])
def test_a_managers_quota_is_asked_about_whichever_file_comes_last(company, order):
    files = [USERS, quotas(2026, "Ann", "May")][:: -1 if order == "quotas first" else 1]
    if order != "together":
        company.load(files.pop(0))
    assert company.question(*files) == ANSWERS
    company.load(*files, quotas={"may": "team"})
    assert company.rows(COVERS) == [("Ann", "own"), ("May", "team")]


def test_the_answer_holds_for_next_years_file_and_can_be_changed(company):
    company.load(USERS, quotas(2026, "May"), quotas={"*": "team"})
    company.load(quotas(2027, "May"))
    assert company.rows(COVERS) == [("May", "team")]
    assert company.question(quotas(2027, "May", "Val"))[0] == "--quota Val=team"
    company.load(quotas(2027, "May"), quotas={"May": "own"})
    assert company.column("SELECT covers FROM quotas ORDER BY starts_on") == ["team", "team", "own", "own"]


def test_a_promotion_leaves_past_quotas_ones_own_and_raises_the_question_for_new_ones(company):
    company.load(("users.csv", "Name,Manager\nMay,Val\n"), quotas(2026, "May"))
    company.load(USERS)
    assert company.rows(COVERS) == [("May", "own")]
    assert company.question(quotas(2027, "May")) == ANSWERS


def test_a_file_may_say_it_itself(company):
    company.load(USERS, "Rep,Period,Quota,Quota type\nMay,2026-Q1,5,Team\nVal,2026-Q1,5,Individual\n")
    assert company.rows(COVERS) == [("May", "team"), ("Val", "own")]


def test_an_answer_about_nobody_is_refused(company):
    assert "--quota names 'Mae'" in company.refusal(USERS, quotas={"Mae": "team"})
