"""Values that SQLite takes, which must not stop an import or a sync on PostgreSQL."""

from tests.syncing import Site


def test_a_whole_number_may_be_above_two_billion(tmp_path, postgres_url):
    with Site("hubspot", tmp_path, SALESCOACH_STATE_URL=postgres_url) as site:
        site.imports("accounts.csv", "Account Name,Employees\nAcme,13800138000\n")
        site.imports("orders.csv", "Order ID,Customer,Quantity,Order date\no1,Acme,5000000000,2026-03-01\n")
        site.imports("calls.csv", "Call ID,Owner,Start time,Duration\nc1,Ann,2026-03-02 10:00,99999999 h\n")
        assert site.rows("SELECT employees FROM customers") == [(13_800_138_000,)]
        assert site.rows("SELECT SUM(quantity) FROM orders") == [(5_000_000_000,)]
        assert site.rows("SELECT duration_minutes FROM conversations") == [(5_999_999_940,)]
