"""The columns that an import does not know become the company's own fields."""

import csv
import io
import random
from datetime import date

import pytest

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.fields import MAX_FIELDS
from agent.crm.importing.hiding import all_fields, decide
from agent.crm.importing.store import open_store
from tests.agent.crm.importing.conftest import NOW

MAY, JUNE = {"as_of": date(2026, 5, 1)}, {"as_of": date(2026, 6, 1)}


def deals(columns, first=1, separator=","):
    """An export with these columns beside an id and a stage."""
    rows = [[n, "Demo", *cells] for n, cells in enumerate(zip(*columns.values(), strict=True), first)]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([["Deal ID", "Stage", *columns], *rows])
    return text.getvalue()


def values(company, name):
    return company.column(f'SELECT "{name}" FROM opportunities ORDER BY CAST(id AS INTEGER)')


def types(company, table="opportunities"):
    return {field.name: field.unit or field.type for field in company.crm.fields(table)}


def notes(report):
    return "\n".join(report.lines())


TYPED = [
    ("ARR", ["$1,200.50", "(300)", "1.5k", "TBD"], "money", [1200.5, -300, 1500, None]),
    ("合同额度（万元）", ["12", "0.5", "3000元", ""], "money", [120_000, 5000, 3000, None]),
    ("Seats", ["10", "1,200", "N/A", "0"], "integer", [10, 1200, None, 0]),
    ("Term (M)", ["12", "24", "", "6"], "integer", [12, 24, None, 6]),
    ("Weight", ["1.5", "2", "1.250", ""], "number", [1.5, 2, 1.25, None]),
    ("Höhe", ["1.200,5", "1.200", "", "3"], "number", [1200.5, 1200, None, 3]),
    ("Discount", ["10%", "12.5 %", "0", ""], "percent", [10, 12.5, 0, None]),
    ("Margin %", ["10", "35", "", "0.5"], "percent", [10, 35, None, 0.5]),
    ("Renewal", ["03/04/2026", "25/12/2026", "", "-"], "date", ["2026-04-03", "2026-12-25", None, None]),
    (
        "Seen",
        ["2026-03-04 09:30", "2026-03-05", "", ""],
        "timestamp",
        ["2026-03-04 09:30:00", "2026-03-05 00:00:00", None, None],
    ),
    ("Signed NDA", ["Yes", "no", "是", ""], "boolean", [1, 0, 1, None]),
    ("Is Strategic", ["1", "0", "", "1"], "boolean", [1, 0, None, 1]),
    ("Pushes", ["1", "0", "", "1"], "integer", [1, 0, None, 1]),
    ("Rival", ["None", "NA", "N/A", "3M"], "text", ["None", "NA", None, "3M"]),
]
AS_WRITTEN = [
    ("Area", ["02134", "94110", "10001", "60601"]),
    ("Zip", ["12345", "94110", "10001", "60601"]),
    ("Desk", ["+14155550100", "+4420794600", "+861380013800", "+12125550100"]),
    ("Line", ["13800138000", "4155550100", "13900139000", "2125550100"]),
    ("Ticket", ["9007199254740993", "1", "2", "3"]),
    ("Version", ["1.10", "1.1", "2.0", "3"]),
    ("Term", ["12m", "24m", "6m", "1m"]),
    ("Lot", ["12E4", "3E1", "5", "6"]),
    ("Budget", ["$5", "$6", "ask Bob", "$7"]),
    ("Share", ["10%", "0.2", "5%", "1%"]),
    ("Kickoff", ["03/04/2026", "05/06/2026", "01/02/2026", "02/01/2026"]),
    ("Review", ["13/04/2026", "04/13/2026", "31/31/2026", "2026-02-30"]),
]


@pytest.mark.quick
def test_a_column_gets_the_narrowest_type_that_loses_no_value(company):
    report = company.load(deals({label: cells for label, cells, *_ in (*TYPED, *AS_WRITTEN)}))
    found = {
        field.label: (field.unit or ("money" if field.currency else field.type), values(company, field.name))
        for field in company.crm.fields("opportunities")
    }
    expected = {label.removesuffix("（万元）"): (kind, stored) for label, _, kind, stored in TYPED}
    assert found == expected | {label: ("text", cells) for label, cells in AS_WRITTEN}
    assert "“Budget” is text, and cannot be added up or sorted by value, since row 4" in notes(report)
    assert "“Kickoff” is text, since its dates can be read in two ways" in notes(report)


