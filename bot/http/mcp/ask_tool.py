"""`ask`: a whole turn, as in chat. No button can be pressed from here, so no change can be approved."""

import asyncio
import secrets
from dataclasses import replace

from pydantic import BaseModel

from agent.conversation.events import Listing
from agent.core.errors import InputRefused
from bot.http.caller import Caller
from bot.http.mcp.read_tools import MAX_ROWS
from bot.turn import replies as presenting

_PREFIX = "mcp-"


class Ask(BaseModel):
    """Put a question to Salescoach in English or Chinese, and get its answer with tables and sources.

    To follow up, pass the `conversation` that an answer gave. It changes no record in the CRM.
    """

    question: str
    conversation: str = ""


async def ask(caller: Caller, asked: Ask) -> dict[str, object]:
    if caller.services.commands.match(asked.question):  # such as one that subscribes
        raise InputRefused("That is a chat command, which is not taken here. Ask a question.")
    conversation = asked.conversation or _PREFIX + secrets.token_hex(8)
    if not conversation.startswith(_PREFIX):  # or it could read what they said in the console
        raise InputRefused("Pass a `conversation` that an answer gave, or leave it out.")
    replies = [each async for each in caller.follow(await caller.ask(conversation, asked.question))]
    if not replies or not (now := await asyncio.to_thread(caller.now)):
        raise InputRefused("This person's access changed while the answer was written. Ask again.")
    turn = await asyncio.to_thread(now.turn, replies[-1])
    if turn is None:
        raise InputRefused(" ".join(part.get("markdown", "") for part in replies[-1].body["parts"]))
    answer = replace(turn.answer, listings=tuple(map(_first_rows, turn.answer.listings)))
    notes = [*answer.notes, turn.footer]
    if answer != turn.answer or any(each.result.truncated for each in answer.listings):
        notes.append(f"Tables are cut at {MAX_ROWS} rows.")
    if answer.proposals:
        notes.append("Nothing has changed. Only the person can approve this, in the Salescoach console.")
    if answer.artifacts:
        notes.append("Its charts and documents are in this conversation in the Salescoach console.")
    return presenting.as_json(answer, []) | {"notes": list(filter(None, notes)), "conversation": conversation}


def _first_rows(listing: Listing) -> Listing:
    return replace(listing, result=replace(listing.result, rows=listing.result.rows[:MAX_ROWS]))
