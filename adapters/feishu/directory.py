"""Who people are, and who reads a chat."""

import logging
import math
from collections.abc import Mapping
from typing import Any

from adapters.chat.cache import Cache, Clock
from adapters.chat.directory_changes import News
from adapters.chat.platform import PlatformError, Profile, Room
from adapters.feishu.api import Api, Call, Rejected

_PROFILE_SECONDS = 300
_ROOM_SECONDS = 60
_RETELL_SECONDS = 3600  # for processes that have started since

_NOT_SHOWN = {41012, 41050, 99992351, 99992361}
_GONE = ("is_resigned", "is_frozen", "is_exited", "is_unjoin")

log = logging.getLogger(__name__)


class Directory:
    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._profiles = Cache[Profile](_PROFILE_SECONDS, clock)
        self._rooms = Cache[Room](_ROOM_SECONDS, clock)
        self._tenants = Cache[str](math.inf, clock)  # of each person seen in an event
        self._own_tenant = ""
        self._told = Cache[str](_RETELL_SECONDS, clock)
        self._dms = Cache[str](math.inf, clock)
        self.news = News(
            room=self._rooms.drop, user=self._profiles.drop, tenant=self._learn_tenant, dm=self._learn_dm
        )

    async def profile(self, user: str) -> Profile:
        return await self._profiles.load(user, self._look_up_person)

    async def room(self, chat: str) -> Room:
        try:
            return await self._rooms.load(chat, self._look_up_room)
        except PlatformError as error:
            log.warning("Could not tell who reads %s. %s", chat, error)
            return Room.UNKNOWN

    def dm(self, user: str) -> str | None:
        """The id of their chat with the bot, if an event has told it."""
        return self._dms.get(user)

    async def tenant(self) -> str:
        if not self._own_tenant:
            call = Call("name the organisation", "GET", "/open-apis/tenant/v2/tenant/query")
            self._own_tenant = (await self._api.call(call))["tenant"]["tenant_key"]
        return self._own_tenant

    def notice(self, kind: str, event: Mapping[str, Any]) -> None:
        """Learn people's organisations from an event, and forget what it makes stale."""
        if kind == "im.message.receive_v1":
            sender = event["sender"]["sender_id"].get("open_id")
            self._met("tenant", sender, event["sender"].get("tenant_key"))
            if event["message"]["chat_type"] == "p2p":
                self._met("dm", sender, event["message"].get("chat_id"))
            for mention in event["message"].get("mentions") or ():
                self._met("tenant", mention["id"].get("open_id"), mention.get("tenant_key"))
        elif kind == "im.chat.access_event.bot_p2p_chat_entered_v1":
            self._met("dm", event["operator_id"]["open_id"], event.get("chat_id"))
        elif kind == "card.action.trigger":  # its chat is no guide: a DM's card can be forwarded to a group
            self._met("tenant", event["operator"]["open_id"], event["operator"].get("tenant_key"))
        elif kind.startswith(("im.chat.member.", "im.chat.updated", "im.chat.disbanded")):
            self.news.tell("room", event["chat_id"])
        elif kind.startswith("contact.user."):
            self.news.tell("user", event["object"]["open_id"])

    def _met(self, kind: str, user: str | None, value: str | None) -> None:
        """An event has shown their "tenant" or their "dm"."""
        if user and value and self._told.get(f"{kind} {user}") != value:
            self._told[f"{kind} {user}"] = value
            self.news.tell(kind, f"{user} {value}")

    def _learn_dm(self, subject: str) -> None:
        user, _, chat = subject.partition(" ")
        self._dms[user] = chat

    def _learn_tenant(self, subject: str) -> None:
        user, _, tenant = subject.partition(" ")
        if self._tenants.get(user) != tenant and self._profiles.get(user):
            self._profiles.drop(user)
        self._tenants[user] = tenant

    async def _look_up_person(self, user: str) -> Profile:
        query = {"user_id_type": "open_id"}
        call = Call("look up a person", "GET", "/open-apis/contact/v3/users/:id", user, query=query)
        own_tenant = await self.tenant()
        try:
            person = (await self._api.call(call))["user"]
        except Rejected as rejected:
            if rejected.code not in _NOT_SHOWN:
                raise
            # Outsiders and colleagues beyond the app's contact range are refused alike. Only an
            # event tells them apart, and without one the safe guess is an outsider.
            return Profile("", outsider=self._tenants.get(user) != own_tenant)
        gone = any((person.get("status") or {}).get(flag) for flag in _GONE)
        emails = (person.get("email"), person.get("enterprise_email"))
        return Profile(
            name=person.get("name") or "",
            emails=tuple(dict.fromkeys(filter(None, emails))),
            phone=person.get("mobile") or None,
            outsider=gone or self._tenants.get(user) not in (None, own_tenant),
            time_zone=person.get("time_zone") or None,
        )

    async def _look_up_room(self, chat: str) -> Room:
        group = await self._api.call(Call("look up a group", "GET", "/open-apis/im/v1/chats/:id", chat))
        # A bot that is not in the group is told its name, but not whether it is external.
        if "external" not in group or group.get("chat_mode") == "p2p":
            return Room.UNKNOWN
        return Room.SHARED if group["external"] else Room.INTERNAL
