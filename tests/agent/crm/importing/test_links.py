"""Which record an id or a list of companies means. All rows are made up."""

import pytest
from sqlalchemy import text

from agent.crm.importing.twins import twin

pytestmark = pytest.mark.quick


SHORT = {"deal": "006Ab00000XyZ01", "account": "001Ab00000XyZ01", "user": "005Ab00000XyZ01"}
LONG = {name: twin(each) for name, each in SHORT.items()}
DEALS = "Id,Name,AccountId,OwnerId,StageName,Amount\n{deal},Kilns,{account},{user},Demo,5\n"
OTHERS = (
    "User ID,Name,Email,Role\n{user},Ann Lee,ann@example.com,rep\n",
    "Account ID,Account Name,Industry\n{account},Acme,Retail\n",
    "Subject,Due date,Opportunity ID\nCall,2026-07-01,{deal}\n",
)
JOINED = """SELECT o.stage, c.name, t.title FROM opportunities o LEFT JOIN customers c ON c.id = o.customer_id
    LEFT JOIN tasks t ON t.opportunity_id = o.id"""


def test_the_checksum_is_salesforces(public_data):
    lines = next((public_data / "exports" / "salesforce").glob("Opp*.csv")).read_text("utf-8-sig").split('"')
    ids = {each for line in lines for each in line.replace("\n", ",").split(",") if each[:3] == "006"}
    assert len(ids) > 50
    assert all(twin(each[:15]) == each for each in ids)


@pytest.mark.parametrize(("first", "second"), [(SHORT, LONG), (LONG, SHORT)])
def test_both_of_salesforces_ids_are_one_record_in_any_order(company, first, second):
    company.load(*(each.format(**first) for each in OTHERS))
    company.load(DEALS.format(**second))
    company.load(DEALS.format(**first).replace("Demo", "Won"), full=True)
    assert company.rows(JOINED, "Ann Lee") == [("Won", "Acme", "Call")]
    assert (len(company.directory()), company.column("SELECT COUNT(*) FROM customers")) == (1, [1])


def test_short_ids_that_differ_only_in_case_are_two_records(company):
    company.load(DEALS.format(**LONG), DEALS.format(**SHORT | {"deal": SHORT["deal"].lower()}))
    assert company.column("SELECT COUNT(*) FROM opportunities") == [2]


def test_what_was_stored_under_both_ids_becomes_one_at_the_next_import(company):
    company.load(*(each.format(**LONG) for each in (DEALS, *OTHERS)))
    with company.engine.begin() as connection:
        for sql in (
            "people (org, id, name, role) VALUES ('acme', :user, :user, 'rep')",
            "customers (org, id, name, only_named) VALUES ('acme', :account, :account, true)",
            "opportunities (org, id, customer_id, owner_id, stage) "
            "VALUES ('acme', :deal, :account, :user, 'Won')",
        ):
            connection.execute(text(f"INSERT INTO {sql}"), SHORT)
    assert company.load("Product,Price\nKiln,5\n").merged == {SHORT["user"]: LONG["user"]}
    assert company.rows(JOINED, "Ann Lee") == [("Won", "Acme", "Call")]
    company.load(DEALS.format(**LONG))
    assert company.rows(JOINED, "Ann Lee") == [("Demo", "Acme", "Call")]


@pytest.mark.parametrize("companies_first", [True, False])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Associated Company (Primary),Associated Company IDs", "Kilns,Acme,9;1"),
        (
            "Associated Company,Associated Company IDs,Associated Company IDs (Primary)",
            "Kilns,Resale;Acme,9;1,1",
        ),
        ("Associated Company,Associated Company IDs", "Acme kilns,Resale;Acme,9;1"),
        ("Company", "Acme kilns,Resale; Acme"),
    ],
)
def test_a_deal_with_several_companies_goes_to_its_primary_one(company, header, cells, companies_first):
    files = ["Record ID,Company name,Industry\n1,Acme,Retail\n9,Resale,Trade\n"]
    files.insert(companies_first, f"Stage,Deal name,{header}\nWon,{cells}\n")
    for file in files:
        company.load(file)
    assert company.rows(JOINED) == [("Won", "Acme", None)]
    assert company.column("SELECT name FROM customers ORDER BY 1") == ["Acme", "Resale"]


def test_a_comma_in_a_name_makes_no_two_companies_and_an_unknown_primary_is_reported(company):
    [sheet] = company.load('Deal,Stage,Company\nA,Won,"Acme, Inc."\nB,Won,Resale;Globex\n').sheets
    assert company.column("SELECT name FROM customers ORDER BY 1") == ["Acme, Inc.", "Resale"]
    assert any("went to the first: 3." in note for note in sheet.notes)
