import random
import sqlite3
from datetime import UTC, datetime

import pytest
from sqlalchemy import create_engine

from agent.core.errors import CrmUnavailable
from agent.crm.importing import import_files

pytestmark = pytest.mark.quick


HEADER = "Deal,Customer,Owner,Stage,Amount,Close date\n"
CHANGES = "SELECT changed_on, field, old_value, new_value FROM opportunity_changes ORDER BY id"
NAMES = "SELECT name FROM opportunities ORDER BY name"
JULY = datetime(2026, 7, 1, tzinfo=UTC)


def numbered(numbers, header="Deal ID"):
    return f"{header},Customer,Owner,Stage,Amount\n" + "".join(f"D{n},C{n},Ann Lee,Won,10\n" for n in numbers)


@pytest.mark.parametrize(("header", "row"), [(HEADER, ""), ("Deal ID," + HEADER, "7,")])
def test_a_deal_is_updated_in_place_and_its_slips_are_recorded(company, header, row):
    company.load(f"{header}{row}Pilot,Acme,Ann Lee,Proposal,1000,2026-06-30\n")
    [first] = company.column("SELECT id FROM opportunities")
    company.load(f"{header}{row}Pilot,Acme,Bo Chen,Proposal,900.5,2026-08-15\n")
    for _ in range(2):
        company.load(f"{header}{row}Pilot,Acme,Bo Chen,Won,900.5,2026-07-01\n", now=JULY)
    assert company.rows("SELECT id, status, expected_close_on, closed_on FROM opportunities", "Bo Chen") == [
        (first, "won", "2026-08-15", "2026-07-01")
    ]
    assert company.rows(CHANGES) == [
        ("2026-06-01", "amount", "1000", "900.5"),
        ("2026-06-01", "expected_close_on", "2026-06-30", "2026-08-15"),
        ("2026-07-01", "stage", "Proposal", "Won"),
    ]


def test_a_column_that_a_later_file_lacks_keeps_its_values(company):
    company.load("Deal ID," + HEADER + "7,Pilot,Acme,Ann Lee,Proposal,1000,2026-06-30\n")
    company.load("Deal ID,Stage\n7,Negotiation\n")
    assert company.rows("SELECT name, stage, amount, expected_close_on FROM opportunities", "Ann Lee") == [
        ("Pilot", "Negotiation", 1000, "2026-06-30")
    ]


def test_without_ids_another_months_win_is_another_deal(company):
    for day in ("2026-03-15", "2026-04-15"):
        company.load(f"{HEADER}Renewal,Acme,Ann Lee,Won,1000,{day}\n")
    assert company.column("SELECT SUM(amount) FROM opportunities") == [2000]


def test_without_ids_two_files_of_one_command_do_not_overwrite_each_other(company):
    company.load(HEADER + "Renewal,Acme,Ann Lee,Proposal,1,\n", HEADER + "Renewal,Acme,Bo Chen,Proposal,2,\n")
    assert company.column("SELECT amount FROM opportunities ORDER BY 1") == [1, 2]


@pytest.mark.parametrize("seed", range(6))
def test_without_ids_the_crm_follows_any_series_of_full_exports(company, seed):
    chance = random.Random(seed)
    deals = []
    for _ in range(5):
        deals = [deal for deal in deals if chance.random() < 0.9]
        deals += [[chance.choice("AB"), chance.choice(["Ann", "Bo"]), "Proposal", 5, ""] for _ in range(12)]
        for deal in chance.sample(deals, 5):
            deal[2:] = chance.choice([["Won", 7, "2026-03-15"], ["Demo", chance.randint(1, 9), ""]])
        chance.shuffle(deals)
        export = "Customer,Owner,Stage,Amount,Close date\n" + "".join(
            ",".join(map(str, d)) + "\n" for d in deals
        )
        company.load(export, full=True, force=True)
        stored = company.rows(
            "SELECT c.name, p.name, stage, amount, COALESCE(closed_on, '') FROM opportunities o "
            "JOIN customers c ON c.id = o.customer_id JOIN people p ON p.id = o.owner_id"
        )
        assert sorted(stored) == sorted(map(tuple, deals))
        [again] = company.load(export).sheets
        assert (again.added, again.updated, again.changes) == (0, 0, 0)


def test_a_repeated_row_counts_once_and_a_repeated_id_is_refused(company):
    company.load(numbered([1, 2, 1]))
    assert company.column("SELECT SUM(amount) FROM opportunities") == [20]
    message = company.refusal(numbered([1, 2]) + "D1,C1,Ann Lee,Lost,10\n")
    assert message.startswith('export1.csv row 4, "Deal ID": row 2 has the same id')


def test_an_id_that_a_spreadsheet_rounded_is_refused(company):
    assert "rounded" in company.refusal("Deal ID,Stage\n1.23457E+11,Won\n")


def test_a_fault_in_the_last_file_undoes_the_first(company):
    company.load(numbered([1]))
    tasks = ("tasks.csv", "Subject,Owner,Due date\nCall,Bo Chen,2026-03-01\nMail,Bo Chen,soon\n")
    assert company.refusal(numbered(range(6000)), tasks).startswith('tasks.csv row 3, "Due date"')