@pytest.mark.parametrize(("header", "full"), [("ARR（万元）", 205_000), ("ARR (k)", 20_500)])
def test_a_label_names_a_unit_only_while_the_values_are_in_it(company, header, full):
    def after(label, *cells):
        company.load(deals({label: cells}))
        [field] = company.crm.fields("opportunities")
        return field.name, field.label, values(company, field.name)

    assert after(header, "20.5", "") == ("arr", "ARR", [full, None])
    assert after(header, "20.5", "ask Bob") == ("arr", header, ["20.5", "ask Bob"])
    assert after(header, "20.5", "") == ("arr", "ARR", [full, None])
    assert after("ARR", "7", "8") == ("arr", "ARR", [7, 8])


def test_dates_are_read_in_the_sheets_order_and_have_no_say_in_it(company):
    company.load(deals({"Close Date": ["12/25/2026"], "Kickoff": ["03/04/2026"], "Audit": ["25/12/2026"]}))
    assert company.rows("SELECT kickoff, audit FROM opportunities") == [("2026-03-04", "2026-12-25")]


def test_names_follow_labels_and_never_clash(company):
    long = "很长" * 20
    labels = ["Lead Source", "区域", "Discount %", "Discount $", "Order", "2026 Plan", "Org", "Custom", "###"]
    company.load(deals({label: ["x"] for label in (*labels, f"{long}一", f"{long}二", 'a"; DROP--')}))
    assert list(types(company)) == [
        *(
            "lead_source",
            "区域",
            "discount",
            "discount_2",
            "order",
            "2026_plan",
            "org_2",
            "custom_2",
            "field",
        ),
        *(long[:21], f"{long[:19]}_2", "a_drop"),
    ]
    assert all(values(company, name) == ["x"] for name in types(company))


def test_two_columns_with_one_header_stay_two(company):
    for _ in range(2):
        company.load("Deal ID,Stage,Tag,Tag\n1,Demo,a,b\n")
    assert company.rows("SELECT tag, tag_2 FROM opportunities") == [("a", "b")]


def test_a_field_does_not_change_what_our_own_queries_mean(company):
    company.load(deals({"Owner": ["Ann Lee"], "Region": ["EMEA"], "Month": ["x"]}))
    joined = "FROM opportunities AS o JOIN people AS p ON p.id = owner_id"

    def read(sql):
        return company.crm.read(sql, Scope.whole("acme"), NOW.date()).rows

    assert read(f"SELECT region, stage AS month {joined} WHERE month = 'Demo'") == ((None, "Demo"),)
    assert read(f"SELECT o.\"region\", stage AS month {joined} WHERE month = 'Demo'") == (("EMEA", "Demo"),)
    assert read("SELECT region FROM opportunities") == (("EMEA",),)


def test_money_is_converted_as_the_amount_of_its_row_is(company):
    columns = {
        "Currency": ["USD", "EUR", "GBP", "GBP"],
        "Amount": ["10", "10", "10", ""],
        "Amount (converted)": ["10", "11", "13", ""],
        "ARR": ["100", "100", "100", "200"],
        "Seats": ["100", "100", "100", "100"],
        "Fee (USD)": ["100", "100", "100", "100"],
        "Fee (EUR)": ["100", "100", "100", "100"],
    }
    company.load(deals(columns), currency="USD")
    assert values(company, "arr") == [100, 110, 130, 260]
    assert values(company, "seats") == values(company, "fee_usd") == values(company, "fee_eur") == [100] * 4
    assert company.crm.fields("opportunities")[-1].currency == "EUR"


def test_money_in_currencies_with_no_rate_is_text_until_it_has_one(company):
    export = deals({"Budget": ["$100", "€100"]})
    assert "--rate EUR=RATE" in notes(company.load(export, currency="USD"))
    assert (types(company), values(company, "budget")) == ({"budget": "text"}, ["$100", "€100"])
    assert "“Budget” was text, and is now money." in notes(company.load(export, rates={"EUR": 1.5}))
    assert values(company, "budget") == [100, 150]


