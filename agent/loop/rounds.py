"""A turn read back from its messages: what the model said and tried in each round."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from agent.conversation.ability import Call
from agent.loop.state import TurnContext
from agent.text.language import agent_sentences


@dataclass(frozen=True)
class Round:
    reply: AIMessage
    failed: set[str] = field(default_factory=set)  # ids of calls, which some providers use again each round


def rounds_of(messages: Sequence[AnyMessage]) -> list[Round]:
    rounds: list[Round] = []
    for message in messages:
        if isinstance(message, AIMessage):
            rounds.append(Round(message))
        elif rounds and isinstance(message, ToolMessage) and message.status == "error":
            rounds[-1].failed.add(message.tool_call_id)
    return rounds


def calls_in(rounds: Sequence[Round]) -> list[Call]:
    return [
        Call(call["name"], call["args"], number, call["id"] in each.failed)
        for number, each in enumerate(rounds)
        for call in each.reply.tool_calls
    ]


def last_words(rounds: Sequence[Round], turn: TurnContext) -> AIMessage:
    """A card ends the turn, so the model has then explained itself beside its calls, if at all."""
    last = rounds[-1].reply
    if not turn.proposals:
        return last
    said = (each.reply.text.strip() for each in rounds if each.reply.tool_calls or each.reply is last)
    review = agent_sentences(turn.asker.language)("review")
    return AIMessage("\n\n".join(filter(None, dict.fromkeys((*said, review)))))