def test_a_large_import_leaves_the_indexes_as_they_were(company):
    before = company.dump()[0]
    company.load(numbered(range(6000)))
    assert company.dump()[0] == before


def test_another_organisation_is_untouched(company):
    company.load(numbered(range(3)), "Product,Price\nWidget,5\n", org="other")
    before = company.dump()[1]
    company.load(numbered([1]).replace("Won", "Lost"), "Product,Price\nWid get,6\n", full=True)
    for table, rows in company.dump()[1].items():
        assert {row for row in rows if row[0] == "other"} == before[table]


def test_a_crm_that_another_import_holds_is_unavailable(company):
    (company.folder / "deals.csv").write_text(numbered([1]))
    other = sqlite3.connect(company.engine.url.database)
    other.execute("BEGIN IMMEDIATE")
    impatient = create_engine(company.engine.url, connect_args={"timeout": 0})
    with pytest.raises(CrmUnavailable, match="Nothing was changed"):
        import_files(impatient, "acme", [company.folder / "deals.csv"], now=JULY)
    other.close()


@pytest.mark.parametrize("header", ["Deal ID", "Deal name"])
def test_a_full_export_retires_what_it_lacks_until_it_returns(company, header):
    everything = "SELECT id FROM opportunities ORDER BY id"
    company.load(numbered(range(10), header))
    ids = company.column(everything)
    company.load(numbered(range(9), header))
    assert company.column(everything) == ids
    report = company.load(numbered(range(4), header), numbered(range(4, 9), header), full=True)
    assert (report.retired, company.column(everything)) == ({"opportunities": 1}, ids[:9])
    assert "C9" not in company.column("SELECT name FROM customers", "Ann Lee")
    company.load(numbered([9], header))
    assert company.column(everything) == ids


@pytest.mark.parametrize("kept", [range(0), range(79), range(100, 900)])
def test_retiring_unusually_many_needs_force(company, kept):
    company.load(numbered(range(100)))
    assert "--force" in company.refusal(numbered(kept), full=True)
    company.load(numbered(kept), full=True, force=True)
    assert len(company.column(NAMES)) == len(kept)


def test_a_full_list_of_people_keeps_a_leavers_deals_with_their_manager(company):
    team = "Name,Manager\nDi Ross,Cy Park\n"
    company.load(team + "Ann Lee,Cy Park\nBo Chen,Cy Park\n", numbered([1]))
    report = company.load(team, full=True)
    assert sorted(person.name for person in company.directory()) == ["Ann Lee", "Cy Park", "Di Ross"]
    assert len(company.column(NAMES, "Cy Park")) == 1
    assert "Ann Lee" in report.notes[0]


def test_a_full_list_of_customers_spares_those_that_only_deals_name(company):
    company.load("Company,Industry\nAcme,Retail\nGlobex,Energy\n", numbered([1]))
    company.load("Company,Industry\nAcme,Retail\n", full=True)
    assert company.column("SELECT name FROM customers ORDER BY 1") == ["Acme", "C1"]


MIXED = "Deal ID,Stage,Amount,Currency\n1,Won,100,USD\n2,Won,200,EUR\n3,Proposal,,GBP\n"
MONEY = "SELECT amount, original_amount, original_currency FROM opportunities ORDER BY id"


def test_another_currency_is_converted_only_by_a_given_rate(company):
    assert company.refusal(MIXED).startswith('export1.csv row 3, "Amount": this amount is in EUR')
    company.load(MIXED, rates={"eur": 1.08})
    assert company.crm.organisation("acme").currency == "USD"
    assert company.stored(MONEY) == [(100, None, None), (216, 200, "EUR"), (None, None, None)]


@pytest.mark.parametrize(("header", "cell"), [("Amount", "€5"), ("Amount (EUR)", "5"), ("金额", "5万欧元")])
def test_a_currency_is_noticed_wherever_it_is_written(company, header, cell):
    company.load("Deal ID,Stage,Amount\n1,Won,$5\n")
    assert "--rate EUR=" in company.refusal(f"Deal ID,Stage,{header}\n2,Won,{cell}\n")


def test_amounts_of_unknown_currency_are_not_assumed_to_be_in_a_later_one(company):
    assert "--currency" in company.refusal("Deal ID,Stage,Amount\n1,Won,5\n2,Won,5 EUR\n")
    company.load("Deal ID,Stage,Amount\n1,Won,5\n")
    assert "--currency" in company.refusal("Deal ID,Stage,Amount\n2,Won,€5\n")


def test_a_dollar_sign_is_the_companys_own_dollar(company):
    company.load("Deal ID,Stage,Amount\n1,Won,$5\n", currency="cad")
    assert company.stored(MONEY) == [(5, None, None)]
    assert "cannot change" in company.refusal("Deal ID,Stage,Amount\n1,Won,5\n", currency="USD")


def test_a_sign_that_contradicts_the_rows_currency_is_refused(company):
    assert "is not USD" in company.refusal("Deal ID,Stage,Amount,Currency\n1,Won,€5,USD\n")


def test_an_amount_that_the_crm_has_converted_is_not_converted_again(company):
    export = "Deal ID,Stage,Amount in company currency,Currency\n1,Won,108,EUR\n"
    company.load(export, currency="USD", rates={"EUR": 1.08})
    assert company.stored(MONEY) == [(108, None, None)]