def test_a_later_file_in_another_currency_is_never_added_to_the_first(company):
    company.load(deals({"Budget": ["€100"]}), currency="USD")
    company.load(deals({"Budget": ["£100"]}, first=2))
    assert (types(company), values(company, "budget")) == ({"budget": "text"}, ["100 EUR", "£100"])


def test_a_file_that_lacks_a_column_keeps_its_values_and_an_empty_cell_empties_one(company):
    company.load(deals({"Tier": ["A", "B"], "Seats": ["1", "2"]}))
    assert company.load(deals({"TIER": ["A", "B"]})).sheets[0].updated == 0
    assert company.load(deals({"Tier": ["", "B"]})).sheets[0].updated == 1
    assert company.rows("SELECT tier, seats FROM opportunities ORDER BY id") == [(None, 1), ("B", 2)]


def test_a_type_widens_for_an_odd_cell_and_narrows_once_it_is_corrected(company):
    company.load(deals({"Seats": ["10", "9"]}))
    assert "was whole number, and is now text" in notes(company.load(deals({"Seats": ["many"]}, first=3)))
    assert values(company, "seats") == ["10", "9", "many"]
    company.load(deals({"Seats": ["8"]}, first=2))
    assert values(company, "seats") == ["10", "8", "many"]
    company.load(deals({"Seats": ["2.5"]}, first=3))
    assert (types(company), values(company, "seats")) == ({"seats": "number"}, [10, 8, 2.5])


def test_an_older_export_only_fills_what_the_newer_lacked(company):
    company.load(deals({"Seats": ["5"], "Rival": [""]}), **JUNE)
    company.load(deals({"Seats": ["few", "7"], "Rival": ["Acme", "Bolt"], "Tier": ["A", "B"]}), **MAY)
    stored = company.rows("SELECT seats, rival, tier FROM opportunities ORDER BY id")
    assert stored == [(5, None, "A"), (7, "Bolt", "B")]


def test_an_ignored_column_stays_out_of_later_files_with_other_columns(company):
    company.load(deals({"Gossip": ["x"]}), columns={"Gossip": "ignore"})
    company.load(deals({"Gossip": ["x"], "Tier": ["A"]}))
    assert [field.name for field in all_fields(company.engine, "acme")] == ["tier"]
    company.load(deals({"Gossip": ["x"]}), forget=True)
    assert values(company, "gossip") == ["x"]


def test_a_column_that_is_mapped_later_is_no_longer_a_field(company):
    export = deals({"Net": ["5"], "Gossip": ["x"]})
    company.load(export)
    company.load(export, columns={"Net": "amount", "Gossip": "ignore"})
    assert (types(company), company.stored("SELECT amount, custom FROM opportunities")) == ({}, [(5, "{}")])


def test_what_only_sounds_like_money_is_not_converted(company):
    labels = ("Cost Center", "Sales Order No", "Total Meetings")
    export = deals({"Amount": ["€10"]} | {label: ["4010"] for label in labels})
    report = company.load(export, currency="USD", rates={"EUR": 2})
    assert [values(company, name) for name in types(company)] == [[4010], ["4010"], [4010]]
    assert "“Total Meetings” is taken for plain numbers" in notes(report)


def test_a_field_has_no_say_in_which_record_a_row_without_an_id_is(company):
    company.load(("accounts.csv", "Account Name,Industry,Tier\nAcme,Food,A\nAcme,Food,B\n"))
    company.load("Deal,Account,Stage,Note\nKilns,Acme,Demo,a\nKilns,Acme,Demo,b\n")
    ids = company.column("SELECT id FROM opportunities ORDER BY id")
    company.load("Deal,Account,Stage,Note\nKilns,Acme,Demo,b\nKilns,Acme,Demo,c\n")
    assert company.rows("SELECT id, note FROM opportunities ORDER BY id") == list(zip(ids, "bc", strict=True))
    assert company.rows("SELECT name, tier FROM customers") == [("Acme", "A")]


def test_what_passes_a_limit_is_reported(company):
    report = company.load(deals({f"Extra {n}": ["长" * 2000] for n in range(MAX_FIELDS + 1)}))
    assert f"so these are not kept: Extra {MAX_FIELDS}." in notes(report)
    assert "was cut short" in notes(report)
    assert company.rows("SELECT * FROM opportunities")[0][-1] == "长" * 1332 + "…"


