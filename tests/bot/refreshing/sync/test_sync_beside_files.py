"""Files that are imported while a CRM is connected."""

import pytest

from agent.core.errors import InputRefused

ROSTER = """Name,Email,Manager,Role
Mia Moss,mia@example.com,,Rep
Ann Archer,ann@example.com,Mia Moss,Rep
Bob Brook,bob@example.com,,Rep
"""
with_users = pytest.mark.parametrize("crm_name", ["salesforce", "hubspot"])


@with_users
def test_a_sync_gives_back_no_role_or_place_that_a_roster_took(site):
    zed = site.crm.add("people", name="Zed Young", email="zed@example.com")
    site.connect()
    site.wait(minutes=1)
    site.imports("roster.csv", ROSTER, full=True)
    site.sync(whole=True)
    assert site.amounts("Mia Moss") == {"Cedar rollout": 4000}
    assert not site.home.directory().matching("Zed Young")

    site.crm.edit("opportunities", site.birch_deal, owner_id=zed)
    for _ in range(2):
        site.sync(whole=True)
    assert site.amounts("Zed Young") == {"Birch rollout": 2000}


def test_an_export_cannot_hand_a_deal_back_to_its_last_owner(site):
    site.connect()
    site.wait(minutes=1)
    site.crm.edit("opportunities", site.acme_deal, owner_id=site.bob)
    site.sync()
    site.wait(minutes=1)
    export = f"Opportunity ID,Name,Owner,Stage,Amount\n{site.acme_deal},Acme rollout,Ann Archer,Proposal,1\n"
    with pytest.raises(InputRefused, match=r"deals\.csv would overwrite .*sources remove"):
        site.imports("deals.csv", export)
    assert site.amounts("Ann Archer") == {}


@with_users
def test_a_file_changes_only_records_that_are_not_the_crms(site):
    site.connect()
    header = "Account ID,Account Name,Owner,Industry"
    for industry in ("Retail", "Energy"):
        site.wait(minutes=1)
        site.imports("ours.csv", f"{header}\nc9,Dune,Ann Archer,{industry}\n")
    for row, full in ((f"{site.birch},Birch,Ann Archer,", False), ("c9,Dune,Ann Archer,Food", True)):
        with pytest.raises(InputRefused, match="would overwrite"):
            site.imports("theirs.csv", f"{header}\n{row}\n", full=full, force=True)
    seen = site.rows("SELECT name, industry FROM customers ORDER BY 1", "Ann Archer")
    assert seen == [("Acme", None), ("Dune", "Energy")]
