"""Two machines keep one copy on PostgreSQL."""

from bot.refreshing.sync import run
from tests.syncing import Site


def test_either_machine_goes_on_from_the_others_cursor(tmp_path, postgres_url):
    with Site("salesforce", tmp_path, SALESCOACH_STATE_URL=postgres_url) as site:
        site.crm.add_field("opportunities", "Seats", "number")
        site.seed().connect()
        other = site.home_with(SALESCOACH_HOME=str(tmp_path / "other"))
        site.wait(minutes=1)
        site.crm.edit("opportunities", site.acme_deal, stage="Proposal", Seats=3)
        site.crm.delete("opportunities", site.birch_deal)
        site.wait(minutes=1)
        assert not run.sync(other).is_whole
        other.close()
        assert site.rows("SELECT stage, seats FROM opportunities", "Ann Archer") == [("Proposal", 3)]
        assert not any(it.updated or it.added or it.removed for it in site.sync(whole=True).objects)
        assert site.rows("SELECT new_value FROM opportunity_changes") == [("Proposal",)]
        assert (len(site.amounts()), site.refreshed_at) == (2, site.now)
