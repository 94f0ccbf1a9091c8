"""A form that was filled in well becomes a turn with a proposal, as if the change had been asked for."""

from dataclasses import dataclass, replace

from adapters.chat.messages import Incoming
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.proposals import Stored
from agent.abilities.updates.revisions import revisable
from agent.conversation.ability import Asked
from agent.conversation.events import Answer, Question
from agent.conversation.threads import Thread
from agent.text.language import agent_sentences
from bot.features.forms.sheet import Sheet
from bot.features.updates.posted_cards import PostedCards
from bot.people.audience import Audience
from bot.people.conversations import Conversations
from bot.turn.request import Request
from bot.turn.store import Turn, turn_id


@dataclass(frozen=True)
class Submissions:
    updates: Updates
    posted: PostedCards
    conversations: Conversations

    def turn(self, request: Request, message: Incoming, sheet: Sheet, earlier: Stored | None) -> Turn:
        """It blocks, may be repeated, and raises Unfit."""
        draft, approvals = sheet.draft, self.updates.approvals
        asker, place = draft.asker, message.place
        audience = Audience(asker.scope, place)
        draft.fill([sheet.key], sheet.typed)
        conversation = self.conversations.of(message, audience)
        question = Question(message.id, conversation, message.text, ran=draft.records.ran, at=draft.now)
        thread = Thread.open(request.records.engine, asker, conversation)
        then = earlier.proposal.then if earlier else ""
        proposal = self.updates.keep(Asked(question, asker, thread), draft, then=then)
        if earlier:
            approvals.withdraw(earlier, "cancelled", place.key)
            if not revisable(approvals.proposals[earlier.proposal.id].proposal).unwritten:  # approved since
                approvals.withdraw(approvals.proposals[proposal.id], "void", place.key)
                raise Unfit("decided")
        answer = Answer(agent_sentences(asker.language)("review"), "saved question", proposals=(proposal,))
        request.records.audit.question(asker.person, place.key, question, answer)
        thread.record(question, answer, asker)
        who = asker.person
        turn = Turn(turn_id(message), message, who.id, who.name, audience, asker.language, answer, None, "")
        self.posted.turns.keep(turn := replace(turn, currency=proposal.currency))
        return turn
