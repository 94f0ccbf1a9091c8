"""The agent's reading tools, run for a caller with no model: in their Scope and allowance, and audited."""

import json
import secrets
from dataclasses import asdict
from typing import Any, cast
from weakref import WeakKeyDictionary

from langchain.tools import ToolRuntime, tool
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel

from adapters.chat.messages import Incoming
from agent.abilities.calls.tools import get_conversation_content, search_conversations
from agent.abilities.knowledge.ability import Knowledge
from agent.conversation.events import Asker, Question
from agent.conversation.threads import Thread
from agent.core.errors import InputRefused
from agent.crm.catalog.relevance import relevant_tables
from agent.crm.customers import find_customers
from agent.loop.figures.evidence import Evidence
from agent.loop.prompts import as_data, compact_schema
from agent.loop.state import Runtime, TurnContext
from agent.loop.tools.customers import MAX_CHOICES
from agent.loop.tools.results import shorten
from agent.loop.tools.schema import get_table_schema
from agent.loop.tools.sql import MAX_AUDITED, audited_query
from agent.text.language import language_of
from bot.features.knowledge.library import open_source
from bot.features.memory.feature import outside_knowledge
from bot.http.caller import Caller
from bot.people.allowance import Allowance
from bot.turn.feature import Services

PLACE = "mcp"
MAX_ROWS = 200

_tools: WeakKeyDictionary[Services, dict[str, BaseTool]] = WeakKeyDictionary()


@tool
def list_tables(runtime: Runtime, topic: str = "") -> str:
    """The tables, columns and business terms for execute_sql, its dialect, and whose token this is.

    A large CRM gives the tables nearest to `topic`.
    """
    runtime.context.crm.refresh()
    turn, catalog = runtime.context, runtime.context.crm.catalog
    person = turn.asker.person
    return as_data(
        {
            "asker": {"id": person.id, "name": person.name, "role": person.role},
            "today": str(turn.asker.today),
            "currency": turn.currency,
            "dialect": turn.crm.database.dialect,
            "schema": compact_schema(catalog, relevant_tables(catalog, topic), turn.overrides.deprecated),
        }
    )


@tool
def execute_sql(sql: str, runtime: Runtime) -> str:
    """Run one SELECT over the tables of list_tables. It sees only this person's records.

    Gives up to 200 rows, and `truncated` if there are more. Let SQL do the counting and adding.
    """
    result = audited_query(runtime.context, sql)
    rows = [list(map(shorten, row)) for row in result.rows[:MAX_ROWS]]
    truncated = result.truncated or len(rows) < len(result.rows)
    return as_data({"columns": result.columns, "rows": rows, "truncated": truncated, "sql": result.sql})


@tool
def find_customer(name: str, runtime: Runtime) -> str:
    """Get a customer's id from a full name, a short name, pinyin or a near spelling. Several may match."""
    matches = find_customers(runtime.context.crm, runtime.context.asker.scope, name)[:MAX_CHOICES]
    return as_data({"customers": [{"id": match.id, "name": match.name} for match in matches]})


def reading_tools(services: Services) -> dict[str, BaseTool]:
    """Named one by one, so that a tool that the agent gains is not offered by accident."""
    if services not in _tools:
        home = services.home
        # A gateway has no abilities of its own.
        knowledge = services.assistant.find(Knowledge) or Knowledge(
            open_source(home, outside_knowledge(home))
        )
        crm = (list_tables, get_table_schema, execute_sql, find_customer)
        tools = (*crm, search_conversations, get_conversation_content, *knowledge.tools())
        _tools[services] = {each.name: each for each in tools}
    return _tools[services]


def arguments_of(tool: BaseTool) -> type[BaseModel]:
    """Without `runtime`, so that no caller can supply it."""
    return cast(type[BaseModel], tool.tool_call_schema)


def read(caller: Caller, tool: BaseTool, given: dict[str, Any]) -> str:
    """Blocks. The audit log has the call whatever becomes of it."""
    arguments = arguments_of(tool).model_validate(given)
    home, asked = caller.services.home, json.dumps(arguments.model_dump(mode="json"), ensure_ascii=False)
    if len(asked) > MAX_AUDITED:
        raise InputRefused(f"The arguments may have {MAX_AUDITED:,} characters in all. Send less.")
    question = Question(secrets.token_hex(12), PLACE, asked, at=home.clock())
    asker = caller.asker(language_of(" ".join(str(value) for _, value in arguments if value)))
    _count(caller, question, asker)
    run = cast(StructuredTool, tool).func
    assert run
    runtime: Any = ToolRuntime(
        {}, _turn(caller.services, question, asker), {}, lambda _: None, question.id, None
    )
    try:
        return str(run(**dict(arguments), runtime=runtime))
    finally:
        detail = {"tool": tool.name, "token": caller.token.id, "queries": list(map(asdict, question.ran))}
        home.audit.record(caller.person, "read", PLACE, question=asked, **detail)


def _count(caller: Caller, question: Question, asker: Asker) -> None:
    home, platform, person = caller.services.home, caller.platform, caller.person
    call = Incoming(
        question.id, platform.place(person.id, PLACE), platform.account(person.id), "", question.at, True
    )
    if (
        not Allowance(home.records, home.settings.questions_per_minute, home.settings.daily_tokens)
        .admit(person, call, asker.today)
        .may_ask
    ):
        limit = home.settings.questions_per_minute
        raise InputRefused(f"That is more than {limit} calls and questions in a minute. Wait a moment.")


def _turn(services: Services, question: Question, asker: Asker) -> TurnContext:
    home = services.home
    return TurnContext(
        question,
        asker,
        Thread(home.state, home.org, question.thread),
        home.crm,
        skills={},
        currency=home.crm.organisation(home.org).currency,
        fiscal_year_starts=home.settings.fiscal_year_starts,
        tables=(),
        examples=(),
        evidence=Evidence("", asker.today, [], []),
        overrides=services.assistant.overrides,
    )