def test_any_cells_import_and_no_word_is_lost(company):
    rng = random.Random(16)
    cells = [cell for _, each, *_ in (*TYPED, *AS_WRITTEN) for cell in each]
    cells += [
        "1e99",
        "9" * 30,
        "nan",
        "inf",
        "１２",
        "²",
        "%",
        "$",
        "€5",
        "1,2,3",
        "0001-01-01",
        "\x01",
        "'",
        "\\",
    ]
    labels = ["ARR", "Seats", "Due Date", "Rate %", "Fee (EUR)", "Is New", "预算（万元）"]
    for _ in range(40):
        columns = {label: rng.choices(rng.sample(cells, 2), k=3) for label in rng.sample(labels, 4)}
        company.load(deals(columns, first := rng.randrange(1, 3), rng.choice(",;")))
        for field in company.crm.fields("opportunities"):
            found = dict(company.rows(f"SELECT CAST(id AS INTEGER), {field.quoted} FROM opportunities"))
            for number, cell in enumerate(
                columns.get({"预算": "预算（万元）"}.get(field.label, field.label), ()), first
            ):
                assert found[number] is not None or cell in (
                    "",
                    "TBD",
                    "N/A",
                    "NA",
                    "None",
                    "-",
                    "nan",
                    "\x01",
                )


@pytest.mark.parametrize(
    ("kind", "label", "cell"),
    [
        ("opportunities", "Portal Password", "hunter2"),
        ("opportunities", "DateOfBirth", "1980-01-02"),
        ("opportunities", "身份证号", "on file"),
        ("opportunities", "Ref A", "078-05-1120"),
        ("opportunities", "Ref B", "11010519491231002X"),
        ("opportunities", "Ref C", "4111 1111 1111 1111"),
        ("opportunities", "Ref D", "GB82 WEST 1234 5698 7654 32"),
        ("opportunities", "Remarks", "their login, password: hunter2"),
        ("customers", "Total Open Deal Value", "918273"),
        ("customers", "最新跟进记录", "他们嫌贵"),
        ("products", "Unit Cost", "918273"),
    ],
)
def test_what_looks_secret_or_tells_of_other_records_is_hidden(company, kind, label, cell):
    export = f'Name,Stage,{label}\nAcme,Demo,"{cell}"\n'
    report = notes(company.load(export, kind=kind))
    [field] = (each for each in all_fields(company.engine, "acme") if each.label == label)
    assert field.hidden
    assert f"fields allow {kind}.{field.name}" in report
    assert cell not in report + repr(company.rows(f"SELECT * FROM {kind}"))


def test_an_admins_word_outlasts_every_import_and_holds_for_one_organisation(company):
    export = deals({"Salary": ["5"], "Tier": ["A"]})
    company.load(export)
    company.load(export, org="other")
    assert values(company, "tier") == ["A"]
    decide(company.engine, "acme", "opportunities", "salary", "Salary", allowed=True)
    decide(company.engine, "acme", "opportunities", "tier", "Tier", allowed=False)
    decide(company.engine, "acme", "opportunities", "to_come", "To come", allowed=False)
    company.load(deals({"salary": ["078-05-1120"], "TIER": ["1"], "To Come": ["x"]}))
    assert list(types(company)) == ["salary"]
    for sql, org in (("tier", "acme"), ("custom", "acme"), ("salary", "other")):
        with pytest.raises(QueryRefused, match="There is no column"):
            company.rows(f"SELECT {sql} FROM opportunities", org=org)


def test_the_store_takes_fields_as_columns(company):
    company.load(deals({"Seats": ["5"], "区域": ["华东"], "NDA": ["yes"]}))
    with open_store(company.engine, "acme") as store, store.transaction(keep=True):
        store.update("opportunities", "1", {"stage": "Proposal", "seats": 6.0, "区域": None})
        store.insert("opportunities", "2", {"区域": "华南", "nda": 0})
        assert store.record("opportunities", "1").items() >= {"seats": 6, "区域": None, "nda": 1}.items()
    stored = company.rows("SELECT stage, seats, 区域, nda FROM opportunities ORDER BY id")
    assert stored == [("Proposal", 6, None, 1), (None, None, "华南", 0)]
