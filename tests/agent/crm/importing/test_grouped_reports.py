"""One made-up pipeline, grouped as reports and spreadsheets group it."""

import pytest

pytestmark = pytest.mark.quick


DEALS = """SELECT o.name, status, amount, p.name FROM opportunities o LEFT JOIN people p ON p.id = o.owner_id
    ORDER BY o.name"""
RIGHT = [("A", "open", 1, "Ann"), ("B", "open", 2, "Ann"), ("C", "open", 4, "Bo"), ("D", "won", 8, "Ann")]
RIGHT += [("E", "won", 16, "Bo"), ("F", "won", 32, "Bo")]

REPORTS = {
    "two levels with subtotals": """,Pipeline,,,,
        ,Stage ↑,Opportunity Owner ↑,,Opportunity Name,Amount
        ,Proposal,Ann,,A,1|,,,,B,2|,,Subtotal,Sum,,3|,,,Count,2,|,,Bo,,C,4|,,Subtotal,Sum,,4
        ,Subtotal,,Sum,,7|,,,Avg,,2.33
        ,Closed Won,Ann,,D,8|,,Bo,,E,16|,,,,F,32|,Total,,Sum,,63|,Confidential Information,,,,""",
    "counts in place of subtotals": """Owner ↑,Stage ↓,Deal,Amount
        Ann (3),Proposal (2),A,1|,,B,2|,Won (1),D,8|Bo (3),Proposal (1),C,4|,Won (2),E,16|,,F,32""",
    "the outer group repeated": """Owner ↑,Stage ↑,Deal,Amount
        Ann,Proposal,A,1|Ann,,B,2|Ann,Won,D,8|Bo,Proposal,C,4|Bo,Won,E,16|Bo,,F,32""",
    "sums of every shape": """Deal,Owner,Stage,Amount
        A,Ann,Demo,1|B,Ann,Demo,2|,Ann,Subtotal,3|C,Bo,Demo,4|,,,4|Demo (3),,,7|D,Ann,Won,8|Subtotal: Ann,,,8
        E,Bo,Won,16|F,Bo,Won,32|Subtotal,,Won,56""",
    "a pivot table": """Stage,Owner,Deal,Sum of Amount
        Proposal,Ann,A,1|,,B,2|,Bo,C,4|Proposal Total,,,7|Won,Ann,D,8|,Bo,E,16|,,F,32|Grand Total,,,63""",
    "an outline": """Stage,Owner,Deal,Sum of Amount
        Proposal,,,7|,Ann,,3|,,A,1|,,B,2|,Bo,,4|,,C,4|Won,,,56|,Ann,,8|,,D,8|,Bo,,48|,,E,16|,,F,32""",
    "nested headings": """Opportunity,Salesperson,Expected Revenue,Stage
        Ann (3),,11,|    New (2),,3,|A,Ann,1,New|B,Ann,2,New|    Won (1),,8,|D,Ann,8,Won
        Bo (3),,52,|    New (1),,4,|C,Bo,4,New|    Won (2),,48,|E,Bo,16,Won|F,Bo,32,Won""",
    "headings in place of a column": """Opportunity,Salesperson,Expected Revenue
        New (3),,7|A,Ann,1|B,Ann,2|C,Bo,4|Qualified (0),,0|Won (3),,56|D,Ann,8|E,Bo,16|F,Bo,32""",
    "named headings": """Opportunity Name,Account Name,Amount
        Stage: Proposal (3 records)|,,7|Owner: Ann (2 records)|A,X,1|B,X,2|Owner: Bo (1 record)|C,X,4
        Stage: Closed Won (3 records)|,,56|Owner: Ann (1 record)|D,X,8|Owner: Bo (2 records)|E,X,16|F,X,32
        Grand Totals (6 records)|,,63""",
    "a header for each group": """Proposal|Deal,Owner,Amount|A,Ann,1|B,Ann,2|C,Bo,4||Won|Deal,Owner,Amount
        D,Ann,8|E,Bo,16|F,Bo,32""",
    "Chinese subtotals": """负责人,商机名称,销售阶段,金额
        Ann,A,方案报价,1|,B,方案报价,2|,D,赢单,8
        Ann 小计,,,11|Bo,C,方案报价,4|,E,赢单,16|,F,赢单,32|,小计,,52|合计,,,63""",
    "Chinese headings": """商机名称,负责人,金额
        阶段：方案报价（3条）,,|A,Ann,1|B,Ann,2|C,Bo,4|小计,,7
        阶段：赢单（3条）,,|D,Ann,8|E,Bo,16|F,Bo,32""",
    "German subtotals": """Name,Inhaber,Phase,Betrag
        A,Ann,Angebot,1|B,Ann,,2|C,Bo,,4|Zwischensumme,,,7|D,Ann,Gewonnen,8|E,Bo,,16|F,Bo,,32|Summe,,,63""",
}


def text_of(report):
    return "".join(f"{line.strip()}\n" for line in report.replace("|", "\n").splitlines())


@pytest.mark.parametrize("shape", REPORTS)
def test_a_grouped_report_gives_the_deals_of_the_plain_list(company, shape):
    company.load(text_of(REPORTS[shape]))
    assert company.rows(DEALS) == RIGHT


def test_gaps_that_may_be_groups_are_asked_about_once(company):
    export = text_of("Owner,Deal,Stage,Amount|Ann,A,Won,1|,B,Won,2|Bo,C,Won,4|,D,Won,8")
    assert company.question(export) == ["--blanks above", "--blanks empty"]
    company.load(export, blanks="above")
    company.load(export)
    assert [row[3] for row in company.rows(DEALS)] == ["Ann", "Ann", "Bo", "Bo"]


def test_a_deal_with_no_owner_in_a_plain_list_is_given_to_nobody(company):
    company.load(text_of("Owner ↑,Deal,Stage,Amount|Ann,A,Won,1|Ann,B,Won,2|Total,,,3|Bo,C,Won,4|,D,Won,8"))
    assert [row[3] for row in company.rows(DEALS)] == ["Ann", "Ann", "Bo", None]


def test_a_deal_whose_name_ends_in_a_number_is_no_heading(company):
    company.load(text_of("Deal,Owner,Stage,Amount|Licences (3),Ann,Won,1|Seats (2),Ann,Won,2"))
    assert company.column("SELECT name FROM opportunities ORDER BY 1") == ["Licences (3)", "Seats (2)"]


def test_a_summary_is_not_taken_for_deals(company):
    assert "is a summary" in company.refusal(text_of("Owner,Stage,Sum of Amount,Record Count|Ann,Won,9,2"))


def test_a_title_is_no_heading(company):
    company.load(text_of("Closed Won and open|Deal,Owner,Stage,Amount|A,Ann,Demo,1|B,,,2|C,Ann,Demo,4"))
    assert company.column("SELECT status FROM opportunities") == ["open"] * 3


def test_a_heading_closes_deals_that_keep_their_stage(company):
    company.load(text_of("Deal,Owner,Stage,Amount|Lost (1),,,1|A,Ann,Demo,1|Won (1),,,2|B,Ann,Won,2"))
    assert company.column("SELECT status FROM opportunities ORDER BY name") == ["lost", "won"]
