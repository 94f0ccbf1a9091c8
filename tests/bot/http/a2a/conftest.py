import secrets

import httpx
import pytest
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import a2a_pb2 as wire
from google.protobuf.json_format import ParseDict

from tests.bot.features.cluster.conftest import postgres_url, records  # noqa: F401
from tests.servers import server_for  # noqa: F401
from tests.web import site  # noqa: F401


class Agent:
    """Someone's own agent, on the official client."""

    def __init__(self, http, card, token):
        self.http, self.token = http, token
        bindings = [each.protocol_binding for each in card.supported_interfaces]
        self.client, self._streaming = (
            ClientFactory(
                ClientConfig(streaming=streaming, httpx_client=http, supported_protocol_bindings=bindings)
            ).create(card)
            for streaming in (False, True)
        )

    async def send(self, text, *, wait=True, **fields):
        request = _request(text, **fields)
        request.configuration.return_immediately = not wait
        [response] = [each async for each in self.client.send_message(request)]
        return response.task

    def stream(self, text, **fields):
        return self._streaming.send_message(_request(text, **fields))

    def subscribe(self, task):
        return self._streaming.subscribe(wire.SubscribeToTaskRequest(id=task.id))

    async def get(self, task):
        return await self.client.get_task(wire.GetTaskRequest(id=task.id))

    async def cancel(self, task):
        return await self.client.cancel_task(wire.CancelTaskRequest(id=task.id))

    async def list(self, **fields):
        return await self.client.list_tasks(wire.ListTasksRequest(**fields))

    async def post(self, path, task, **body):
        response = await self.http.post(path, json={"taskId": task.id, **body})
        return ParseDict(response.raise_for_status().json()["task"], wire.Task())


def _request(text, message_id=None, **fields):
    part = wire.Part(text=text) if isinstance(text, str) else text
    message = wire.Message(
        message_id=message_id or secrets.token_hex(4), role=wire.ROLE_USER, parts=[part], **fields
    )
    return wire.SendMessageRequest(message=message)


@pytest.fixture
async def connect(site):  # noqa: F811
    """`await connect("ann")`. `interface` counts along those on the card that has 0.3 too."""
    opened = []

    async def agent(person, interface=0, transport=None):
        token = site.token(person)
        headers = {"Authorization": f"Bearer {token}"}
        opened.append(
            http := httpx.AsyncClient(
                base_url=site.url, headers=headers, timeout=90, trust_env=False, transport=transport
            )
        )
        card = await A2ACardResolver(http, site.url, "/.well-known/agent.json").get_agent_card()
        del card.supported_interfaces[interface + 1 :], card.supported_interfaces[:interface]
        return Agent(http, card, token)

    yield agent
    for each in opened:
        await each.aclose()
