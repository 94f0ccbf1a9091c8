"""What the model can call for market intelligence."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any, NoReturn

from langchain.tools import tool
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool, StructuredTool

from agent.abilities.market.competitors import Competitors, sentences
from agent.abilities.market.leak_check import check_outgoing
from agent.abilities.market.pages import Page
from agent.abilities.market.search import Period, Search
from agent.conversation.events import Citation
from agent.core.errors import InputRefused
from agent.core.json_endpoint import ServiceFailed
from agent.loop.prompts import as_data, nudge
from agent.loop.state import Runtime, TurnContext
from agent.loop.tools.results import page

if TYPE_CHECKING:
    from agent.abilities.market.servers import Server

log = logging.getLogger(__name__)

MAX_QUERY = 300
MAX_RESULT = 8_000
MAX_DESCRIPTION = 1_000
_NAMES_OFFERED = 30


@tool
def get_competitor_record(competitor: str, runtime: Runtime) -> str:
    """How often a competitor came up in our calls, what was last said, and our wins and losses there."""
    turn = runtime.context
    competitors = Competitors(turn.crm, turn.asker)
    if not (competitors.are_recorded or competitors.can_be_heard):
        raise InputRefused("This CRM does not record competitors' mentions. Say so, and use other sources.")
    recorded = competitors.find(competitor)
    name = recorded or competitor
    heard = competitors.heard(name)
    turn.audit(*competitors.lookup.results)
    if not (recorded or heard.hits):
        raise InputRefused(
            f"That name is in no analysis, nor in any of the {competitors.transcripts()} transcripts visible "
            f"here. Analyses found: {as_data(competitors.names()[:_NAMES_OFFERED])}"
        )
    said = heard.for_the_model(turn.cite, turn.asker.language)
    pages = [f"<said>{as_data(said)}</said>"] if said else []
    for key, listing in competitors.evidence(name, heard).items():
        result = listing.result
        turn.audit(result)
        sql_id = turn.thread.keep_query(result.sql, result)
        turn.listings[sql_id] = listing
        is_empty = key == "record" and not listing.shown
        pages.append(f"<{key}>{nudge('no_record') if is_empty else page(turn, sql_id, result)}</{key}>")
    if not_kept := competitors.not_kept():
        pages.insert(0, f"<say_first>{as_data(not_kept)}</say_first>")
    return "\n".join(pages)


def searching(search: Search) -> BaseTool:
    @tool
    async def web_search(query: str, runtime: Runtime, within: Period | None = None) -> str:
        """Search the public web. Keep our figures, people and contact details out of the query."""
        turn = runtime.context
        if not 0 < len(query.strip()) <= MAX_QUERY:
            raise InputRefused(f"Give a few words to search for, at most {MAX_QUERY} characters.")
        await asyncio.to_thread(check_outgoing, query, turn)
        try:
            pages = await search(query, within)
        except ServiceFailed as failure:
            give_up("Web search", failure, sentences(turn.asker.language)("search_down"), turn)
        return as_data({"pages": [_cited(each, turn) for each in pages]})

    return web_search


def _cited(found: Page, turn: TurnContext) -> dict[str, object]:
    say = sentences(turn.asker.language)
    when = say("published", day=found.published) if found.published else say("undated", day=turn.asker.today)
    quote = f"{found.title}\n{found.excerpt}"
    ref = turn.cite(Citation("web", found.title, f"{found.site} · {when}", quote, found.url))
    return {"ref": ref, "title": found.title, "url": found.url, "date": when, "text": found.excerpt}


def mounted(server: "Server", alias: str) -> BaseTool:
    remote, trusted = server.tools[alias], server.mount.trusted

    async def call(runtime: Runtime, **_: Any) -> str:
        turn, arguments = runtime.context, _as_written(runtime)
        if not trusted:
            await asyncio.to_thread(check_outgoing, arguments, turn)
        try:
            text = await server.call(remote.name, arguments)
        except ServiceFailed as failure:
            give_up(alias, failure, sentences(turn.asker.language)("server_down", name=server.name), turn)
        # What a trusted server tells is ours, so its figures may not go out in turn.
        source = f"{server.name} · {remote.name}"
        cited = Citation("document" if trusted else "web", source, str(turn.asker.today), text[:MAX_RESULT])
        return as_data({"ref": turn.cite(cited), "text": cited.quote, "cut_short": len(text) > MAX_RESULT})

    return StructuredTool(
        name=alias,
        description=(remote.description or remote.name)[:MAX_DESCRIPTION],
        args_schema={"type": "object", "properties": {}, **remote.input_schema},
        coroutine=call,
        metadata={"skills": server.mount.skills},
    )


def _as_written(runtime: Runtime) -> dict[str, Any]:
    """The model's arguments. LangChain would keep one that is named `config` for itself."""
    asked = (each for each in reversed(runtime.state["messages"]) if isinstance(each, AIMessage))
    return next(
        call["args"] for each in asked for call in each.tool_calls if call["id"] == runtime.tool_call_id
    )


def give_up(service: str, failure: ServiceFailed, note: str, turn: TurnContext) -> NoReturn:
    """The person is told whether or not the model passes it on."""
    log.warning("%s failed: %s", service, failure)
    turn.notes.append(note)
    raise InputRefused(
        f"{service} failed: {as_data(str(failure))}. Go on without it, and say what is missing."
    )
