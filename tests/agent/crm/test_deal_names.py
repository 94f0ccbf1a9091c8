"""Looking among a few deals here, or among many in the database, finds the same ones."""

import pytest

from agent.abilities.memory.subjects import named_in
from agent.conversation.events import Asker
from agent.crm import deal_names
from agent.questions.records import Records
from bot.home import Home
from bot.settings import Settings
from tests import company

pytestmark = pytest.mark.quick


@pytest.fixture(params=[deal_names.FEW, 1])
def ann(request, tmp_path, monkeypatch):
    monkeypatch.setattr(deal_names, "FEW", request.param)
    company.fill((home := Home(Settings(home=tmp_path))).built_in)
    directory = home.directory()
    person = directory.get("ann")
    yield home.crm, Asker(person, directory.scope_of(person), directory, company.TODAY, "en")
    home.close()


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("acme freight-depot", ["d2"]), ("d3", ["d3"]), ("Acme", []), ("Bluefin lab", []), ("d4", [])],
)
def test_a_deal_in_scope_is_found_by_its_name_or_id(ann, typed, ids):
    assert [each.id for each in Records(*ann).deals([typed])[typed]] == ids


def test_a_memory_is_about_the_deals_in_scope_that_it_names(ann, monkeypatch):
    monkeypatch.setattr("agent.crm.customers.Names.mentioned_in", lambda *_: set())
    assert named_in("ACME FOODS PILOT, not Bluefin annex", *ann) == {"opportunities": ["d3"]}
    assert named_in("Bluefin annex", *ann) == {}
