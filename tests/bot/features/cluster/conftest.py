import pytest

from bot.home import Home
from bot.settings import Settings
from tests.servers import server_for  # noqa: F401


@pytest.fixture
def postgres_url(server_for):  # noqa: F811
    return str(server_for("postgres").new_database())


@pytest.fixture(params=["sqlite", "postgres"])
def records(request):
    """The settings that put the records in each kind of database."""
    shared = request.param == "postgres"
    return {"SALESCOACH_STATE_URL": request.getfixturevalue("postgres_url")} if shared else {}


@pytest.fixture
def home(tmp_path, records):
    yield (home := Home(Settings.of({"SALESCOACH_HOME": str(tmp_path), **records})))
    home.close()
