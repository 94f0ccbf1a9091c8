"""Made-up records under the headers that each CRM writes."""

import pytest
from openpyxl import Workbook

pytestmark = pytest.mark.quick


DEALS = """
    SELECT o.name, c.name, p.name, status, amount, expected_close_on, closed_on FROM opportunities o
    LEFT JOIN customers c ON c.id = o.customer_id LEFT JOIN people p ON p.id = o.owner_id ORDER BY amount DESC
"""
EXPORTS = {
    "salesforce report": """Opportunity Owner,Account Name,Opportunity Name,Stage,Amount,Close Date
Ann Lee,Acme,Pilot,Closed Won,"$12,000.00",3/15/2026
Bo Chen,Globex,Renewal,Negotiation,"$5,000.00",7/1/2026
Grand Totals (2 records)

Confidential Information - Do Not Distribute
""",
    "hubspot": """Record ID,Deal Name,Deal Stage,Close Date,Deal owner,Amount,\
Associated Company,Associated Company IDs
1,Pilot,closedwon,2026-03-15 10:30,Ann Lee,12000.0,Acme;Initech,71;73
2,Renewal,Contract Sent,2026-07-01 09:00,Bo Chen,5000.0,Globex,72
""",
    "pipedrive": """Deal - ID,Deal - Title,Deal - Value,Deal - Currency of Value,\
Deal - Organization,Deal - Owner,Deal - Stage,\
Deal - Status,Deal - Expected close date,Deal - Won time,Deal - Lost time
1,Pilot,12000,USD,Acme,Ann Lee,Proposal Made,Won,,2026-03-15 10:30:00,
2,Renewal,5000,USD,Globex,Bo Chen,Signed,Open,2026-07-01,,
3,Mistake,9,USD,Globex,Bo Chen,Qualified,Deleted,,,
""",
    "chinese crm": """商机列表
商机编号,商机名称,客户名称,负责人,销售阶段,商机金额（万元）,预计成交日期,实际成交日期
SJ1,Pilot,Acme,Ann Lee,6.赢单（100%）,1.2,,2026年3月15日
SJ2,Renewal,Globex,Bo Chen,商务谈判,0.5,2026年7月1日,
合计,,,,,1.7,,
""",
    "feishu base": """商机,关联客户,跟进人,状态,预计金额,成交金额,结单日期
Pilot,Acme,@Ann Lee,已成交,"¥15,000","¥12,000",2026/03/15
Renewal,Globex,@Bo Chen,跟进中,"¥5,000",,2026/07/01
,,,,"¥20,000",,
""",
}


@pytest.mark.parametrize("source", EXPORTS)
def test_each_crms_deals_mean_the_same(company, source):
    company.load(EXPORTS[source])
    assert company.rows(DEALS) == [
        ("Pilot", "Acme", "Ann Lee", "won", 12000, None, "2026-03-15"),
        ("Renewal", "Globex", "Bo Chen", "open", 5000, "2026-07-01", None),
    ]


@pytest.mark.parametrize(
    ("kind", "header"),
    [
        (
            "people",
            "Id,Username,LastName,FirstName,Name,CompanyName,Title,Email,ProfileId,ManagerId,AccountId",
        ),
        ("people", "工号,姓名,部门,直属上级,邮箱"),
        ("customers", "Record ID,Company name,Company owner,Industry,Country/Region"),
        ("customers", "Organization - ID,Organization - Name,Organization - Owner"),
        ("customers", "客户编号,客户名称,所属行业,负责人,客户级别"),
        ("contacts", "Id,AccountId,LastName,FirstName,Name,Phone,ReportsToId,Email,Title,Department,OwnerId"),
        ("contacts", "Person - Name,Person - Organization,Person - Email - Work,Person - Owner"),
        ("contacts", "姓名,客户名称,职务,手机,是否决策人"),
        ("products", "产品名称,产品系列,单价"),
        ("orders", "Id,OwnerId,AccountId,OrderNumber,EffectiveDate,Status,TotalAmount"),
        ("orders", "订单编号,客户名称,负责人,产品,数量,订单金额,订单状态,下单日期"),
        (
            "tasks",
            "Id,WhoId,WhatId,Subject,ActivityDate,Status,Priority,OwnerId,Description,AccountId,IsClosed",
        ),
        ("tasks", "Activity - Subject,Activity - Type,Activity - Due date,Activity - Done,Activity - Deal"),
        ("conversations", "Record ID,Call Title,Activity date,Call duration,Call notes,Activity assigned to"),
        ("conversations", "客户名称,跟进人,跟进时间,跟进方式,跟进内容"),
        ("quotas", "姓名,季度,销售目标（万元）"),
        ("quotas", "Sales rep,Team,Start date,End date,Quota"),
    ],
)
def test_the_kind_is_told_from_the_headers_alone(company, kind, header):
    assert [sheet.kind for sheet in company.load(header + "\n").sheets] == [kind]


