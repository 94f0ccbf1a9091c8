"""Looking in a chat for a card whose `uuid` Feishu may have forgotten."""

import logging
from collections.abc import AsyncIterator

from adapters.chat.platform import Delivery, Posted
from adapters.feishu import cards
from adapters.feishu.api import Api, Call, Json, Rejected

_MESSAGES = "/open-apis/im/v1/messages"
_CLOCK_SKEW_SECONDS = 300

log = logging.getLogger(__name__)


def marked(card: cards.Element, delivery: Delivery) -> cards.Element:
    """The mark is the id of the first element that has none."""
    elements = list(card["body"]["elements"])
    for index, element in enumerate(elements):
        if "element_id" not in element:
            elements[index] = element | {"element_id": _mark(delivery)}
            break
    return card | {"body": card["body"] | {"elements": elements}}


async def find(api: Api, delivery: Delivery, chat: str) -> Posted | None:
    try:
        async for message in _candidates(api, delivery, chat):
            ours = message["sender"]["id"] == api.rates.app_id and not message.get("deleted")
            if ours and _mark(delivery) in message["body"]["content"]:
                return Posted(message["message_id"], delivery.place, {"created": int(message["create_time"])})
    except Rejected as rejected:
        log.warning("%s A message may now appear twice.", rejected)
    return None


async def _candidates(api: Api, delivery: Delivery, chat: str) -> AsyncIterator[Json]:
    """An answer for a thread goes to the top level where it cannot go under its root."""
    start = str(int(delivery.since.timestamp()) - _CLOCK_SKEW_SECONDS)
    places = [{"container_id_type": "chat", "container_id": chat, "start_time": start}]
    if root := delivery.place.thread:
        answer = await api.call(Call("look up a thread", "GET", f"{_MESSAGES}/:id", root))
        if thread := answer["items"][0].get("thread_id"):
            places.insert(0, {"container_id_type": "thread", "container_id": thread})
    for place in places:
        query = place | {"page_size": "50", "card_msg_content_type": "user_card_content"}
        while True:
            page = await api.call(Call("read a chat's history", "GET", _MESSAGES, query=query))
            for message in page.get("items") or ():
                yield message
            if not page.get("has_more"):
                break
            query = query | {"page_token": page["page_token"]}


def _mark(delivery: Delivery) -> str:
    return f"d{delivery.id[:19]}"  # an element's id starts with a letter, and has at most 20 characters
