import json
import secrets

import pytest

from tests.browser import browser  # noqa: F401
from tests.servers import server_for  # noqa: F401
from tests.web import site  # noqa: F401


class Page:
    """What the console's page does, with no browser."""

    def __init__(self, client):
        self.client = client

    async def get(self, path, **query):
        return await self.client.get(f"/console/api/{path}", params=query)

    async def post(self, path, **body):
        return await self.client.post(f"/console/api/{path}", json=body)

    async def messages(self, thread="t"):
        """Once nothing is under way."""
        while True:
            events = (await self.get(f"threads/{thread}")).raise_for_status().text.strip().split("\n\n")
            if not (last := json.loads(events[-1].removeprefix("data: ")))["busy"]:
                return last["messages"]

    async def ask(self, text, thread="t"):
        (await self.post(f"threads/{thread}/messages", id=secrets.token_hex(4), text=text)).raise_for_status()
        return (await self.messages(thread))[-1]

    async def press(self, message, label):
        [button] = (b for part in message["parts"] for b in part.get("buttons", ()) if b["label"] == label)
        return await self.post(f"messages/{message['id']}/presses", **button)


@pytest.fixture
def page_of(site):  # noqa: F811
    return lambda person: Page(site.client(site.token(person)))
