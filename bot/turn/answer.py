"""Puts one message to the assistant, shows the answer as it grows, and keeps the turn."""

import asyncio
import time
from dataclasses import dataclass, replace

from adapters.chat.growing_reply import GrowingReply
from adapters.chat.messages import Incoming
from adapters.chat.plain_text import plain_text
from agent.conversation.events import Answer, Asker, Question
from agent.crm.people import Person
from bot.features.briefings.replies import opening
from bot.features.langfuse import feature as langfuse
from bot.operations.metrics import count_turn
from bot.people.allowance import Allowance
from bot.people.audience import Audience, reply_place
from bot.turn import replies
from bot.turn.request import Visit
from bot.turn.store import Turn, turn_id


async def answered(visit: Visit, message: Incoming, person: Person, audience: Audience) -> Turn | None:
    """None if the person is asking too fast. A turn for another audience has been delivered already."""
    asker = replace(
        visit.asker(person, audience.scope), private=audience.destination.direct, team=audience.team
    )
    return await _Answering(visit, message, asker, audience).turn()


@dataclass(frozen=True)
class _Answering:
    visit: Visit
    message: Incoming
    asker: Asker
    audience: Audience

    async def turn(self) -> Turn | None:
        visit, message, destination = self.visit, self.message, self.audience.destination
        started, this_turn = time.perf_counter(), turn_id(message)
        with visit.desk.stops.watch(this_turn, message, reply_place(message), destination) as stop:
            question = await asyncio.to_thread(self._prepare)
            if not isinstance(question, Question):
                return question
            question = replace(question, stop=stop)
            if destination.direct and not destination.thread:
                await visit.desk.wait_for_conversation(message, question.thread)
            try:
                async with GrowingReply(visit.courier, visit.address(destination)) as reply:
                    answer = await visit.desk.assistant.ask(
                        question,
                        self.asker,
                        lambda progress: reply.show(replies.growing(progress, this_turn, visit.say)),
                    )
            except BaseException:
                await asyncio.to_thread(self._account_for, question, None)
                raise
        return await asyncio.to_thread(self._keep, question, answer, time.perf_counter() - started)

    @property
    def _allowance(self) -> Allowance:
        home = self.visit.desk.home
        return Allowance(home.records, home.settings.questions_per_minute, home.settings.daily_tokens)

    def _prepare(self) -> Question | Turn | None:
        visit, message, desk = self.visit, self.message, self.visit.desk
        # An answer whose delivery was cut short is finished as it was, if it may still go to the same place.
        kept = desk.turns.get(turn_id(message))
        if kept:
            if kept.audience == self.audience or desk.outbox.are_finished(pages := self._pages_of(kept)):
                return kept
            desk.outbox.reopen(pages)  # or the new answer would go on from the old one's first pages
        standing = self._allowance.admit(self.asker.person, message, self.asker.today)
        if not standing.may_ask:
            return None
        conversation = desk.conversations.of(message, self.audience)
        return Question(
            message.id,
            conversation,
            message.text,
            self._overheard(),
            opening(visit, message, conversation, self.audience.scope),
            at=desk.home.clock(),
            resumes=message.resumes,
            may_use_model=standing.may_use_model,
            revision=message.edition,
        )

    def _pages_of(self, turn: Turn) -> list[str]:
        """Their delivery ids."""
        visit = self.visit
        address = visit.address(turn.audience.destination)
        pages = visit.courier.platform.paginate(replies.finished(turn))
        return list(map(address.delivery_id, range(len(pages))))

    def _overheard(self) -> tuple[tuple[str, str], ...]:
        place, said = self.message.place, []
        if not place.direct and place.thread:
            for turn in self.visit.desk.turns.posted_by_others(place, self.message.sender):
                said += [
                    (turn.asker, turn.message.text),
                    ("Salescoach", plain_text(replies.as_posted(turn))),
                ]
        return tuple(said)

    def _account_for(self, question: Question, answer: Answer | None) -> None:
        asked_in, answered_in = reply_place(self.message).key, self.audience.destination.key
        self.visit.desk.home.audit.question(
            self.asker.person, asked_in, question, answer, answered_in=answered_in
        )
        if question.tokens:
            self._allowance.spend(self.message, question.tokens)

    def _keep(self, question: Question, answer: Answer, seconds: float) -> Turn:
        self._account_for(question, answer)
        visit, home, person = self.visit, self.visit.desk.home, self.asker.person
        organisation = home.crm.organisation(visit.org)
        scope = replies.scope_in_words(person, self.audience.scope, self.audience.team, visit.say)
        zone = visit.identity.zone or home.settings.time_zone
        turn = Turn(
            turn_id(self.message),
            self.message,
            person.id,
            person.name,
            self.audience,
            visit.language,
            answer,
            organisation.currency,
            replies.footer(answer, scope, organisation, self.asker.today, zone, visit.say),
            tuple(question.steps),
            seconds,
        )
        visit.desk.turns.keep(turn)
        count_turn(turn)
        langfuse.trace(visit.desk, turn, question.thread)
        return turn
