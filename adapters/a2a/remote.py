"""Asking another agent, within limits of time and size. Each question has a context of its own."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import httpx2
from a2a.client import A2ACardResolver, Client, ClientConfig, ClientFactory
from a2a.types import a2a_pb2 as wire

from adapters.a2a.translation import state_name, text_of

POLL_SECONDS = 0.5
CANCEL_SECONDS = 2

_UNDER_WAY = (wire.TASK_STATE_SUBMITTED, wire.TASK_STATE_WORKING)
_INTERRUPTED = (wire.TASK_STATE_INPUT_REQUIRED, wire.TASK_STATE_AUTH_REQUIRED)


class NoAnswer(Exception):
    """The message is a clause that names the cause, and holds no address or key."""


@dataclass(frozen=True)
class RemoteAgent:
    url: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    seconds: float
    client: Callable[..., httpx2.AsyncClient]  # makes one that raises OverflowError for too large an answer

    async def describe(self) -> str:
        async with self._connected() as (card, _):
            return " ".join([card.description, *(f"{each.name}: {each.description}" for each in card.skills)])

    async def ask(self, message_id: str, text: str) -> str:
        """A task that is given up, or that wants a decision, is cancelled: nobody here may decide for it."""
        message = wire.Message(message_id=message_id, role=wire.ROLE_USER, parts=[wire.Part(text=text)])
        async with self._connected() as (_, client):
            [first] = [each async for each in client.send_message(wire.SendMessageRequest(message=message))]
            if first.HasField("message"):
                return _text(first.message)
            task = first.task
            try:
                while task.status.state in _UNDER_WAY:
                    await asyncio.sleep(POLL_SECONDS)
                    task = await client.get_task(wire.GetTaskRequest(id=task.id, history_length=0))
            finally:
                if task.status.state in (*_UNDER_WAY, *_INTERRUPTED):
                    with suppress(Exception):
                        cancelling = client.cancel_task(wire.CancelTaskRequest(id=task.id))
                        await asyncio.wait_for(cancelling, CANCEL_SECONDS)
            if task.status.state != wire.TASK_STATE_COMPLETED:
                said = _text(task.status.message)[:300]
                raise NoAnswer(f"its task ended as {state_name(task.status.state)} ({said or 'no reason'})")
            return _text(*task.artifacts, task.status.message)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[tuple[wire.AgentCard, Client]]:
        hooks = {"request": [self._check_address], "response": [_check_key]}
        try:
            async with (
                asyncio.timeout(self.seconds),
                self.client(headers=self.headers, event_hooks=hooks) as http,
            ):
                card = await A2ACardResolver(http, self.url).get_agent_card()
                config = ClientConfig(
                    streaming=False,
                    polling=True,
                    httpx_client=http,
                    supported_protocol_bindings=["JSONRPC", "HTTP+JSON"],
                )
                yield card, ClientFactory(config).create(card)
        except (NoAnswer, OverflowError) as error:
            raise NoAnswer(str(error)) from None
        except TimeoutError:
            raise NoAnswer(f"it gave no answer within {self.seconds:g} seconds") from None
        except Exception as error:  # an agent can send anything, and the SDK can raise anything
            raise NoAnswer(f"the call failed ({type(error.__cause__ or error).__name__})") from error

    async def _check_address(self, request: httpx2.Request) -> None:
        """The card says where to send questions, and our key would go with them."""
        ours, theirs = httpx2.URL(self.url), request.url
        if (ours.scheme, ours.host, ours.port) != (theirs.scheme, theirs.host, theirs.port):
            raise NoAnswer("its card names another scheme, host or port than its `url`")


async def _check_key(response: httpx2.Response) -> None:
    if response.status_code in (401, 403):
        raise NoAnswer(f"its key was refused (HTTP {response.status_code})")


def _text(*holders: wire.Message | wire.Artifact) -> str:
    """The parts of one may be the chunks of a stream, so nothing is put between them."""
    return "\n\n".join(filter(None, ("".join(map(text_of, each.parts)) for each in holders)))
