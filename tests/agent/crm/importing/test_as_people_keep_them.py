"""Spreadsheets kept by hand, and the quirks of particular CRMs. All rows are made up."""

from datetime import date

import pytest
from openpyxl import Workbook

pytestmark = pytest.mark.quick


AMOUNTS = "SELECT amount FROM opportunities ORDER BY name"
QUOTAS = "SELECT starts_on, ends_on, amount FROM quotas ORDER BY starts_on"


@pytest.fixture
def workbook(tmp_path):
    def save(rows, merged=(), formats=None):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merged:
            book.active.merge_cells(cells)
        for cell, number_format in (formats or {}).items():
            book.active[cell].number_format = number_format
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.mark.parametrize(
    ("title", "header", "amount", "currency"),
    [
        ("单位：万元", "金额", 120_000, "CNY"),
        ("商机表（单位：人民币万元）", "金额", 120_000, "CNY"),
        ("单位：万元  制表人：张伟", "金额", 120_000, "CNY"),
        ("单位：万元", "金额（元）", 12, "CNY"),
        ("单位：华东分公司", "金额", 12, None),
        ("商机表", "金额（含税万元）", 120_000, "CNY"),
        ("Pipeline (amounts in $000s)", "Amount", 12_000, "USD"),
        ("All figures in thousands of EUR.", "Amount", 12_000, "EUR"),
        ("In thousands", "Amount ($M)", 12_000_000, "USD"),
        ("Deals (over $1 million)", "Amount", 12, None),
        ("Deals in Europe by team (B)", "Amount", 12, None),
    ],
)
def test_a_unit_in_the_title_holds_unless_the_header_has_its_own(company, title, header, amount, currency):
    report = company.load(f"{title}\nDeal,Stage,{header}\nA,Won,12\n")
    assert (company.column(AMOUNTS), report.currency) == ([amount], currency)


def test_a_unit_in_a_footnote_holds_and_is_reported(company):
    [sheet] = company.load("商机,阶段,金额\nA,赢单,12\n\n注：金额单位为万元。\n").sheets
    assert company.column(AMOUNTS) == [120_000]
    assert "Amounts are multiplied by 10,000, as the text around the table says." in sheet.notes


@pytest.mark.parametrize(
    ("number_format", "amount"),
    [('0.00"万"', 120_000), ('"$"0\\K', 12_000), ('0!.0,"万"', 12), ('0\\.0000"万"', 12), ('#,##0,"K"', 12)],
)
def test_a_cell_format_that_labels_a_scale_counts_and_one_that_shortens_does_not(
    company, workbook, number_format, amount
):
    company.load(workbook([["Deal", "Stage", "Amount"], ["A", "Won", 12]], formats={"C2": number_format}))
    assert company.column(AMOUNTS) == [amount]


def test_a_merged_cell_holds_for_its_rows_but_a_merged_amount_counts_once(company, workbook):
    rows = [
        ["Pipeline"],
        ["Rep", "Deal", "Stage", "Amount", "Close date"],
        ["Ann Lee", "A", "Won", "5k", date(2026, 3, 4)],
        [None, "B"],
        [None, "Subtotal", None, "5k"],
        [None, "C", "Lost", 7],
    ]
    company.load(workbook(rows, ["A1:E1", "A3:A5", "C3:C4", "D3:D4", "E3:E4"]))
    assert company.rows(
        "SELECT name, status, amount, closed_on FROM opportunities ORDER BY name", "Ann Lee"
    ) == [("A", "won", 5000, "2026-03-04"), ("B", "won", None, "2026-03-04")]
    assert company.column(AMOUNTS) == [5000, None, 7]


def test_a_sum_with_no_label_beside_a_merged_name_is_no_deal(company, workbook):
    rows = [["Rep", "Deal", "Stage", "Amount"], ["Ann Lee", "A", "Won", 5], [None, None, None, 5]]
    company.load(workbook(rows, ["A2:A3"]))
    assert company.column(AMOUNTS) == [5]


@pytest.mark.parametrize("label", ["Total pipeline", "Weighted", "Average deal", "Count", "合计金额"])
def test_a_summary_row_is_no_deal(company, label):
    [sheet] = company.load(f"Deal,Rep,Stage,Amount\nTotal Energies,Ann Lee,Won,5\n{label},,,5\n").sheets
    assert company.column(AMOUNTS) == [5]
    assert "Rows left out as totals or footers: 3." in sheet.notes


def test_a_subtotal_after_a_name_is_no_deal_and_other_rows_with_no_stage_are_reported(company):
    rows = "Ann Lee,Total,Won,1\nAnn Lee,Zeta,,2\nAnn Lee,Subtotal,,3\n张伟,小计,,4\n"
    [sheet] = company.load(f"Rep,Customer,Stage,Amount\n{rows}").sheets
    assert company.column(AMOUNTS) == [1, 2]
    assert sheet.notes == [
        "Rows with no stage, which count as open: 1.",
        "Rows left out as totals or footers: 4, 5.",
    ]


