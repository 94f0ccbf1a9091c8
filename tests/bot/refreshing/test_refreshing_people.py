"""What an admin has said about a person holds, whichever id an export gives them."""

from datetime import UTC, date, datetime, time

import pytest

from adapters.chat.messages import Account, Place
from agent.conversation.clearances import covered
from agent.core.scope import Scope
from agent.crm.importing.store import Store
from bot.home import Home
from bot.people.identity import Identities
from bot.people.staff_changes import StaffChanges
from bot.people.tokens import Tokens
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from bot.settings import Settings
from scheduler.subscriptions.schedule import Schedule
from scheduler.subscriptions.store import Subscription, Subscriptions

BY_NAME = "Deal ID,Owner,Stage,Amount\n1,Ann Lee,Won,1\n"
BY_ID = "Id,OwnerId,StageName,Amount\n2,005A,Won,1\n"
BOTH = "User ID,Name,Email,Role\n005A,Ann Lee,ann@example.com,manager\n"


@pytest.fixture
def home(tmp_path):
    home = Home(Settings.of({"SALESCOACH_HOME": str(tmp_path)}))
    yield home
    home.close()


def load(home, *exports, **options):
    for export in exports:
        (path := home.folder / "export.csv").write_text(export)
        report = run_import(home, Request("default", (path,), Options(**options), "test"))
    return report


def rows(home, sql):
    return home.crm.read(sql, Scope.whole("default"), date.min).rows


def amend(home, person, **changes):
    home.crm.amendments.record("default", {home.directory().find(person).id: changes})


def add(home, name, email="", role="rep"):
    staffing = StaffChanges(home.records, home.directory())
    staffing.set_email(person := staffing.add(name), email)
    staffing.set_role(person, role)
    staffing.save()
    return person


@pytest.mark.parametrize(
    "exports",
    [
        [BY_NAME],
        [BOTH],
        [BY_ID, BOTH],
        [BY_NAME, BY_ID, BOTH],
        ["Deal,Stage,Owner email\nA,Won,ANN@example.com\n", BY_NAME],
    ],
)
def test_someone_added_by_hand_is_the_person_that_an_export_names(home, exports):
    added = add(home, "Ann Lee", "ann@example.com", "admin")
    Identities(home.records).link("slack", "U1", added)
    load(home, *exports)
    [ann] = home.directory()
    assert (ann.name, ann.email, ann.role) == ("Ann Lee", "ann@example.com", "admin")
    assert Identities(home.records).links() == {("slack", "U1"): ann.id}
    assert ann.id == added.id
    load(home, *exports)
    assert [person.id for person in home.directory()] == [added.id]
    assert {owner for (owner,) in rows(home, "SELECT owner_id FROM opportunities")} <= {added.id}


def test_a_namesake_with_another_address_does_not_become_the_added_admin(home):
    add(home, "Ann Lee", "it@example.com", "admin")
    assert "stays another person" in load(home, BOTH).notes[0]
    roles = {person.email: person.role for person in home.directory()}
    assert roles == {"it@example.com": "admin", "ann@example.com": "manager"}


def test_no_file_chooses_an_added_admins_address(home):
    add(home, "Ann Lee", role="admin")
    load(home, BOTH)
    assert [(person.role, person.email) for person in home.directory()] == [("admin", None)]


def test_a_full_list_that_lacks_an_added_admin_leaves_them(home):
    add(home, "Ann Lee", "ann@example.com", "admin")
    load(home, BOTH)
    load(home, "User ID,Name,Role\n005B,Bo Chen,rep\n", full=True, force=True)
    assert home.directory().find("ann@example.com").role == "admin"


def test_an_address_that_an_admin_gave_finds_the_person_in_an_export(home):
    load(home, BY_NAME)
    amend(home, "Ann Lee", email="ann@example.com", active=False)
    load(home, "Deal,Stage,Owner email\nA,Won,ann@example.com\n")
    assert [(person.name, person.active) for person in home.directory()] == [("Ann Lee", False)]


@pytest.mark.parametrize("amended", ["Ann Lee", "005A"])
def test_a_merge_gives_a_leaver_nothing_back(home, amended):
    load(home, BY_NAME, BY_ID)
    for person in ("Ann Lee", "005A"):
        amend(home, person, active=person != amended, role="rep" if person == amended else "manager")
    load(home, BOTH)
    assert [(person.id, person.active, person.role) for person in home.directory()] == [
        ("005A", False, "rep")
    ]


