"""PostgreSQL indexes no key of over 2,700 bytes."""

import random
from string import ascii_lowercase

from sqlalchemy import select

from agent.core.rows import fetch
from agent.crm import schema
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from tests.bot.features.cluster.test_shared_crm import deal, load, machine  # noqa: F401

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