@pytest.mark.parametrize(
    ("cell", "day"), [("Feb 2027", "2027-02-28"), ("Q1 2027", "2027-03-31"), ("2027年4月", "2027-04-30")]
)
def test_an_expected_month_or_quarter_is_its_last_day(company, cell, day):
    company.load(f"Deal,Stage,Expected close\nA,Proposal,{cell}\n")
    assert company.column("SELECT expected_close_on FROM opportunities") == [day]


@pytest.mark.parametrize("cell", ["Jan-27", "2027", "2027-02-30"])
def test_an_expected_date_that_is_no_plain_month_is_refused(company, cell):
    assert "is not a date" in company.refusal(f"Deal,Stage,Expected close\nA,Proposal,{cell}\n")


def test_an_amount_or_date_still_to_be_decided_is_empty(company):
    company.load("Deal,Stage,Amount,Close date\nA,待定,TBD,待定\n")
    assert company.rows("SELECT stage, amount, expected_close_on FROM opportunities") == [
        ("待定", None, None)
    ]


@pytest.mark.parametrize(
    ("stage", "status"),
    [("Gewonnen", "won"), ("Fermée/gagnée", "won"), ("Verloren", "lost"), ("Cerrada perdida", "lost")],
)
def test_european_words_close_a_deal(company, stage, status):
    company.load(f"Name;Kunde;Phase;Betrag\nA;Müller;{stage};1.200,50\n")
    assert company.rows("SELECT status, amount FROM opportunities") == [(status, 1200.5)]


def test_the_report_says_when_no_stage_closes_a_deal(company):
    [sheet] = company.load("Deal,Stage,Amount\nA,Demo,1\nB,Offert,2\n").sheets
    assert any(note.startswith("No stage counts as won or lost") for note in sheet.notes)


@pytest.mark.parametrize(
    "export",
    [
        "(Do Not Modify) Opportunity,Topic,Potential Customer,Owner,Status,Est. Revenue,Actual Revenue,"
        "Est. Close Date,Actual Close Date,Created On\n"
        "7,Pilot,Acme,Ann Lee,Won,15000,12000,2026-04-30,2026-03-15,2026-01-05\n",
        "Deal - ID,Deal - Title,Deal - Organization,Deal - Owner,Deal - Status,Deal - Value,"
        "Deal - Deal closed on,Deal - Deal created\n7,Pilot,Acme,Ann Lee,Won,12000,2026-03-15,2026-01-05\n",
        "Record ID,Deal Name,Associated Company,Deal owner,Deal Stage,Amount,Amount in company currency,"
        "Close Date,Create Date\n"
        "7,Pilot,Acme,Ann Lee (Deactivated User),Closed Won,1800000,12000,2026-03-15,2026-01-05\n",
        "唯一性ID（必填）,商机名称,客户名称,负责人,商机阶段,商机金额（万元）,结单日期,创建时间,生命状态\n"
        "7,Pilot,Acme,Ann Lee,赢单,1.2,2026-03-15,2026-01-05,正常\n"
        "8,Mistake,Acme,Ann Lee,验证客户,99,2026-03-15,2026-01-05,作废\n",
        "编号,商机名称,关联客户,跟进销售,跟进阶段,业务价值,预计交易日期,创建时间\n"
        "7,Pilot,Acme,@Ann Lee,✅ 已赢单,12000,2026/03/15,2026/01/05\n",
    ],
    ids=["dynamics", "pipedrive", "hubspot", "fxiaoke", "feishu base"],
)
def test_each_product_gives_the_same_deal(company, export):
    company.load(export)
    assert company.rows(
        "SELECT o.id, o.name, c.name, status, amount, opened_on, closed_on "
        "FROM opportunities o JOIN customers c ON c.id = o.customer_id",
        "Ann Lee",
    ) == [("7", "Pilot", "Acme", "won", 12000, "2026-01-05", "2026-03-15")]


def test_a_grid_of_quotas_takes_its_year_and_unit_from_the_title_and_leaves_out_sums(company):
    company.load("2026年销售目标（万元）\n姓名,1月,2月,一季度,全年\n张伟,10,20,30,30\n")
    assert company.rows(QUOTAS) == [
        ("2026-01-01", "2026-01-31", 100_000),
        ("2026-02-01", "2026-02-28", 200_000),
    ]


def test_a_grid_of_quotas_takes_a_fiscal_year_from_its_name(company):
    company.load(("FY27 quotas.csv", "Rep,Q1,Q2\nAnn Lee,1,2\n"), fiscal_year_starts=4)
    assert company.rows(QUOTAS) == [("2026-04-01", "2026-06-30", 1), ("2026-07-01", "2026-09-30", 2)]


@pytest.mark.parametrize(
    ("name", "periods"),
    [("quotas 2026-12-24.csv", "Q1,Q2"), ("2026 quotas.csv", "Dec,Jan"), ("FY27 quotas.csv", "Apr,May")],
)
def test_a_grid_of_quotas_whose_year_is_in_doubt_is_refused(company, name, periods):
    assert "does not say which year" in company.refusal((name, f"Rep,{periods}\nAnn Lee,1,2\n"))
