import itertools

import pytest

pytestmark = pytest.mark.quick


DEALS = "Deal ID,Owner,Customer,Stage,Amount\n"
MINE = "SELECT id FROM opportunities ORDER BY id"
TWO_WEIS = "Name,Email,Manager\nWang Wei,wei1@example.com,Cy Park\nWang Wei,wei2@example.com,Di Ross\n"


def places(company):
    return {person.name: (person.role, person.team) for person in company.directory()}


def test_no_file_makes_an_admin(company):
    report = company.load(
        "Name,Role,Manager\nAnn Lee,admin,\nBo Chen,System Administrator,\nCy Park,管理员,Ann Lee\n"
    )
    assert {person.role for person in company.directory()} == {"rep", "manager"}
    assert "No file makes an admin" in report.sheets[0].notes[0]


def test_a_job_title_is_no_role_and_a_stated_rep_stays_one(company):
    company.load("Name,Role,Manager\nAnn Lee,Account Manager,Bo Chen\nBo Chen,rep,\n")
    assert {person.role for person in company.directory()} == {"rep"}


def test_a_team_is_named_after_its_manager_and_follows_a_move(company):
    company.load("Name,Manager\nAnn Lee,Cy Park\nCy Park,Eve Fox\n", DEALS + "1,Ann Lee,Acme,Won,1\n")
    assert places(company) == {
        "Ann Lee": ("rep", "Cy Park"),
        "Cy Park": ("manager", "Cy Park"),
        "Eve Fox": ("manager", "Eve Fox"),
    }
    assert company.column(MINE, "Eve Fox") == ["1"]
    company.load("Name,Manager\nAnn Lee,Di Ross\n")
    assert (places(company)["Ann Lee"], places(company)["Cy Park"]) == (
        ("rep", "Di Ross"),
        ("rep", "Eve Fox"),
    )
    assert (company.column(MINE, "Cy Park"), company.column(MINE, "Di Ross")) == ([], ["1"])


def test_a_manager_joins_the_team_that_the_file_gives_their_people(company):
    company.load("Name,Team,Manager\nAnn Lee,East,Cy Park\n")
    assert places(company) == {"Ann Lee": ("rep", "East"), "Cy Park": ("manager", "East")}


def test_managers_of_one_name_do_not_share_a_team(company):
    company.load(
        "Name,Email,Manager email\nWang Wei,wei1@example.com,\nWang Wei,wei2@example.com,\n"
        "Ann Lee,,wei1@example.com\nBo Chen,,wei2@example.com\n"
    )
    assert places(company)["Ann Lee"] != places(company)["Bo Chen"]


@pytest.mark.parametrize("other", ["Jon Smith", "John Smith Jr", "Smith, John", "JohnSmith", "Jóhn Smith"])
def test_a_near_name_is_another_person(company, other):
    company.load(
        "Name,Manager\nJohn Smith,Cy Park\n", DEALS + f'1,"{other}",Acme,Won,1\n2, john  SMITH,Acme,Won,1\n'
    )
    assert company.column(MINE, "John Smith") == company.column(MINE, "Cy Park") == ["2"]


def test_a_near_name_is_pointed_out(company):
    report = company.load("Name,Manager\nJohn Smith,Cy Park\n", DEALS + "1,Jon Smith,Acme,Won,1\n")
    assert report.notes == ["Jon Smith was added as a new person. If it is John Smith, correct the file."]


def test_an_owner_that_could_be_two_people_is_refused(company):
    message = company.refusal(TWO_WEIS, DEALS + "1,Ann Lee,Acme,Won,1\n2,Wang Wei,Acme,Won,1\n")
    assert message.startswith("export2.csv row 3, \"Owner\": 'Wang Wei' could be 2 people")
    assert "wei2@example.com" in message


def test_a_name_that_becomes_ambiguous_is_refused_until_its_deals_say_whose_they_are(company):
    company.load(DEALS + "1,Wang Wei,Acme,Won,1\n")
    assert "now several have that name" in company.refusal(TWO_WEIS)
    company.load(TWO_WEIS, DEALS + "1,Wang Wei <WEI2@example.com>,Acme,Won,1\n")
    assert (company.column(MINE, "wei1@example.com"), company.column(MINE, "wei2@example.com")) == ([], ["1"])
    assert len(company.directory()) == 4


