"""`search_memory` and `remember`."""

from collections.abc import Callable
from typing import Literal

from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.abilities.memory.memory import Memory, clip
from agent.abilities.memory.recall import Recall
from agent.conversation.ability import Asked
from agent.conversation.events import Answer, Citation
from agent.core.errors import InputRefused
from agent.crm.database import Result
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.text.quotes import own_words

_HITS = 5


def memory_tools(recall_for: Callable[[Asked], Recall]) -> list[BaseTool]:
    def recall_in(turn: TurnContext) -> Recall:
        return recall_for(Asked(turn.question, turn.asker, turn.thread, turn.earlier))

    @tool
    def search_memory(runtime: Runtime, query: str = "", memory_id: str = "") -> str:
        """Search this person's notes and earlier conversations by keywords. Their figures may be out of date.

        No `query` gives the latest. A `memory_id` gives that one in full.
        """
        turn, recall = runtime.context, recall_in(runtime.context)
        if memory_id:
            found = recall.original(memory_id)
        else:
            found = recall.search(clip(query), _HITS) if query.strip() else recall.kept()[:_HITS]
        turn.notes += recall.lacked
        hits = [_cited(each, turn, recall.say("source")) for each in recall.shown(found)]
        return as_data({"memories": hits} | ({"lacking": recall.lacked} if recall.lacked else {}))

    @tool
    def remember(
        text: str, runtime: Runtime, kind: Literal["preference", "conclusion"] = "conclusion"
    ) -> str:
        """Keep something for later conversations: a lasting wish that the person states, or a decision.

        Copy a preference word for word from their message. They are told what was kept.
        """
        turn, recall, text = runtime.context, recall_in(runtime.context), text.strip().rstrip(".。")
        if not clip(text):
            raise InputRefused("Give the `text` to remember.")
        typed = own_words(turn.question.text)
        if clip(text).casefold() in clip(typed, len(typed)).casefold():
            recall.note(text)
        elif kind == "preference" or _has_read_strangers(turn):  # either way, it could have been planted
            raise InputRefused("Nothing was kept. Copy the text word for word from the person's own message.")
        else:
            read = Answer("", "model", tuple(turn.listings.values()), citations=tuple(turn.citations))
            recall.conclude(text, read)
        return "Kept."

    return [search_memory, remember]


def _has_read_strangers(turn: TurnContext) -> bool:
    """A web page, a call, something forwarded or a colleague's answer: anyone may have put words there."""
    answers = [each.answer for each in turn.earlier]
    questions = (turn.question.text, *(each.question for each in turn.earlier))
    cited = (*turn.citations, *(citation for each in answers for citation in each.citations))
    listings = (*turn.listings.values(), *(listing for each in answers for listing in each.listings))
    return (
        bool(turn.question.overheard)
        or any(each.kind in ("web", "call") for each in cited)
        or any(_quotes_calls(each.result) for each in listings)
        or any(own_words(each) != each.strip() for each in questions)
    )


def _quotes_calls(result: Result) -> bool:
    return "transcripts" in result.tables or "quote" in result.columns


def _cited(memory: Memory, turn: TurnContext, source: str) -> dict[str, object]:
    day = str(memory.learned_at.date())
    ref = turn.cite(Citation("memory", source, day, memory.text))
    return {"ref": ref, "memory_id": memory.id, "kind": memory.kind, "day": day, "text": memory.text}
