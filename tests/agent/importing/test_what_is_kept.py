import pytest


@pytest.mark.parametrize("cells", [("10", "60", "High"), ("10%", "60 %", ""), ("0.1", "0.6", "")])
def test_a_probability_is_kept_as_a_percentage(company, cells):
    rows = "".join(f"{number},Deal {number},Demo,{cell}\n" for number, cell in enumerate(cells))
    company.load(f"Id,Name,Stage,Probability (%)\n{rows}")
    assert company.column("SELECT probability FROM opportunities ORDER BY id") == [10, 60, None]


def test_a_column_is_known_as_left_out_until_an_import_takes_it(company):
    deals = "Id,Name,Stage,Net,Lead Source\n1,Kilns,Demo,5,Web\n"
    company.load(deals)
    company.load("Id,Name,Stage\n1,Kilns,Proposal\n")
    assert company.crm.left_out("acme") == {"opportunities": ["Lead Source", "Net"]}
    company.load(deals, columns={"Net": "amount"})
    assert company.crm.left_out("acme") == {"opportunities": ["Lead Source"]}
    assert company.crm.left_out("other") == {}
