"""An answer is read by everyone in the room, so the room decides its Scope and where it goes."""

import asyncio
from dataclasses import dataclass

from adapters.chat.messages import Event, Incoming, Place
from adapters.chat.platform import Platform, Room
from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.people import Directory, Person
from agent.text.display import as_text
from agent.text.language import Sentences
from bot.state.records import Records
from bot.state.tables import bindings


@dataclass(frozen=True)
class Audience:
    scope: Scope
    destination: Place
    team: str | None = None  # whose channel it is
    diverted: bool = False  # asked in a room, answered by DM
    shareable: bool = False  # the asker may choose to post it in that room


def reply_place(event: Event) -> Place:
    """In a channel the bot keeps to threads. Only a message can have one started under it."""
    place = event.place
    starts_one = isinstance(event, Incoming) and not (event.command or place.direct or place.thread)
    return place.under(event.id) if starts_one else place


@dataclass(frozen=True)
class Audiences:
    records: Records
    private_answers: bool  # even a rep's own records are not shown in a room

    async def of(
        self, person: Person, directory: Directory, message: Incoming, platform: Platform
    ) -> Audience:
        own, here = directory.scope_of(person), reply_place(message)
        if here.direct:
            return Audience(own, here)
        internal = await platform.room(here) is Room.INTERNAL
        if internal and not message.command:  # nobody saw a slash command, so its answer is private too
            if team := await asyncio.to_thread(self.bound_team, here):
                return Audience(own & directory.team_scope(team), here, team)
            if person.role == "rep" and not self.private_answers:
                return Audience(own, here)
        return Audience(own, await platform.direct_place(message.sender), diverted=True, shareable=internal)

    def bound_team(self, place: Place) -> str | None:
        return next((row.team for row in self.records.find(bindings, chat=_chat(place))), None)

    def choose_team(
        self, person: Person, directory: Directory, named: str, bound: str | None, say: Sentences
    ) -> str:
        """The team that this person may open a channel to: the one named, or else their own."""
        theirs = [team for team in directory.teams() if leads(person, team, directory)]
        try:
            team = directory.find_team(named) if named else directory.team_of(person)
        except InputRefused:
            team = None
        if not theirs or (named and team and team not in theirs):
            raise InputRefused(say("bind.not_allowed"))
        if not team or team not in theirs:
            raise InputRefused(say("bind.which_team", teams=as_text(", ".join(theirs))))
        if bound and not leads(person, bound, directory):
            raise InputRefused(say("bind.taken", team=as_text(bound)))
        return team

    def bind(self, place: Place, team: str, by: Person) -> None:
        self.records.audit.record(by, "bind", _chat(place), team=team)
        self.records.put(bindings, chat=_chat(place), team=team)

    def unbind(self, place: Place, by: Person) -> None:
        self.records.audit.record(by, "unbind", _chat(place))
        self.records.remove(bindings, chat=_chat(place))


def leads(person: Person, team: str, directory: Directory) -> bool:
    """Whether the team's records are this person's to open to a channel."""
    members = directory.team_scope(team).owners or frozenset()
    admins = {
        each.id for each in directory if each.role == "admin"
    }  # who may sit in a team, and under nobody
    return person.role != "rep" and directory.scope_of(person).covers(Scope(directory.org, members - admins))


def _chat(place: Place) -> str:
    return place.under(None).key
