"""Who is who in the workspace, and who can read a conversation."""

import asyncio
import logging
from dataclasses import dataclass

from adapters.cache import Cache, Clock
from adapters.messages import Place
from adapters.news import News
from adapters.platform import PlatformError, Profile, Room
from adapters.slack.api import Api, Bot, Json, NoRoom

log = logging.getLogger(__name__)

PERSON_SECONDS = 300
ROOM_SECONDS = 60
DM_SECONDS = 86_400
SURVEY_SECONDS = 5
PAGE_SIZE = 1_000
MOST_PEOPLE = 5_000  # in one channel, or read from the workspace's list
MOST_LOOKUPS = 25  # people looked up one by one for a room
KEPT_FOR_ASKERS = 30  # calls of users.info that rooms and mentions leave alone


@dataclass(frozen=True)
class _Person:
    profile: Profile
    outside_reader: bool  # a deactivated account is an outsider, but reads nothing


class Directory:
    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._people: Cache[_Person] = Cache(PERSON_SECONDS, clock)
        self._rooms: Cache[Room] = Cache(ROOM_SECONDS, clock)
        self._dms: Cache[str] = Cache(DM_SECONDS, clock)
        self._listed: Cache[bool] = Cache(PERSON_SECONDS, clock)
        self._surveys: dict[str, asyncio.Task[Room]] = {}
        self._user_changes = 0  # an answer that crossed a change on the wire is not kept
        self.news = News(room=self._drop_room, user=self._drop_user)

    async def profile(self, user: str) -> Profile:
        return (await self._person(user, wait=True)).profile

    async def name(self, user: str) -> str:
        """The user's name if it can be had without waiting for the rate, else their id."""
        try:
            return (await self._person(user, wait=False)).profile.name
        except (NoRoom, PlatformError):
            return user

    async def dm(self, user: str) -> str:
        if (chat := self._dms.get(user)) is None:
            chat = str((await self._api.call("conversations.open", users=user))["channel"]["id"])
            self._dms.put(user, chat)
        return chat

    async def room(self, place: Place) -> Room:
        if place.direct:
            return Room.DIRECT
        if known := self._rooms.get(place.chat):
            return known
        if place.chat not in self._surveys:
            self._surveys[place.chat] = asyncio.create_task(self._survey(place.chat))
        return await asyncio.shield(self._surveys[place.chat])

    def forget_room(self, chat: str) -> None:
        self.news.tell("room", chat)

    def forget_user(self, user: str) -> None:
        self.news.tell("user", user)

    def _drop_room(self, chat: str) -> None:
        self._rooms.drop(chat)
        self._surveys.pop(chat, None)

    def _drop_user(self, user: str) -> None:
        """Any room may have them in it."""
        self._user_changes += 1
        self._people.drop(user)
        self._rooms.clear()
        self._surveys.clear()

    async def _survey(self, chat: str) -> Room:
        try:
            async with asyncio.timeout(SURVEY_SECONDS):
                room = await self._kind(chat)
        except (NoRoom, PlatformError, TimeoutError, KeyError) as error:
            log.info("Could not establish who reads %s: %r", chat, error)
            room = Room.UNKNOWN
        if self._surveys.get(chat) is not asyncio.current_task():
            return Room.UNKNOWN  # it changed while we looked
        del self._surveys[chat]
        if room is not Room.UNKNOWN:
            self._rooms.put(chat, room)
        return room

    async def _kind(self, chat: str) -> Room:
        channel = (await self._api.call("conversations.info", channel=chat))["channel"]
        if channel.get("is_im"):
            return Room.DIRECT
        if any(channel.get(flag) for flag in ("is_ext_shared", "is_pending_ext_shared", "pending_shared")):
            return Room.SHARED
        if channel.get("is_member") is False:
            return Room.UNKNOWN  # we would not hear of a guest joining, and cannot post there
        members: set[str] = set()
        async for page in self._api.pages("conversations.members", "members", channel=chat, limit=PAGE_SIZE):
            members.update(page)
            if len(members) > MOST_PEOPLE:
                return Room.UNKNOWN
        return await self._kind_by_members(members - {(await self._api.bot()).user})

    async def _kind_by_members(self, members: set[str]) -> Room:
        if sum(self._people.get(user) is None for user in members) > MOST_LOOKUPS:
            await self._list_everyone()
        known = {user: person for user in members if (person := self._people.get(user))}
        if any(person.outside_reader for person in known.values()):
            return Room.SHARED
        if len(rest := members - known.keys()) > MOST_LOOKUPS:
            return Room.UNKNOWN
        found = await asyncio.gather(*(self._person(user, wait=False) for user in rest))
        return Room.SHARED if any(person.outside_reader for person in found) else Room.INTERNAL

    async def _list_everyone(self) -> None:
        """One page of the list stands for a thousand calls of users.info."""
        if self._listed.get("workspace"):
            return
        bot, changes, count = await self._api.bot(), self._user_changes, 0
        async for page in self._api.pages("users.list", "members", limit=PAGE_SIZE, include_locale=True):
            if changes != self._user_changes:
                return
            for user in page:
                self._people.put(user["id"], _read_person(user, bot))
            if (count := count + len(page)) >= MOST_PEOPLE:
                break
        self._listed.put("workspace", True)

    async def _person(self, user: str, *, wait: bool) -> _Person:
        if known := self._people.get(user):
            return known
        changes = self._user_changes
        if wait:
            answer = await self._api.call("users.info", user=user, include_locale=True)
        else:
            answer = await self._api.attempt(
                "users.info", keep=KEPT_FOR_ASKERS, user=user, include_locale=True
            )
        person = _read_person(answer["user"], await self._api.bot())
        if changes == self._user_changes:
            self._people.put(user, person)
        return person


def _read_person(user: Json, bot: Bot) -> _Person:
    details = user.get("profile", {})
    same_grid = bot.enterprise and user.get("enterprise_user", {}).get("enterprise_id") == bot.enterprise
    colleague = user.get("team_id") == bot.workspace or same_grid
    guest = any(user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger"))
    outside, gone = guest or not colleague, bool(user.get("deleted"))
    email = details.get("email") if user.get("is_email_confirmed", True) else None
    # No phone: people type their own into Slack, and nobody checks it.
    profile = Profile(
        name=details.get("real_name") or details.get("display_name") or user.get("name") or user["id"],
        emails=(email,) if email else (),
        outsider=outside or gone,
        time_zone=user.get("tz"),
        locale=user.get("locale"),
    )
    return _Person(profile, outside_reader=outside and not gone)
