import pytest

from bot.features.langfuse import link
from tests.standins.langfuse import LangfuseStandIn


@pytest.fixture
def platform_name():
    return "slack"


@pytest.fixture
async def langfuse(monkeypatch):
    for name, seconds in (("REFRESH_SECONDS", 0.5), ("SEND_SECONDS", 0.05), ("RETRY_SECONDS", 0.1)):
        monkeypatch.setattr(link, name, seconds)
    async with LangfuseStandIn() as stand_in:
        yield stand_in
