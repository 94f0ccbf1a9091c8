import pytest

from tests.agent.crm.guard import world
from tests.servers import dialect, new_database, server_for  # noqa: F401


@pytest.fixture(scope="session")
def rows():
    return world.everything()


@pytest.fixture(scope="session")
def whole_database(new_database, dialect, rows):  # noqa: F811
    return world.store(new_database(dialect), rows)


@pytest.fixture(scope="session")
def crm(whole_database):
    return world.crm_on(whole_database)


@pytest.fixture(scope="session")
def sqlite_crm(new_database, rows):  # noqa: F811
    return world.crm_on(world.store(new_database("sqlite"), rows))