def test_a_namesake_with_another_address_inherits_nothing(company):
    company.load("Name,Email,Team\nWang Wei,wei1@example.com,East\n", DEALS + "1,Wang Wei,Acme,Won,1\n")
    company.load("Name,Email,Team\nWang Wei,wei2@example.com,East\n")
    assert company.column(MINE, "wei2@example.com") == []


def test_a_deals_file_changes_nobodys_address(company):
    company.load("User ID,Name,Email,Team\n7,Ann Lee,ann@example.com,East\n")
    company.load("Deal,Stage,Owner ID,Owner email\nA,Won,7,other@example.com\n")
    assert [person.email for person in company.directory()] == ["ann@example.com"]


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("Name,Manager\nWang Wei,Cy Park\nWang Wei,Di Ross\n", "Wang Wei is also in export1.csv row 2"),
        ("Name,Manager\nAnn Lee,Bo Chen\nBo Chen,Ann Lee\n", "circle"),
        (TWO_WEIS + "Ann Lee,,Wang Wei\n", "row 4, \"Manager\": 'Wang Wei' could be 2 people"),
        (DEALS + '1,"张三,李四",Acme,Won,1\n', "names several people"),
        (DEALS + "1,a@example.com; b@example.com,Acme,Won,1\n", "is not one email address"),
    ],
)
def test_people_who_cannot_be_told_apart_are_refused(company, export, message):
    assert message in company.refusal(export)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_person_is_one_whether_files_give_their_id_or_name(company, order):
    exports = [
        "Id,Username,Name,Email\n005A,ann,Ann Lee,ann@example.com\n",
        "Id,OwnerId,StageName,Amount\n1,005A,Won,1\n",
        DEALS + "2,Ann Lee,Acme,Won,1\n",
    ]
    for index in order:
        company.load(exports[index])
    assert len(company.directory()) == 1
    assert company.column(MINE, "ann@example.com") == ["1", "2"]


def test_a_person_keeps_their_id_when_a_later_file_gives_the_crms(company):
    company.load(DEALS + "1,Ann Lee,Acme,Won,1\n")
    first = company.directory().find("Ann Lee").id
    company.load("User ID,Name,Team\n7,Ann Lee,East\n")
    company.load("User ID,Name,Team\n7,Ann Park,East\n")
    assert [(person.id, person.name) for person in company.directory()] == [(first, "Ann Park")]


def test_a_deal_of_nobodys_is_seen_by_no_rep(company):
    report = company.load(DEALS + "1,Ann Lee,Acme,Won,1\n2,,Acme,Won,1\n3,Unassigned,Acme,Won,1\n")
    assert (company.column(MINE, "Ann Lee"), len(company.directory())) == (["1"], 1)
    assert "Rows with no owner, which only admins see: 2." in report.sheets[0].notes


def test_a_customer_name_that_fits_two_opens_neither_ones_contacts(company):
    company.load(
        "Account ID,Name,Owner,Industry\nA,Acme,Bo Chen,Retail\nB,Acme,Cy Park,Energy\n",
        "Contact name,Account ID\nZoe,A\nIan,B\n",
        DEALS + "1,Ann Lee,Acme,Won,1\n2,Bo Chen,Acme,Won,1\n3,Ann Lee,Acme Inc,Won,1\n",
    )
    assert company.column("SELECT name FROM contacts", "Ann Lee") == []
    assert company.column("SELECT name FROM customers ORDER BY 1", "Ann Lee") == ["Acme", "Acme Inc"]
    assert company.column("SELECT customer_id FROM opportunities", "Bo Chen") == ["A"]


def test_a_deal_name_that_fits_two_shows_a_task_to_neither_owner(company):
    company.load(
        "Deal,Owner,Stage\nRenewal,Ann Lee,Won\nRenewal,Bo Chen,Won\n",
        "Subject,Deal,Owner,Due date\nCall,Renewal,Cy Park,2026-03-01\n",
    )
    assert [
        company.column("SELECT title FROM tasks", name) for name in ("Ann Lee", "Bo Chen", "Cy Park")
    ] == [
        [],
        [],
        ["Call"],
    ]


def test_a_curly_apostrophe_makes_no_other_person(company):
    company.load(DEALS + "1,Ann O'Neil,Acme,Won,1\n2,Ann O’Neil,Acme,Won,1\n")
    assert company.column(MINE, "Ann O'Neil") == ["1", "2"]
