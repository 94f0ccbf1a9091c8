"""Puts one message to the assistant, shows the answer as it grows, and keeps the turn."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from adapters.chat.growing_reply import GrowingReply
from adapters.chat.messages import Incoming, Reply
from adapters.chat.plain_text import plain_text
from agent.assistant import Assistant
from agent.conversation.events import Answer, Asker, Question
from agent.crm.people import Person
from agent.crm.reader import Organisation
from bot.inbox.store import Inbox
from bot.people.allowance import Allowance
from bot.people.audience import Audience, reply_place
from bot.people.conversations import Conversations
from bot.turn import replies
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter
from bot.turn.request import Declined, Request
from bot.turn.stops import Stops
from bot.turn.store import Turn, Turns, turn_id

_CONVERSATION_SECONDS = 0.2


@dataclass(frozen=True)
class Answerer:
    assistant: Assistant
    allowance: Allowance
    conversations: Conversations
    inbox: Inbox
    stops: Stops
    turns: Turns
    presenter: Presenter
    hooks: Sequence[Hooks]
    organisation: Callable[[], Organisation]
    zone: ZoneInfo | None

    async def answer(self, request: Request, message: Incoming, person: Person, audience: Audience) -> Turn:
        """A turn for another audience has been delivered already."""
        started, destination, this_turn = time.perf_counter(), audience.destination, turn_id(message)
        asker = replace(request.asker(person, audience.scope), private=destination.direct, team=audience.team)

        def account_for(answer: Answer | None) -> None:
            asked_in = reply_place(message).key
            request.records.audit.question(person, asked_in, question, answer, answered_in=destination.key)
            if question.tokens:
                self.allowance.spend(message, question.tokens)

        def keep() -> Turn:
            seconds = time.perf_counter() - started
            account_for(answer)
            organisation, say = self.organisation(), request.say
            scope = replies.scope_in_words(person, audience.scope, audience.team, say)
            footer = replies.footer(
                answer, scope, organisation, asker.today, request.identity.zone or self.zone, say
            )
            turn = Turn(
                this_turn,
                message,
                person.id,
                person.name,
                audience,
                request.language,
                answer,
                organisation.currency,
                footer,
                tuple(question.steps),
                seconds,
            )
            self.turns.keep(turn)
            for each in self.hooks:
                each.on_answer(turn, question.thread)
            return turn

        with self.stops.watch(this_turn, message, reply_place(message), destination) as stop:
            prepared = await asyncio.to_thread(
                lambda: (
                    self._kept(request, message, audience)
                    or self._question(request, message, asker, audience)
                )
            )
            if isinstance(prepared, Turn):
                return prepared
            question = replace(prepared, stop=stop)
            if destination.direct and not destination.thread:
                await self._wait_for_conversation(message, question.thread)
            try:
                async with GrowingReply(request.courier, request.address(destination)) as reply:
                    answer = await self.assistant.ask(
                        question,
                        asker,
                        lambda so_far: reply.show(replies.growing(so_far, this_turn, request.say)),
                    )
            except BaseException:
                await asyncio.to_thread(account_for, None)
                raise
        return await asyncio.to_thread(keep)

    def _kept(self, request: Request, message: Incoming, audience: Audience) -> Turn | None:
        """An answer whose delivery was cut short is finished as it was, if it may still go there."""
        kept = self.turns.get(turn_id(message))
        if not kept or kept.audience == audience:
            return kept
        address, outbox = request.address(kept.audience.destination), self.presenter.chats.outbox
        pages = request.platform.paginate(self.presenter.finished(kept))
        if outbox.are_finished(deliveries := list(map(address.delivery_id, range(len(pages))))):
            return kept
        outbox.reopen(deliveries)  # or the new answer would go on from the old one's first pages
        return None

    def _question(self, request: Request, message: Incoming, asker: Asker, audience: Audience) -> Question:
        standing = self.allowance.admit(asker.person, message, asker.today)
        if not standing.may_ask:
            raise Declined(request.say("too_many", limit=self.allowance.questions_per_minute))
        conversation = self.conversations.of(message, audience)
        openings = (each.opening(message, conversation, audience.scope) for each in self.hooks)
        return Question(
            message.id,
            conversation,
            message.text,
            tuple(self._overheard(message)),
            next(filter(None, openings), None),
            at=request.records.clock(),
            resumes=message.resumes,
            may_use_model=standing.may_use_model,
            revision=message.edition,
        )

    def _overheard(self, message: Incoming) -> Iterator[tuple[str, str]]:
        """No more of others' answers than the thread shows."""
        if not message.place.direct and message.place.thread:
            for turn in self.turns.posted_by_others(message.place, message.sender):
                yield turn.asker, turn.message.text
                yield "Salescoach", plain_text(Reply.of(*self.presenter.body(turn)))

    async def _wait_for_conversation(self, message: Incoming, conversation: str) -> None:
        """One that was moved to a DM can be continued from two places, and so on two workers, at once."""
        while not await asyncio.to_thread(self.inbox.take_conversation, message, conversation):  # noqa: ASYNC110
            await asyncio.sleep(_CONVERSATION_SECONDS)
