"""Buttons. Each press is checked against the person who pressed, as things stand when they press."""

import asyncio
from dataclasses import replace

from adapters.chat.messages import Click, Incoming
from adapters.chat.platform import Refused, Room
from agent.crm.people import Person
from bot.features.briefings.replies import press_on_briefing
from bot.features.feedback import thumbs
from bot.features.feedback.ratings import Ratings
from bot.features.updates import clicks as updates
from bot.people.audience import reply_place
from bot.turn import replies
from bot.turn.presenter import as_it_stands, redraw_answer, shared_at
from bot.turn.request import Visit
from bot.turn.store import Turn


async def press(visit: Visit, click: Click) -> Incoming | None:
    """Returns the question that the press stands for, if it is one."""
    person = visit.identity.person
    if click.action == "stop":
        await _stop(visit, click)
    elif person is None:
        if not visit.identity.profile.outsider:
            await visit.tell(visit.say("click.not_yours"))
    elif click.action in ("why", "draft", "snooze", "unsnooze"):
        return await press_on_briefing(visit, click, person)
    elif click.action in updates.ACTIONS:
        return await updates.press_on_proposal(visit, click, person)
    elif click.action == "ask":
        # Anyone may press a suggestion, so it is asked as a slash command is: in private.
        return visit.as_if_asked(click, click.place, click.value, command=not click.place.direct)
    elif turn := await asyncio.to_thread(visit.desk.turns.get, click.value.partition(":")[0]):
        return await _press_on_answer(replace(visit, language=turn.language), click, person, turn)
    else:
        await visit.tell(visit.say("click.gone"))
    return None


async def _press_on_answer(visit: Visit, click: Click, person: Person, turn: Turn) -> Incoming | None:
    destination = turn.audience.destination
    if click.place.chat == destination.chat:  # a click does not always say which thread it is in
        visit = replace(visit, event=replace(click, place=destination))
    is_asker = click.sender == turn.message.sender and person.id == turn.person_id
    if click.action != "show_sql" and not is_asker:
        await visit.tell(visit.say("click.not_yours"))
    elif not visit.identity.directory.scope_of(person).covers(turn.audience.scope):
        await visit.tell(visit.say("click.out_of_scope"))
    elif click.action == "show_sql":
        await visit.tell(replies.sql_of(turn.answer, visit.say))
    elif click.action in thumbs.ACTIONS:
        await asyncio.to_thread(Ratings(visit.desk.home.records).record, turn, thumbs.ACTIONS[click.action])
        await redraw_answer(visit.desk, turn)
    elif click.action == "share" and turn.audience.shareable:
        await _share(visit, person, turn)
    elif click.action == "choose":
        choices = {f"{turn.id}:{number}": choice for number, choice in enumerate(turn.answer.choices)}
        if choice := choices.get(click.value):
            return visit.as_if_asked(click, destination, choice.question)
    return None


async def _stop(visit: Visit, click: Click) -> None:
    stops = visit.desk.stops
    if not click.value:  # the platform's own control, which names only the thread
        await stops.stop_where_asked(click)
    elif question := await stops.question_of(click):
        if question.sender == click.sender:
            await stops.stop(question)
        elif not visit.identity.profile.outsider:
            await visit.tell(visit.say("click.not_yours"))


async def _share(visit: Visit, person: Person, turn: Turn) -> None:
    desk, room = visit.desk, reply_place(turn.message)
    if await visit.courier.platform.room(room) is not Room.INTERNAL:
        await visit.tell(visit.say("click.cannot_share"))
        return
    await asyncio.to_thread(desk.home.audit.record, person, "share", room.key, turn=turn.id)
    try:
        reply = await asyncio.to_thread(lambda: replies.shared(as_it_stands(desk, turn)))
        await visit.courier.send(shared_at(turn), reply)
    except Refused:
        await visit.tell(visit.say("click.cannot_share"))
        return
    await asyncio.to_thread(desk.turns.mark_shared, turn, room)
    await visit.tell(visit.say("click.shared"))
