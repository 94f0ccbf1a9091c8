"""The board tells admins how the sync stands."""

import asyncio

import pytest

from adapters.crms.wire import Denied
from bot.refreshing.options import Options
from bot.refreshing.sync import run
from tests.standins.hubspot import HubSpotStandIn
from tests.syncing import seed


async def test_only_an_admin_sees_the_lag_the_last_error_and_the_waiting_writes(site, page_of):
    with HubSpotStandIn() as crm:
        await site.start(**crm.env)
        seed(crm)
        await asyncio.to_thread(run.connect, site.home, "hubspot", Options(force=True))
        crm.fail("denied", times=9)
        with pytest.raises(Denied) as failure:
            await asyncio.to_thread(run.sync, site.home)
        summary, error, *_ = (await page_of("ada").get("board")).json()["sync"]
        assert summary["text"].startswith("HubSpot was last read") and "Writes waiting: 0" in summary["text"]
        assert error["is_bad"] and str(failure.value) in error["text"]
        assert (await page_of("ann").get("board")).json()["sync"] == []
