import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import event

from adapters.chat.messages import Account, Incoming, Place
from bot.home import Home
from bot.inbox.poller import Poller, Sighting
from bot.inbox.store import Inbox
from bot.state.tables import OPEN

pytestmark = pytest.mark.quick


async def test_organisations_share_one_look_and_each_is_told_only_of_its_own(home):
    other = Home(home.settings.model_copy(update={"org": "other"}), beside=home)
    place, sender = Place("slack", "T", "D", direct=True), Account("slack", "T", "U")
    for each in (home, other):
        Inbox(each.records).add([Incoming("1", place, sender, "hello", datetime.now(UTC), True)])
    ids = [[job.id for job in Inbox(each.records).listed(*OPEN)] for each in (home, other)]
    assert ids == [[1], [2]]

    poller, statements = Poller(home.state), []
    event.listen(home.state, "before_execute", lambda *call: statements.append(call))
    with ThreadPoolExecutor(1) as thread:
        seen = await asyncio.gather(*(poller.open_events(org, thread) for org in (home.org, "other", "idle")))
    assert seen == [{Sighting(1, "waiting", "", False)}, {Sighting(2, "waiting", "", False)}, set()]
    assert len(statements) == 1
    other.close()
