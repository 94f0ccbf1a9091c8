"""Which conversation a message belongs to, and whether a message in a channel is meant for the bot."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import select, update

from adapters.chat.messages import Incoming, Place
from agent.core.rows import find
from agent.core.upserts import add_once, put
from agent.questions.references import refers_to_a_row
from bot.people.audience import Audience, reply_place
from bot.state.records import Records
from bot.state.tables import partners, topics
from scheduler.delivery.runs import Runs

TOPIC_LASTS = timedelta(hours=8)

_BRIEFING = "briefing:"


def briefing_of(conversation: str) -> str | None:
    """The run that a DM's conversation started from, if it did."""
    return conversation.removeprefix(_BRIEFING) if conversation.startswith(_BRIEFING) else None


def lane(message: Incoming) -> str:
    """Messages in one lane are answered in order."""
    return f"{reply_place(message).key}:{message.sender.user}"


@dataclass(frozen=True)
class Conversations:
    records: Records

    def is_for_the_bot(self, message: Incoming) -> bool:
        """A mention is. So is a plain follow-up from the bot's partner in a thread, until others join in."""
        if message.place.direct or message.command:
            return True
        thread = {"org": self.records.org, "thread": reply_place(message).key}
        if (
            not message.addressed
            and refers_to_a_row(message.text)
            and Runs(self.records.engine).under(self.records.org, message.place)
        ):
            message = replace(message, addressed=True)  # "why the second one?", under a briefing
        with self.records.engine.begin() as connection:
            if message.addressed:
                add_once(connection, partners, **thread, account=message.sender.user)
            partner = connection.scalar(select(partners.c.account).filter_by(**thread))
            calls_in_others = bool(message.mentions) and not message.addressed
            if partner and (partner != message.sender.user or calls_in_others):
                connection.execute(update(partners).filter_by(**thread).values(account=None))
                partner = None
        return message.addressed or partner is not None

    def of(self, message: Incoming, audience: Audience) -> str:
        """A DM carries on from the last thing answered in it, also when that was asked in a channel.

        What is answered privately never shares a conversation with what is posted in the room.
        """
        if audience.destination.thread or not audience.destination.direct:
            return lane(message)
        chat = {"org": self.records.org, "chat": audience.destination.key}
        with self.records.engine.begin() as connection:
            topic = find(connection, topics, **chat).first()
            if audience.diverted and not message.command:
                conversation = f"{lane(message)}:private"
            elif topic and message.sent_at - topic.active_at < TOPIC_LASTS:
                conversation = topic.conversation
            else:
                conversation = f"{lane(message)}:{message.id}"
            active_at = max(message.sent_at, topic.active_at) if topic else message.sent_at
            put(connection, topics, **chat, conversation=conversation, active_at=active_at)
        return conversation

    def start_from_briefing(self, direct: Place, run_id: str) -> None:
        now = self.records.clock()
        self.records.put(topics, chat=direct.key, conversation=_BRIEFING + run_id, active_at=now)

    def end_topic(self, direct: Place) -> None:
        self.records.remove(topics, chat=direct.key)
