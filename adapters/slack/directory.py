"""Who is who in the workspace, and who can read a conversation."""

import asyncio
import logging
from functools import partial

from adapters.chat.cache import Cache, Clock
from adapters.chat.directory_changes import News
from adapters.chat.messages import Place
from adapters.chat.platform import PlatformError, Profile, Room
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


Readers = Room | frozenset[str]  # the members, where the kind of channel does not settle it


class Directory:
    """A room's kind is worked out from its members on each use, so a change to a person voids no room."""

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._profiles: Cache[Profile] = Cache(PERSON_SECONDS, clock)
        self._outside: Cache[bool] = Cache(PERSON_SECONDS, clock)  # see `_reads_from_outside`
        self._readers: Cache[Readers] = Cache(ROOM_SECONDS, clock)
        self._dms: Cache[str] = Cache(DM_SECONDS, clock)
        self._listed: Cache[bool] = Cache(PERSON_SECONDS, clock)
        self._surveys: dict[str, asyncio.Task[Room]] = {}
        self.news = News(room=self._drop_room, user=self._doubt_user, outsider=self._bar_user)

    async def profile(self, user: str) -> Profile:
        return await self._profiles.load(user, self._look_up)

    async def name(self, user: str) -> str:
        """The user's name if it can be had without waiting for the rate, else their id."""
        try:
            return (await self._profiles.load(user, partial(self._look_up, wait=False))).name
        except (NoRoom, PlatformError):
            return user

    async def dm(self, user: str) -> str:
        return await self._dms.load(user, self._open_dm)

    async def room(self, place: Place) -> Room:
        if place.direct:
            return Room.DIRECT
        if place.chat not in self._surveys:
            self._surveys[place.chat] = asyncio.create_task(self._survey(place.chat))
        return await asyncio.shield(self._surveys[place.chat])

    def notice_change(self, user: Json, bot: Bot) -> None:
        """Slack reports every new status and photo. Events can come late, so one only ever closes a room."""
        self.news.tell("outsider" if _reads_from_outside(user, bot) else "user", user["id"])

    def _drop_room(self, chat: str) -> None:
        self._readers.drop(chat)
        self._surveys.pop(chat, None)

    def _doubt_user(self, user: str) -> None:
        self._profiles.drop(user)
        if self._outside.get(user):
            self._outside.drop(user)

    def _bar_user(self, user: str) -> None:
        self._profiles.drop(user)
        self._outside[user] = True

    async def _survey(self, chat: str) -> Room:
        known, readers = self._readers.get(chat), None
        try:
            async with asyncio.timeout(SURVEY_SECONDS):
                readers = known or await self._look_up_readers(chat)
                room = readers if isinstance(readers, Room) else await self._kind_by_members(readers)
        except (NoRoom, PlatformError, TimeoutError, KeyError) as error:
            log.info("Could not establish who reads %s: %r", chat, error)
            room = Room.UNKNOWN
        if self._surveys.get(chat) is not asyncio.current_task():
            return Room.UNKNOWN  # it changed while we looked
        del self._surveys[chat]
        if readers and not known and room is not Room.UNKNOWN:
            self._readers[chat] = readers
        return room

    async def _look_up_readers(self, chat: str) -> Readers:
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
        return frozenset(members - {(await self._api.bot()).user})

    async def _kind_by_members(self, members: frozenset[str]) -> Room:
        if len(self._unchecked(members)) > MOST_LOOKUPS:
            await self._list_everyone()
        if any(map(self._outside.get, members)):
            return Room.SHARED
        if len(rest := self._unchecked(members)) > MOST_LOOKUPS:
            return Room.UNKNOWN
        found = await asyncio.gather(*(self._user(user, wait=False) for user in rest))
        bot = await self._api.bot()
        shared = any(_reads_from_outside(user, bot) for user in found) or any(map(self._outside.get, members))
        return Room.SHARED if shared else Room.INTERNAL

    def _unchecked(self, members: frozenset[str]) -> list[str]:
        return [user for user in members if self._outside.get(user) is None]

    async def _list_everyone(self) -> None:
        """One page of the list stands for a thousand calls of users.info."""
        if self._listed.get("workspace"):
            return
        bot, count = await self._api.bot(), 0
        async for page in self._api.pages("users.list", "members", limit=PAGE_SIZE):
            for user in page:
                self._note(user, bot)
            if (count := count + len(page)) >= MOST_PEOPLE:
                break
        self._listed["workspace"] = True

    async def _open_dm(self, user: str) -> str:
        return str((await self._api.call("conversations.open", users=user))["channel"]["id"])

    async def _look_up(self, user: str, *, wait: bool = True) -> Profile:
        return _profile(await self._user(user, wait=wait), await self._api.bot())

    async def _user(self, user: str, *, wait: bool) -> Json:
        ask = self._api.call if wait else partial(self._api.attempt, keep=KEPT_FOR_ASKERS)
        found: Json = (await ask("users.info", user=user, include_locale=True))["user"]
        self._note(found, await self._api.bot())
        return found

    def _note(self, user: Json, bot: Bot) -> None:
        if not self._outside.get(user["id"]):  # or an answer that crossed a change on the wire would undo it
            self._outside[user["id"]] = _reads_from_outside(user, bot)


def _reads_from_outside(user: Json, bot: Bot) -> bool:
    """A deactivated account is an outsider too, but reads nothing."""
    same_grid = bot.enterprise and user.get("enterprise_user", {}).get("enterprise_id") == bot.enterprise
    colleague = user.get("team_id") == bot.workspace or same_grid
    guest = any(user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger"))
    return (guest or not colleague) and not user.get("deleted")


def _profile(user: Json, bot: Bot) -> Profile:
    details = user.get("profile", {})
    email, confirmed = details.get("email"), user.get("is_email_confirmed", True)
    # No phone: people type their own into Slack, and nobody checks it.
    return Profile(
        name=details.get("real_name") or details.get("display_name") or user.get("name") or user["id"],
        emails=(email,) if email and confirmed else (),
        outsider=_reads_from_outside(user, bot) or bool(user.get("deleted")),
        time_zone=user.get("tz"),
        locale=user.get("locale"),
        email_unconfirmed=bool(email) and not confirmed,
    )