def test_names_and_addresses_alone_are_not_taken_for_staff(company):
    export = "Name,Email\nZoe Park,zoe@example.com\n"
    assert "--kind" in company.refusal(export)
    company.load(export, kind="people")
    assert company.directory().find("zoe@example.com").name == "Zoe Park"


def test_the_other_kinds_land_in_their_tables(company):
    company.load(
        "Order number,Customer,Owner,Deal,Quantity,Amount,Status,Order date\n"
        "007,,Ann Lee,Pilot,2,90,已发货,2026-03-20\n",
        "Subject,Deal,Assigned to,Due date,Status\n"
        "Quote,Pilot,Bo Chen,2026-03-01,Completed\nDemo,Other,Bo Chen,,Open\n",
        "客户,跟进人,跟进时间,跟进方式,通话时长(秒),跟进内容\n"
        "Acme,Ann Lee,2026-03-02 15:05,电话,1800,谈了价格\n"
        "Acme,Ann Lee,2027-01-01 10:00,拜访,,计划\n",
        "姓,名,客户名称,职务,是否决策人\n王,芳,Acme,CFO,是\n",
        EXPORTS["hubspot"],
    )
    [acme] = company.column("SELECT id FROM customers WHERE name = 'Acme'")
    assert company.rows("SELECT id, customer_id, opportunity_id, quantity, amount, status FROM orders") == [
        ("007", acme, "1", 2, 90, "shipped")
    ]
    assert company.rows("SELECT title, opportunity_id, done_on FROM tasks ORDER BY 1") == [
        ("Demo", None, None),
        ("Quote", "1", "2026-03-01"),
    ]
    assert company.rows("SELECT DATE(started_at), channel, duration_minutes, summary FROM conversations") == [
        ("2026-03-02", "phone", 30, "谈了价格")
    ]
    assert company.rows("SELECT name, customer_id, is_decision_maker FROM contacts") == [("王芳", acme, 1)]


@pytest.mark.parametrize(
    "export",
    [
        "Rep,Period,Quota\nAnn Lee,Q1 FY2027,100\nAnn Lee,2027-Q2,200\n",
        "Rep,Year,Quarter,Target\nAnn Lee,2027,1,100\nAnn Lee,2027,Q2,200\n",
        "Rep,Start date,End date,Quota\n"
        "Ann Lee,2026-04-01,2026-06-30,100\nAnn Lee,2026-07-01,2026-09-30,200\n",
        "Rep,Q1 2027,Q2 2027,Q3 2027,Total\nAnn Lee,100,200,,300\n",
        "姓名,年度,第一季度,第二季度\nAnn Lee,2027,100,200\n",
    ],
)
def test_quotas_are_per_person_and_period(company, export):
    company.load(("quotas.csv", export.replace("200", "150")), fiscal_year_starts=4)
    company.load(("quotas.csv", export))
    assert company.rows("SELECT starts_on, ends_on, amount FROM quotas ORDER BY 1", "Ann Lee") == [
        ("2026-04-01", "2026-06-30", 100),
        ("2026-07-01", "2026-09-30", 200),
    ]


def test_two_quotas_for_one_period_are_refused(company):
    assert "same person and period" in company.refusal("Rep,Period,Quota\nAnn,2026-Q1,1\nAnn,Q1 2026,2\n")


