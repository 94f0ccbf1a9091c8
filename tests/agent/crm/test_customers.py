import subprocess
import sys

import pytest

from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.customers import Names, find_customers

CUSTOMERS = {
    "acme": ("Acme Corporation", None),
    "ibm": ("International Business Machines, Inc.", "IBM"),
    "north": ("Northwind Freight Ltd", None),
    "northern": ("Northwind Foods", None),
    "cafe": ("The Café Müller GmbH", None),
    "gekko": ("Gekko & Co", None),
    "us": ("Zenith US", None),
    "store": ("Corner Store 12", None),
    "bank": ("重庆长江银行股份有限公司", None),
    "fir": ("云杉供应链（杭州）有限公司", "云杉"),
    "hua1": ("北京华信科技有限公司", None),
    "hua2": ("上海华信科技有限公司", None),
}
ANN = Scope.of("org", "ann")


@pytest.fixture
def made(new_crm):
    crm, engine = new_crm()
    rows = [(key, name, short, "ann") for key, (name, short) in CUSTOMERS.items()]
    rows.append(("secret", "Secretive Labs", "SL", "zoe"))
    fields = ("id", "name", "short_name", "owner_id")
    with engine.begin() as connection:
        connection.execute(
            schema.customers.insert().values(org="org"), [dict(zip(fields, row, strict=True)) for row in rows]
        )
    return crm, engine


def test_a_customer_is_found_by_what_people_call_it(made):
    for name, ids, how in [
        ("ACME  corporation", "acme", "name"),
        ("Ａｃｍｅ", "acme", "short name"),
        ("Acme Corp.", "acme", "short name"),
        ("ibm", "ibm", "short name"),
        ("cafe muller", "cafe", "short name"),
        ("Gekko and Co", "gekko", "name"),
        ("Gekko", "gekko", "short name"),
        ("长江银行", "bank", "short name"),
        ("云杉供应链", "fir", "short name"),
        ("华信科技", "hua1 hua2", "short name"),
        ("上海华信科技", "hua2", "short name"),
        ("changjiang yinhang", "bank", "pinyin"),
        ("chongqingchangjiangyinhang", "bank", "pinyin"),
        ("YunShan", "fir", "pinyin"),
        ("huaxin", "hua1 hua2", "pinyin"),
        ("cjyh", "bank", "initials"),
        ("Northwind", "northern north", "beginning"),
        ("华信", "hua1 hua2", "beginning"),
        ("Nortwhind Freight", "north", "near spelling"),
        ("Amce", "acme", "near spelling"),
        ("云山", "fir", "near spelling"),
        ("Internat", "ibm", "first letters"),
    ]:
        found = find_customers(made[0], ANN, name)
        assert [(match.id, match.how) for match in found] == [(each, how) for each in ids.split()], name


def test_another_name_is_not_taken_for_a_slip(made):
    for name in [
        "Zenith UK", "Corner Store 13", "no Northwind Freight", "Northwind Freight EU",
        "南京华信科技", "非华信科技",
        "上海", "Ltd", "有限公司", "", "%", "a", "Acme" * 1000,
    ]:  # fmt: skip
        assert find_customers(made[0], ANN, name) == [], name


def test_only_customers_in_scope_are_found(made):
    for name in ("Secretive Labs", "SL", "Secretive", "Secretiv Labs"):
        assert find_customers(made[0], ANN, name) == []
        assert [match.id for match in find_customers(made[0], Scope.whole("org"), name)] == ["secret"]
        assert find_customers(made[0], Scope.whole("another"), name) == []


def test_a_customer_that_leaves_the_scope_is_gone_at_once(made):
    crm, engine = made
    assert find_customers(crm, ANN, "Acme")
    with engine.begin() as connection:
        connection.execute(
            schema.customers.update().where(schema.customers.c.id == "acme").values(owner_id="zoe")
        )
    assert find_customers(crm, ANN, "Acme") == []


def test_english_names_load_neither_pinyin_nor_langchain():
    script = (
        "import sys, agent.questions; from agent.crm.customers import Names;"
        "assert Names([(1, 'Acme Ltd', None)]).find('Amce');"
        "assert not {'pypinyin', 'langchain', 'langchain_core'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_slip_in_the_first_words_of_a_long_name_still_finds_it():
    names = Names([("1", "Kestrel Freight and Storage Co.", None)])
    assert [match.id for match in names.find("Kestral Freight")] == ["1"]
    assert names.find("Kestral Foods") == []
