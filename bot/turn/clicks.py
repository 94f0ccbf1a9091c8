"""Buttons. Each press is checked against the person who pressed, as things stand when they press."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adapters.chat.messages import Click, Incoming
from adapters.chat.platform import Refused, Room
from agent.crm.people import Person
from bot.people.audience import reply_place
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter, shared_at
from bot.turn.replies import sql_of
from bot.turn.request import Request
from bot.turn.stops import Stops
from bot.turn.store import Turn, Turns


@dataclass(frozen=True)
class Clicks:
    stops: Stops
    turns: Turns
    presenter: Presenter
    hooks: Sequence[Hooks]

    async def press(self, request: Request, click: Click) -> Incoming | None:
        """Returns the question that the press stands for, if it is one."""
        person, action = request.identity.person, click.action
        if action == "stop":
            await self._stop(request, click)
        elif person is None:
            if not request.identity.profile.outsider:
                await request.tell(request.say("click.not_yours"))
        elif action == "ask":
            # Anyone may press a suggestion, so it is asked as a slash command is: in private.
            return request.as_if_asked(click, click.place, click.value, command=not click.place.direct)
        elif press := next((each.buttons[action] for each in self.hooks if action in each.buttons), None):
            return await press(request, click, person)
        elif turn := await asyncio.to_thread(self.turns.get, click.value.partition(":")[0]):
            return await self._press_on_answer(replace(request, language=turn.language), click, person, turn)
        else:
            await request.tell(request.say("click.gone"))
        return None

    async def _press_on_answer(
        self, request: Request, click: Click, person: Person, turn: Turn
    ) -> Incoming | None:
        destination, action = turn.audience.destination, click.action
        if click.place.chat == destination.chat:
            request = request.at(destination)
        is_asker = click.sender == turn.message.sender and person.id == turn.person_id
        if action != "show_sql" and not is_asker:
            await request.tell(request.say("click.not_yours"))
        elif not request.scope_of(person).covers(turn.audience.scope):
            await request.tell(request.say("click.out_of_scope"))
        elif action == "show_sql":
            await request.tell(sql_of(turn.answer, request.say))
        elif action == "share" and turn.audience.shareable:
            await self._share(request, person, turn)
        elif action == "choose":
            choices = {f"{turn.id}:{number}": choice for number, choice in enumerate(turn.answer.choices)}
            if choice := choices.get(click.value):
                return request.as_if_asked(click, destination, choice.question)
        else:
            for press in filter(None, (each.answer_buttons.get(action) for each in self.hooks)):
                await press(turn)
        return None

    async def _stop(self, request: Request, click: Click) -> None:
        if not click.value:  # the platform's own control, which names only the thread
            await self.stops.stop_where_asked(click)
        elif question := await self.stops.question_of(click):
            if question.sender == click.sender:
                await self.stops.stop(question)
            elif not request.identity.profile.outsider:
                await request.tell(request.say("click.not_yours"))

    async def _share(self, request: Request, person: Person, turn: Turn) -> None:
        presenter, room = self.presenter, reply_place(turn.message)
        if await request.platform.room(room) is not Room.INTERNAL:
            await request.tell(request.say("click.cannot_share"))
            return
        await asyncio.to_thread(request.records.audit.record, person, "share", room.key, turn=turn.id)
        try:
            reply = await asyncio.to_thread(lambda: presenter.shared(presenter.as_it_stands(turn)))
            await request.courier.send(shared_at(turn), reply)
        except Refused:
            await request.tell(request.say("click.cannot_share"))
            return
        await asyncio.to_thread(self.turns.mark_shared, turn, room)
        await request.tell(request.say("click.shared"))
