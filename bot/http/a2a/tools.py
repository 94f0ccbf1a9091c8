"""Another agent as a tool. What it says is a source to cite, never an instruction."""

import asyncio

from langchain.tools import tool
from langchain_core.tools import BaseTool

from adapters.a2a.remote import NoAnswer, RemoteAgent
from agent.abilities.market.leak_check import MAX_CHARACTERS, check_outgoing
from agent.abilities.market.tools import MAX_DESCRIPTION, MAX_RESULT, give_up
from agent.conversation.events import Citation
from agent.core.digests import digest
from agent.core.errors import InputRefused
from agent.core.http import AsyncClient
from agent.core.json_endpoint import ServiceFailed
from agent.loop.prompts import as_data
from agent.loop.state import Runtime
from bot.http.a2a.peers import Peer
from bot.http.a2a.replies import sentences


def asking(name: str, peer: Peer) -> BaseTool:
    # No built-in tool has two underscores in a row, and no MCP server's name has any underscore.
    alias, remote = f"ask_agent__{name}", RemoteAgent(peer.url, peer.headers, peer.seconds, AsyncClient)
    about = f"Ask another agent, which sees nothing but this question. {peer.description}"

    @tool(alias, description=about[:MAX_DESCRIPTION])
    async def ask(question: str, runtime: Runtime) -> str:
        turn = runtime.context
        if not 0 < len(question.strip()) <= MAX_CHARACTERS:
            raise InputRefused(f"Give a question of at most {MAX_CHARACTERS:,} characters.")
        if not peer.trusted:
            await asyncio.to_thread(check_outgoing, question, turn)
        once = digest(turn.thread.id, turn.question.id, str(runtime.tool_call_id), question)
        try:
            text = await remote.ask(once, question)
        except NoAnswer as failure:
            note = sentences(turn.asker.language)("agent_down", name=name)
            give_up(alias, ServiceFailed(str(failure)), note, turn)
        # What a trusted agent tells is ours, so its figures may not go out in turn.
        cited = Citation(
            "document" if peer.trusted else "web", name, str(turn.asker.today), text[:MAX_RESULT]
        )
        return as_data({"ref": turn.cite(cited), "text": cited.quote, "cut_short": len(text) > MAX_RESULT})

    ask.metadata = {"skills": peer.skills}
    return ask
