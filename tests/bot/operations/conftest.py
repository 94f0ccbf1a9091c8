import pytest

from tests.bot.features.cluster.conftest import home, postgres_url, records  # noqa: F401
from tests.office import STAND_INS, Office
from tests.servers import server_for  # noqa: F401


@pytest.fixture
async def office(tmp_path, model):
    """On one platform, since none of this depends on which."""
    async with STAND_INS["slack"]("socket") as chat:
        office = Office(tmp_path / "home", chat, model)
        yield office
        await office.stop()
    assert chat.refusals == []
