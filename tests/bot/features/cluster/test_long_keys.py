"""PostgreSQL indexes no key of over 2,700 bytes."""

import random
from string import ascii_lowercase

import pytest
from sqlalchemy import select

from agent.core.errors import InputRefused
from agent.core.rows import fetch
from agent.crm import schema
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from tests.bot.features.cluster.test_shared_crm import deal, everything, load, machine  # noqa: F401

# ruff: noqa: F811

LONG = "".join(random.Random(0).choices(ascii_lowercase, k=5000))  # which does not compress


def test_a_name_of_any_length_gets_an_id_of_its_own(machine):
    home = machine("first")
    (path := home.folder / "accounts.csv").write_text(f"Account Name,Industry\n{LONG}3,Energy\n")
    for _ in range(2):
        load(home, *(deal(n, owner=LONG).replace(f"Customer {n}", f"{LONG}{n}") for n in (1, 2)))
        run_import(home, Request("default", (path,), Options(), "test"))
    names = fetch(home.built_in, select(schema.customers.c.name))
    assert sorted(each for (each,) in names) == [f"{LONG}{n}" for n in (1, 2, 3)]


def test_an_id_that_is_too_long_is_refused_with_its_beginning(machine):
    home = machine("first")
    load(home, deal(1))
    before = everything(home.built_in)
    with pytest.raises(InputRefused, match=f"too long.*5,000 characters.*{LONG[:40]}"):
        load(home, deal(3).replace("D3", LONG))
    assert everything(home.built_in) == before
