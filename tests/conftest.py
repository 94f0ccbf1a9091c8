import gc
import os
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from agent.core import tables
from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import built_in_catalog
from agent.crm.reader import Crm
from tests.office import STAND_INS, Office
from tests.standins.model import ModelStandIn


def pytest_collection_finish():
    """The SDKs' modules never become garbage, and going over them again took a tenth of the tests' time."""
    gc.freeze()
    gc.set_threshold(20_000)  # as in the command


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets that docs/develop/testing.md lists. None ships with the project."""
    folder = os.environ.get("SALESCOACH_TEST_DATA")
    if not folder:
        pytest.skip("needs the public data sets: set SALESCOACH_TEST_DATA")
    return Path(folder).resolve(strict=True)


@pytest.fixture(scope="session")
def new_crm(tmp_path_factory):
    """Makes an empty built-in CRM: `crm, engine = new_crm()`. Rows go in through the engine."""

    def make(catalog=None, **options):
        folder = tmp_path_factory.mktemp("crm")
        engine, state = (create_engine(f"sqlite:///{folder / name}") for name in ("crm.db", "state.db"))
        schema.metadata.create_all(engine)
        tables.metadata.create_all(state)
        return Crm(catalog or built_in_catalog(), engine, Amendments(state), **options), engine

    return make


@pytest.fixture
async def model():
    async with ModelStandIn() as stand_in:
        yield stand_in
    assert stand_in.refusals == []


@pytest.fixture(params=STAND_INS)
def platform_name(request):
    return request.param


@pytest.fixture
def transport():
    return "socket"


@pytest.fixture
async def office(tmp_path, platform_name, transport, model):
    """Once for each platform. A test starts it, and fails if the platform had to refuse any call."""
    async with STAND_INS[platform_name](transport) as chat:
        chat.wait_for_acknowledgements(60)  # or on a busy machine `ask` returns before the event is stored
        office = Office(tmp_path / "home", chat, model)
        yield office
        await office.crash() if hasattr(office, "dispatcher") else await office.stop()
    assert chat.refusals == []
