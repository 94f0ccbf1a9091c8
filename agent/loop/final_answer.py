"""From the model's last words, and all that its tools gathered, to an Answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from agent.conversation.ability import Ability, Asked, Call
from agent.conversation.events import Answer, Citation, Listing
from agent.loop.figures.evidence import mark
from agent.loop.figures.mentions import CITED
from agent.loop.state import TurnContext
from agent.text.language import agent_sentences

_UNMARKED_SOURCES = 3


def reviewed(
    messages: Sequence[AnyMessage], turn: TurnContext, asked: Asked, abilities: Sequence[Ability]
) -> Answer:
    """The answer of a run that has ended, once each ability has seen what the model tried on the way."""
    rounds = [place for place, each in enumerate(messages) if isinstance(each, AIMessage)]
    replies: list[AIMessage] = []
    failed = set()  # with its round, since some providers use a call's id again in the next
    for message in messages[min(rounds[-turn.model_calls :]) :]:
        if isinstance(message, AIMessage):
            replies.append(message)
        elif isinstance(message, ToolMessage) and message.status == "error":
            failed.add((len(replies) - 1, message.tool_call_id))
    calls = [
        Call(call["name"], call["args"], number, (number, call["id"]) in failed)
        for number, reply in enumerate(replies)
        for call in reply.tool_calls
    ]
    answer = conclude(_last_words(replies, turn), turn)
    for ability in abilities:
        answer = ability.review(asked, answer, calls)
    return answer


def conclude(reply: AIMessage, turn: TurnContext) -> Answer:
    say, text = agent_sentences(turn.asker.language), reply.text.strip()
    unverified = turn.evidence.unverified(text)
    caveats = {
        "unverified_note": unverified,
        "cut_short": reply.response_metadata.get("normalized_finish_reason") == "length",
    }
    recalled = (Listing(result, shown=False) for result in turn.evidence.earlier_sources(text))
    used = _drawn_on(text, turn)
    return Answer(
        _renumbered(mark(text, unverified, say.entry("unverified")), used),
        "model",
        listings=(*turn.listings.values(), *recalled),
        choices=() if turn.listings else tuple(turn.choices),  # it went on to query, so it had chosen
        notes=(*dict.fromkeys(turn.notes), *(say(caveat) for caveat, applies in caveats.items() if applies)),
        citations=(*used, *(replace(each, used=False) for each in turn.citations if each not in used)),
        artifacts=tuple(turn.artifacts.values()),
        proposals=tuple(turn.proposals),
    )


def cut_off(turn: TurnContext) -> Answer:
    """The words so far, with their figures checked and their sources kept, and nothing half made."""
    stopped = agent_sentences(turn.asker.language)("stopped")
    if not turn.written:
        return Answer(stopped, "none")
    answer = conclude(AIMessage(turn.written), turn)
    sources = tuple(replace(each, shown=False) for each in answer.listings)
    return Answer(answer.text, "none", sources, notes=(stopped, *answer.notes), citations=answer.citations)


def _last_words(replies: Sequence[AIMessage], turn: TurnContext) -> AIMessage:
    """A card ends the turn, so the model has then explained itself beside its calls, if at all."""
    if not turn.proposals:
        return replies[-1]
    said = (each.text.strip() for each in replies if each.tool_calls or each is replies[-1])
    review = agent_sentences(turn.asker.language)("review")
    return AIMessage("\n\n".join(filter(None, dict.fromkeys((*said, review)))))


def _drawn_on(text: str, turn: TurnContext) -> list[Citation]:
    """What it cites, and what it takes figures from. If it shows neither, the first that it read."""
    known = {each.ref: replace(each, used=True) for each in turn.citable if each.ref}
    made = (each.content for each in turn.artifacts.values() if each.kind == "document")
    quoted = turn.evidence.quoted_sources("\n".join((text, *made)))
    marked = [known[ref] for match in CITED.finditer(text) for ref in _refs(match) if ref in known]
    used = [*marked, *(replace(each, used=True) for each in quoted)]
    return list(dict.fromkeys(used)) or turn.citations[:_UNMARKED_SOURCES]


def _renumbered(text: str, used: list[Citation]) -> str:
    """The reader's list starts from 1. A mark that names no source is dropped."""
    places = {each.ref: place for place, each in enumerate(used, 1)}
    if not places:
        return text
    return CITED.sub(lambda match: "".join(f"[{places[ref]}]" for ref in _refs(match) if ref in places), text)


def _refs(match: re.Match[str]) -> list[int]:
    return [int(ref) for ref in re.findall(r"\d+", match[1])]