def test_someone_known_by_name_keeps_their_id_when_an_export_gives_them_another(home):
    load(home, BY_NAME, BY_ID)
    ann = home.directory().find("Ann Lee")
    load(home, BOTH, BY_ID.replace("2,", "3,"), BY_NAME)
    assert [(person.id, person.email) for person in home.directory()] == [(ann.id, "ann@example.com")]
    assert rows(home, "SELECT owner_id, COUNT(*) FROM opportunities GROUP BY 1") == ((ann.id, 3),)


def test_no_id_holds_an_address(home):
    load(home, "Deal,Stage,Owner email\nA,Won,ann@example.com\n")
    assert "@" not in home.directory().find("ann@example.com").id


def test_a_merge_of_two_people_in_use_keeps_links_subscriptions_and_reports(home):
    load(home, BY_NAME + "3,Bo Chen,Won,1\n", BY_ID)
    amend(home, "005A", team="East")
    ann = home.directory().find("Ann Lee")
    before = Scope.of("default", "mia", ann.id)
    covered(home.state, "mia", before)
    amend(home, "Bo Chen", manager_id=ann.id)
    Identities(home.records).link("slack", "U1", ann)
    where = Place("slack", "T", "D1", direct=True), None, Account("slack", "T", "U1")
    daily = Subscription(
        "default", "daily", *where, ann.id, Schedule(time(8), "UTC"), "en", datetime.now(UTC)
    )
    Subscriptions(home.state).save(daily)
    load(home, BOTH, dry_run=True)
    assert Identities(home.records).links() == {("slack", "U1"): ann.id}
    load(home, BOTH)
    assert Identities(home.records).links() == {("slack", "U1"): "005A"}
    assert [each.person_id for each in Subscriptions(home.state).all("default")] == ["005A"]
    assert home.directory().find("Bo Chen").manager_id == "005A"
    assert before.fingerprint in covered(home.state, "mia", Scope.of("default", "mia", "005A"))


def test_a_briefing_in_the_console_follows_a_merge(home):
    load(home, BY_NAME, BY_ID)
    amend(home, "005A", team="East")
    ann = home.directory().find("Ann Lee")
    where = Place("web", "default", ann.id, direct=True), None, Account("web", "default", ann.id)
    Subscriptions(home.state).save(
        Subscription("default", "daily", *where, ann.id, Schedule(time(8), "UTC"), "en", datetime.now(UTC))
    )
    load(home, BOTH)
    [moved] = Subscriptions(home.state).all("default")
    assert moved.person_id == moved.subscriber.user == moved.place.chat == "005A"


def test_a_token_outlasts_the_export_that_first_names_its_person(home):
    secret = Tokens(home.records).issue(add(home, "Ann Lee", "ann@example.com"), "test")
    load(home, BOTH)
    assert Tokens(home.records).find(secret).person_id == home.directory().find("Ann Lee").id


def test_a_leaver_stays_out_when_the_import_dies_at_its_commit(home, monkeypatch):
    load(home, BY_NAME, BY_ID)
    amend(home, "Ann Lee", active=False)
    transaction = Store.transaction
    with monkeypatch.context() as patch:
        patch.setattr(Store, "transaction", lambda store, keep: transaction(store, keep=False))
        load(home, BOTH)
    assert [person.active for person in home.directory()] == [False, False]
    load(home, BOTH)
    assert [person.active for person in home.directory()] == [False]


def test_a_later_namesake_inherits_nothing_from_a_dropped_id(home):
    load(home, BY_NAME, BY_ID)
    amend(home, "Ann Lee", role="admin", email="ann@example.com")
    load(home, BOTH, BOTH.replace("Ann Lee", "Ann Park"), BY_NAME)
    assert {person.name: person.role for person in home.directory()} == {
        "Ann Park": "admin",
        "Ann Lee": "rep",
    }


def test_a_leaver_who_turns_out_to_be_one_of_two_lets_neither_in(home):
    load(home, "Name,Team\nWang Wei,East\n")
    amend(home, "Wang Wei", active=False)
    report = load(home, "Name,Email,Team\nWang Wei,wei1@example.com,East\nWang Wei,wei2@example.com,West\n")
    assert [person.active for person in home.directory()] == [False, False]
    assert "That holds for them all" in report.notes[0]
