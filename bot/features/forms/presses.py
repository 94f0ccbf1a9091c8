"""Edit, and a form's own button. A form is only ever sent by DM, and is read in the presser's own Scope."""

import asyncio
from dataclasses import asdict, dataclass, replace
from typing import cast

from adapters.chat.delivery import Address
from adapters.chat.messages import Button, Buttons, Click, Form, Incoming, Note, Part, Reply, Text, shorten
from adapters.chat.platform import Refused
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.proposals import Stored
from agent.abilities.updates.revisions import carry_over, revisable
from agent.conversation.proposal import Change, Key
from agent.core.digests import digest
from agent.crm.people import Person
from agent.questions.selection import record_shown
from agent.text.display import as_text
from agent.text.language import LANGUAGES
from bot.features.forms.sheet import Sheet, sentences
from bot.features.forms.submissions import Submissions
from bot.features.updates.posted_cards import PostedCards
from bot.turn.chats import holding_still
from bot.turn.request import Request
from bot.turn.store import turn_id

SUBMIT = "submit_form"

_MOST_INPUTS = 40
_MOST_CHOICES = 25
_LONGEST_NAME = 80


class _Several(Exception):
    def __init__(self, buttons: list[Button]) -> None:
        self.buttons = buttons


@dataclass(frozen=True)
class Forms:
    """An `origin` is the id of a turn with a record's card, or a proposal's with a change's place in it."""

    updates: Updates
    posted: PostedCards
    submissions: Submissions

    async def open(self, request: Request, click: Click, person: Person) -> None:
        origin = click.value
        find = self.posted.turns.get if click.action == "edit" else self.posted.turn_with
        if turn := await asyncio.to_thread(find, origin.partition(".")[0]):
            request = replace(request, language=turn.language)
        say = sentences(request.language)
        try:
            message = await _in_private(request, click, digest(click.key))
            try:
                sheet, earlier = await asyncio.to_thread(self._sheet, request, person, origin)
                reply = await asyncio.to_thread(self._opened, request, message, sheet, origin, earlier)
            except _Several as several:
                reply = Reply.of(say("which"), Buttons(tuple(several.buttons)))
            await request.courier.send(_address(request, message), reply)
        except Unfit as refusal:
            await request.tell(as_text(refusal.told(request.language)))
        except Refused:
            if click.place.direct:
                raise
            await request.tell(request.say("cannot_dm"))
        else:
            if not click.place.direct:
                await request.tell(say("sent"))

    async def submit(self, request: Request, click: Click, person: Person) -> None:
        """The form's message becomes the proposal's card. If a value will not do, a new form follows it."""
        form_id, language, origin = [*click.value.split(":", 2), "", ""][:3]
        request = replace(request, language=next((each for each in LANGUAGES if each == language), "en"))
        message, presenter = await _in_private(request, click, form_id), self.posted.presenter
        address, say = _address(request, message), sentences(request.language)
        try:
            async with holding_still(request.platform):
                turn = await asyncio.to_thread(self.posted.turns.get, turn_id(message))
                if turn and not request.scope_of(person).covers(turn.audience.scope):
                    raise Unfit("not_found")
                if not turn:
                    sheet, earlier = await asyncio.to_thread(self._sheet, request, person, origin)
                    await asyncio.to_thread(sheet.take, click.values)
                    if sheet.faults or sheet.lost:
                        again = replace(message, id=digest(form_id, repr(click.values)))
                        reply = await asyncio.to_thread(self._form, request, again, sheet, origin, earlier)
                        await request.courier.send(_address(request, again), reply)
                        await presenter.chats.replace_all(message.key, Reply.of(Note(say("replaced"))))
                        return
                    message = replace(message, text=say("title", name=sheet.name))
                    turn = await asyncio.to_thread(self.submissions.turn, request, message, sheet, earlier)
        except Unfit as refusal:
            await request.tell(as_text(refusal.told(request.language)))
            return
        card = await asyncio.to_thread(lambda: presenter.finished(presenter.as_it_stands(turn)))
        address = replace(address, place=turn.audience.destination)
        await asyncio.to_thread(presenter.chats.outbox.reopen, [address.delivery_id(0)])
        await request.courier.send(address, card)
        if "." in origin or not await asyncio.to_thread(self.posted.turns.get, origin):
            await self.posted.redraw(origin.partition(".")[0])

    def _sheet(self, request: Request, person: Person, origin: str) -> tuple[Sheet, Stored | None]:
        if self.updates.is_read_only:
            raise Unfit("read_only")
        asker = replace(request.asker(person, request.scope_of(person)), private=True)
        draft, (source, _, place) = self.updates.draft(asker, []), origin.partition(".")
        if (turn := self.posted.turns.get(source)) and (shown := record_shown(turn.answer)):
            key = cast(Key, shown)
            return Sheet(draft, key, draft.changeable([key])[0]), None
        if not (earlier := self.updates.approvals.proposals.get(source)):
            raise Unfit("gone")
        if earlier.person_id != person.id:
            raise Unfit("not_asker")
        proposal = revisable(earlier.proposal)
        editable = {
            str(number): each for number, each in enumerate(proposal.unwritten) if draft.fields.of(each.kind)
        }
        if not place and len(editable) > 1:
            if not self.updates.approvals.is_in_scope(proposal, asker.scope, asker.today):
                raise Unfit("not_found")
            if len(editable) > _MOST_CHOICES:
                raise Unfit("too_many_to_edit", limit=_MOST_CHOICES)
            names = {number: proposal.name(*each.key) for number, each in editable.items()}
            raise _Several(
                [Button(shorten(it, 60), "edit_proposal", f"{source}.{n}") for n, it in names.items()]
            )
        change: Change | None = editable.get(place) if place else next(iter(editable.values()), None)
        if change is None:
            raise Unfit("decided")
        key = carry_over(draft, proposal, change)
        sheet = Sheet(draft, key, draft.changeable([key])[0])
        sheet.propose(change.new if change.before else {})
        return sheet, earlier

    def _opened(
        self, request: Request, message: Incoming, sheet: Sheet, origin: str, earlier: Stored | None
    ) -> Reply:
        reply, draft = self._form(request, message, sheet, origin, earlier), sheet.draft
        queries = list(map(asdict, draft.records.ran))
        request.records.audit.record(draft.asker.person, "open form", message.place.key, queries=queries)
        return reply

    def _form(
        self, request: Request, message: Incoming, sheet: Sheet, origin: str, earlier: Stored | None
    ) -> Reply:
        """With as many inputs as one message holds."""
        say, name = sentences(request.language), shorten(sheet.name, _LONGEST_NAME)
        submit = Button(say("submit"), SUBMIT, f"{message.id}:{request.language}:{origin}", primary=True)
        example = next((each.label for each in sheet.fields if not each.is_ours("name")), "…")
        instead = say("instead", field=example, name=name)
        above: list[Part] = [Text(say("correct"))] if sheet.faults else []
        above += [Text(say("lost", value=as_text(shorten(each, 200)))) for each in sheet.lost]
        results = earlier.proposal.results.values() if earlier else ()
        objections = " ".join(words for each in results for words in (each.words, *each.blames))
        inputs = sheet.inputs(objections)[:_MOST_INPUTS]
        while True:
            form = Form(say("title", name=name), tuple(inputs), submit, instead)
            more = len(sheet.fields) - len(inputs)
            below = [Note(say("more", count=more, instead=instead))] if more else []
            reply = Reply.of(*above, form, *below)
            if not inputs or request.platform.holds(reply):
                return reply
            inputs.pop()


async def _in_private(request: Request, click: Click, form_id: str) -> Incoming:
    """The message that a form's submission stands for. The form is sent as its answer, to be replaced."""
    place = click.place if click.place.direct else await request.platform.direct_place(click.sender)
    return replace(request.as_if_asked(click, place, ""), id=f"form-{form_id.removeprefix('form-')}")


def _address(request: Request, message: Incoming) -> Address:
    return Address(request.org, message.key, message.place, message.sender)