def test_a_workbook_gives_every_sheet_that_is_an_export(company):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    for title, rows in {
        "Deals": [["Deal", "Owner", "Stage", "Amount"], ["Pilot", "Ann Lee", "Won", 1.234]],
        "Team": [["Name", "Manager"], ["Ann Lee", "Cy Park"]],
    }.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(company.folder / "crm.xlsx")
    report = company.load(company.folder / "crm.xlsx")
    assert company.column("SELECT amount FROM opportunities", "Cy Park") == [1.234]
    assert report.notes[0].startswith("Left out: crm.xlsx [Sheet]")


ODD = "Ref,Who,Phase,Net,Amount,When\nA,Ann Lee,Inked,10,99,03/04/2026\n"
ODD_OPTIONS = {
    "columns": {"Ref": "id", "who": "owner", "stage": "Phase", "Net": "amount", "When": "close_date"},
    "stages": {"inked": "won"},
    "dates": "dmy",
}


def test_a_mapping_is_remembered_for_files_with_the_same_headers(company):
    assert "--map" in company.refusal(ODD)
    company.load(ODD, **ODD_OPTIONS)
    later = "who,Ref,Phase,Net,Amount,When\nAnn Lee,B,Inked,20,99,05/04/2026\n"
    company.load(("next week.csv", later))
    assert company.rows("SELECT id, status, amount, closed_on FROM opportunities") == [
        ("A", "won", 10, "2026-04-03"),
        ("B", "won", 20, "2026-04-05"),
    ]
    assert "--map" in company.refusal(later, forget=True)
    assert "--map" in company.refusal(later, org="other")


def test_a_dry_run_reports_the_mapping_and_changes_nothing(company):
    before = company.dump()
    lines = list(company.load(ODD, dry_run=True, **ODD_OPTIONS).lines())
    assert lines[:2] == ["export1.csv: 1 opportunities (1 new, 0 updated)", "  Ref → id"]
    assert {"  Amount → amount_2", "  Inked (won): 1 for 10", "Dry run: nothing was changed."} <= set(lines)
    assert company.dump() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"Nett": "amount"}}, "names no column"),
        ({"columns": {"Amount": "money"}}, "have no field 'money'"),
        ({"kind": "leads"}, "--kind cannot be"),
        ({"rates": {"EUR": 0}}, "is not a rate"),
        ({"fiscal_year_starts": 13}, "--fiscal-year-starts cannot be"),
        ({"currency": "dollars"}, "three-letter code"),
    ],
)
def test_a_mistaken_option_is_refused(company, options, message):
    assert message in company.refusal(EXPORTS["hubspot"], **options)


def test_two_columns_of_one_name_are_refused(company):
    assert "two columns have this name" in company.refusal("Deal,Stage,Amount,Amount\nA,Won,1,2\n")


@pytest.mark.parametrize(
    ("stage", "status"),
    [("Closed Lost - Price", "lost"), ("7 - Closed Won", "won"), ("输单-价格", "lost"), ("待签约", "open")],
)
def test_a_stage_keeps_its_word_and_gets_a_status(company, stage, status):
    company.load(f"Deal,Stage,Amount\nA,{stage},1\n")
    assert company.rows("SELECT stage, status FROM opportunities") == [(stage, status)]


@pytest.mark.parametrize("stage", ["Closed", "未成交", "Almost won"])
def test_a_stage_that_could_be_won_or_lost_is_refused(company, stage):
    assert f'--stage "{stage}=won"' in company.refusal(f"Deal,Stage,Amount\nA,{stage},1\n")


def test_progress_counts_the_rows_of_each_step(company):
    seen = []
    company.load("Deal,Stage,Amount\n" + "A,Won,1\n" * 1500, progress=seen.append)
    assert [(each.step, each.rows) for each in seen] == [
        *[(step, rows) for step in ("reading", "checking") for rows in (1000, 1500)],
        ("saving", 1500),
    ]


def test_a_closed_deal_whose_outcome_no_column_gives_is_refused(company):
    assert '--stage "Shipped=won"' in company.refusal("Deal,Stage,Is closed\nA,Shipped,true\n")


def test_more_people_than_the_limit_are_refused(company):
    assert "more than 50,000" in company.refusal("Name,Team\n" + "Ann Lee,East\n" * 50_001)
