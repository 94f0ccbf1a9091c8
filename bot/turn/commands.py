"""What the bot does itself, with no model. `sentences/*.yml` has the phrases for each."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from adapters.chat.messages import Button, Buttons, Incoming, Opened, Reply
from adapters.chat.platform import Room
from agent.core.errors import InputRefused
from agent.crm.people import Person
from agent.text.display import as_text
from bot.features.briefings import commands as subscriptions
from bot.http.console.sign_in import send_link
from bot.people.audience import leads
from bot.people.words import read_command
from bot.turn import replies
from bot.turn.request import Visit

MAX_BUTTON_VALUE = 200


async def obey(visit: Visit, message: Incoming, person: Person) -> bool:
    """False if the message is no command."""
    name, arguments = read_command(message.text) or (None, {})
    if name is None or (
        name == "ok" and visit.desk.assistant.has_model
    ):  # it may answer the model's question
        return False
    if announced := await asyncio.to_thread(visit.desk.announcements.of, message.key):
        await visit.announce(announced)
        return True
    try:
        await COMMANDS[name](visit, message, person, **arguments)
    except InputRefused as refusal:
        await visit.tell(str(refusal))
    return True


async def greet(visit: Visit, opened: Opened) -> None:
    """With the platform's suggested prompts, or else with one welcome, ever."""
    person = visit.identity.person
    if person is None:
        return
    starters = await visit.starters(person)
    if not await visit.courier.platform.suggest(opened.place, visit.say("try_asking"), starters):
        address = replace(visit.address(opened.place), cause="welcome")
        await visit.courier.send(address, _help(visit, person, starters))


def _help(visit: Visit, person: Person, starters: list[str]) -> Reply:
    opening = visit.desk.assistant.rewording.openings.get(visit.language) or visit.say("help")
    paragraphs = [opening, *([] if person.role == "rep" else [visit.say("help_for_managers")])]
    buttons = tuple(Button(each, "ask", each) for each in starters if len(each) <= MAX_BUTTON_VALUE)
    return Reply.of("\n\n".join(paragraphs), *([Buttons(buttons)] if buttons else []))


async def show_help(visit: Visit, message: Incoming, person: Person) -> None:
    """A suggested question may name a customer, so a room gets none."""
    await visit.tell(_help(visit, person, await visit.starters(person) if message.place.direct else []))


async def thanks(visit: Visit, message: Incoming, person: Person) -> None:
    if message.addressed:
        await visit.tell(visit.say("thanks"))


async def stop(visit: Visit, message: Incoming, person: Person) -> None:
    if not await visit.desk.stops.stop_where_asked(message):
        await visit.tell(visit.say("nothing_to_stop"))


async def new_topic(visit: Visit, message: Incoming, person: Person) -> None:
    if message.place.thread:
        await visit.tell(visit.say("new_topic_in_thread"))
        return
    if message.place.direct or message.command:
        direct = await visit.courier.platform.direct_place(message.sender)
        await asyncio.to_thread(visit.desk.conversations.end_topic, direct)
    await visit.tell(visit.say("new_topic"))


async def whoami(visit: Visit, message: Incoming, person: Person) -> None:
    say = visit.say
    audience = await visit.desk.audiences.of(
        person, visit.identity.directory, message, visit.courier.platform
    )
    scope = replies.scope_in_words(person, audience.scope, audience.team, say)
    await visit.tell(
        say("whoami", name=as_text(person.name), role=say(f"roles.{person.role}"), scope=as_text(scope))
    )


async def bind(visit: Visit, message: Incoming, person: Person, team: str = "") -> None:
    say, audiences = visit.say, visit.desk.audiences
    if message.place.direct:
        raise InputRefused(say("bind.not_a_channel"))
    bound = await asyncio.to_thread(audiences.bound_team, message.place)
    chosen = audiences.choose_team(person, visit.identity.directory, team, bound, say)
    if await visit.courier.platform.room(message.place) is not Room.INTERNAL:
        raise InputRefused(say("bind.not_internal"))
    await asyncio.to_thread(audiences.bind, message.place, chosen, person)
    await visit.announce(say("bind.done", team=as_text(chosen)))


async def unbind(visit: Visit, message: Incoming, person: Person) -> None:
    say, audiences = visit.say, visit.desk.audiences
    team = await asyncio.to_thread(audiences.bound_team, message.place)
    if not team:
        raise InputRefused(say("bind.not_bound"))
    if not leads(person, team, visit.identity.directory):
        raise InputRefused(say("bind.not_allowed"))
    await asyncio.to_thread(audiences.unbind, message.place, person)
    await visit.announce(say("bind.undone", team=as_text(team)))


# A command refuses by raising InputRefused, with a sentence for the person.
COMMANDS: dict[str, Callable[..., Awaitable[None]]] = {
    "help": show_help,
    "thanks": thanks,
    "ok": thanks,
    "stop": stop,
    "new_topic": new_topic,
    "whoami": whoami,
    "bind": bind,
    "unbind": unbind,
    "console": send_link,
    **subscriptions.COMMANDS,
}
