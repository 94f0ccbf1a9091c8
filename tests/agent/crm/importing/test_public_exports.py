import pytest

TOTALS = "SELECT status, COUNT(*), SUM(amount), COUNT(customer_id) FROM opportunities GROUP BY 1 ORDER BY 1"
MAVEN = [("lost", 2473, 0, 2473), ("open", 2089, None, 2089 - 1425), ("won", 4238, 10_005_534, 4238)]
FILES = ("sales_pipeline", "accounts", "products", "sales_teams")


@pytest.fixture
def maven(public_data):
    return [public_data / "maven-crm" / f"{name}.csv" for name in FILES]


def test_maven_has_its_totals_teams_and_products(company, maven):
    company.load(*maven)
    assert company.rows(TOTALS) == MAVEN
    assert company.rows("SELECT role, COUNT(*), COUNT(email) FROM people GROUP BY 1") == [
        ("manager", 6, 0),
        ("rep", 35, 0),
    ]
    assert company.column("SELECT COUNT(*) FROM people WHERE team = 'Cara Losch'") == [7]
    assert company.column("SELECT COUNT(*) FROM customers") == [85]
    assert company.column("SELECT COUNT(*) FROM opportunities o JOIN products p ON p.name = o.product") == [
        8800
    ]
    assert company.rows(
        "SELECT name, stage, opened_on, closed_on FROM opportunities WHERE id = 'Z063OYW0'"
    ) == [("Isdom – GTX Pro", "Won", "2016-10-25", "2017-03-11")]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
def test_maven_is_the_same_one_file_at_a_time_under_any_names(new_company, maven, order):
    together, apart = new_company(), new_company()
    together.load(*maven)
    for index in order:
        apart.load(maven[index].read_bytes())
    assert apart.dump() == together.dump()


def test_maven_as_others_saved_it_is_the_same_deals(company, maven, public_data):
    company.load(*maven)
    # The first has two more columns, which are filled for all but the 500 deals that are only prospects.
    for saved, updated in (("maven-resaved-a", 8300), ("maven-resaved-a", 0), ("maven-resaved-b", 0)):
        [sheet] = company.load(public_data / "exports" / saved / "sales_pipeline.csv").sheets
        assert (sheet.added, sheet.updated, sheet.changes) == (0, updated, 0)
    assert [field.name for field in company.crm.fields("opportunities")] == [
        "engage_quarter",
        "close_quarter",
    ]


def test_a_lone_deals_file_without_ids_imports_and_later_gains_them(company, maven, public_data):
    company.load(public_data / "exports/maven-resaved-b/sales_pipeline.csv")
    assert company.rows(TOTALS) == [MAVEN[0], MAVEN[2]]
    assert len(company.directory()) == 30
    company.load(maven[0])
    assert company.rows(TOTALS) == MAVEN


def test_salesforce_api_export_has_its_totals(company, public_data):
    company.load(*sorted((public_data / "exports/salesforce").glob("*.csv")))
    assert company.column("SELECT COUNT(*) FROM customers") == [94]
    assert company.rows("SELECT COUNT(*), ROUND(SUM(amount), 2) FROM opportunities") == [(58, 1_562_972.06)]
    assert company.rows("SELECT COUNT(closed_on), SUM(amount) FROM opportunities WHERE status = 'won'") == [
        (34, 814_000)
    ]
