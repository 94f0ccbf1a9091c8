"""Users, their managers and leavers, and a home that exports fed before."""

import pytest

from agent.crm.importing import UnusualLoss
from bot.people.staff_changes import StaffChanges

ROSTER = "Name,Email,Manager\nMia Moss,mia@example.com,\nAnn Archer,ann@example.com,Mia Moss\n"
with_users = pytest.mark.parametrize("crm_name", ["salesforce", "hubspot"])
only_salesforce = pytest.mark.parametrize("crm_name", ["salesforce"])


def person(site, name):
    return site.home.directory().find(name)


def amend(site, name, change, *values, **options):
    changes = StaffChanges(site.home.records, site.home.directory())
    getattr(changes, change)(changes.directory.find(name), *values, **options)
    changes.save()


def edit(site, key, **values):
    site.wait(minutes=1)
    site.crm.edit("people", key, **values)
    return " ".join(site.sync().notes)


@with_users
def test_a_leaver_loses_access_for_good_and_their_manager_keeps_their_deals(site):
    site.connect()
    site.imports("roster.csv", ROSTER)
    assert "Deactivated here too: Ann Archer" in edit(site, site.ann, is_active=False)
    assert site.amounts("Ann Archer") == {}
    assert "Acme rollout" in site.amounts("Mia Moss")
    assert "people reactivate" in edit(site, site.ann, is_active=True)
    site.sync(whole=True)
    assert not person(site, "Ann Archer").active


@with_users
def test_a_leaver_whom_an_admin_lets_back_in_stays_in(site):
    site.crm.edit("people", site.ann, is_active=False)
    site.connect()
    assert not person(site, "Ann Archer").active
    amend(site, "Ann Archer", "set_active", active=True)
    site.sync(whole=True)
    assert person(site, "Ann Archer").active


def test_the_rosters_managers_stay_where_the_crm_names_none(site):
    site.crm.edit("people", site.ann, manager_id=None)
    site.imports("roster.csv", ROSTER)
    before = person(site, "Ann Archer").id
    site.connect()
    site.sync(whole=True)
    assert "Acme rollout" in site.amounts("Mia Moss")
    assert (person(site, "Ann Archer").id, len(site.home.directory())) == (before, 3)


@only_salesforce
def test_a_manager_whom_the_crm_takes_away_loses_the_records(site):
    site.connect()
    assert len(site.amounts("Mia Moss")) == 3
    edit(site, site.ann, manager_id=None)
    assert set(site.amounts("Mia Moss")) == {"Birch rollout", "Cedar rollout"}


@only_salesforce
def test_a_sync_gives_back_no_role_and_makes_no_admin(site):
    site.connect()
    amend(site, "Mia Moss", "set_role", "rep")
    site.sync(whole=True)
    assert {each.role for each in site.home.directory()} == {"rep"}


@only_salesforce
def test_a_new_address_is_followed_unless_it_is_an_admins(site):
    site.connect()
    amend(site, "Mia Moss", "set_role", "admin")
    site.crm.edit("people", site.mia, email="other@example.com")
    edit(site, site.ann, email="archer@example.com")
    assert [person(site, it).email for it in ("Mia Moss", "Ann Archer")] == [
        "mia@example.com",
        "archer@example.com",
    ]
    assert "Mia Moss is an admin" in " ".join(site.health.warnings)


@only_salesforce
def test_a_circle_of_managers_is_cut_and_reported(site):
    site.crm.edit("people", site.mia, manager_id=site.ann)
    assert any(
        "Mia Moss → Ann Archer" in each or "Ann Archer → Mia Moss" in each for each in site.connect().warnings
    )
    assert not (person(site, "Mia Moss").manager_id and person(site, "Ann Archer").manager_id)


def export(site, *, with_ids):
    deals = (
        (site.acme_deal, "Acme rollout,Acme,Ann Archer,Qualification,900"),
        (site.birch_deal, "Birch rollout,Birch,Bob Brook,Qualification,2000"),
        (site.cedar_deal, "Cedar rollout,Cedar,Mia Moss,Qualification,4000"),
        ("006000000000999", "Long gone,Cedar,Mia Moss,Qualification,5"),
    )
    rows = [("Opportunity ID", "Opportunity Name,Account Name,Owner,Stage,Amount"), *deals]
    short = 15 if site.name == "salesforce" else None  # as its reports have them
    return "".join(f"{key[:short]},{rest}\n" if with_ids else f"{rest}\n" for key, rest in rows)


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_home_that_exports_fed_connects_without_doubling_a_record(site, with_ids):
    site.imports("deals.csv", export(site, with_ids=with_ids))
    before = {table: set(site.rows(f"SELECT id, name FROM {table}")) for table in ("people", "customers")}
    deals = dict(site.rows("SELECT name, id FROM opportunities"))
    assert "now retired: 1" in " ".join(site.connect().notes)
    assert site.amounts() == {"Acme rollout": 1000, "Birch rollout": 2000, "Cedar rollout": 4000}
    assert dict(site.rows("SELECT name, id FROM opportunities")).items() < deals.items()
    assert {table: set(site.rows(f"SELECT id, name FROM {table}")) for table in before} == before

    site.wait(minutes=1)
    site.crm.edit("opportunities", site.birch_deal, amount=1)
    site.crm.delete("opportunities", site.acme_deal)
    site.sync()
    assert site.amounts() == {"Birch rollout": 1, "Cedar rollout": 4000}


def test_connecting_to_a_crm_that_lacks_most_deals_changes_nothing_until_it_is_forced(site):
    site.imports(
        "deals.csv", "Deal ID,Name,Owner,Stage,Amount\nd1,One,Zed Young,Won,1\nd2,Two,Zed Young,Won,2\n"
    )
    with pytest.raises(UnusualLoss, match=r"2 of the 2 deals.*--force"):
        site.connect()
    assert site.amounts() == {"One": 1, "Two": 2}
    site.connect(force=True)
    assert len(site.amounts()) == 3
