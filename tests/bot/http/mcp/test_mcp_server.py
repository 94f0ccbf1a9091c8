"""The official MCP client against the running server."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from agent.abilities.knowledge.intake import DocumentIntake
from agent.crm import schema
from bot.features.knowledge.library import open_library
from tests import company
from tests.standins.model import Call

WON = "How much did I win in 2025?"
DEALS = "SELECT name, amount FROM opportunities ORDER BY amount"
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@asynccontextmanager
async def connected(site, token, mode="auto"):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=90, trust_env=False) as http,
        Client(streamable_http_client(f"{site.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return json.loads(result.content[0].text)


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content
    return result.content[0].text


def add_call(site, key, customer, owner, words):
    about = {"customer_id": customer, "owner_id": owner, "started_at": datetime(2025, 6, 1, 9, tzinfo=UTC)}
    line = {"conversation_id": key, "position": 0, "speaker": "Buyer", "side": "customer", "text": words}
    with site.home.built_in.begin() as connection:
        connection.execute(schema.conversations.insert().values(org=company.ORG, id=key, **about))
        connection.execute(schema.transcripts.insert().values(org=company.ORG, id=key, **line))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_client_of_either_era_lists_the_tools_and_queries_with_no_model(site, mode):
    await site.start()
    async with connected(site, site.token("ann"), mode) as client:
        tools = {each.name: each for each in (await client.list_tools()).tools}
        overview = await call(client, "list_tables")
        found = await call(client, "execute_sql", sql=DEALS)
    assert {name for name, each in tools.items() if each.annotations.read_only_hint} == {
        "list_tables",
        "get_table_schema",
        "execute_sql",
        "find_customer",
        "search_conversations",
        "get_conversation_content",
        "search_knowledge_base",
    }
    assert [name for name, each in tools.items() if not each.annotations.read_only_hint] == ["ask"]
    assert not any("runtime" in each.input_schema["properties"] for each in tools.values())
    assert (overview["asker"]["id"], overview["currency"]) == ("ann", "USD")
    assert "opportunities(" in overview["schema"]
    assert ([amount for _, amount in found["rows"]], found["truncated"]) == ([1111, 7100, 7300], False)


@pytest.mark.quick
async def test_no_tool_shows_a_colleagues_records(site):
    add_call(site, "k1", "c1", "ann", "The price for Acme is steep")
    add_call(site, "k2", "c3", "bob", "The price for Bluefin is fine")
    await site.start()

    async def all_that_is_shown(person):
        async with connected(site, site.token(person)) as client:
            asked = [
                ("execute_sql", {"sql": DEALS, "scope": "everything", "runtime": {}}),
                ("get_table_schema", {"tables": ["customers"]}),
                ("find_customer", {"name": "Bluefin"}),
                ("search_conversations", {"words": "price", "since": "2025-01-01"}),
                ("get_conversation_content", {"conversation_id": "k2"}),
                ("ask", {"question": "open deals"}),
            ]
            return [(await client.call_tool(*each)).content[0].text for each in asked]

    assert ["Bluefin" in each for each in await all_that_is_shown("mia")] == [True] * 6
    assert ["Bluefin" in each for each in await all_that_is_shown("ann")] == [False] * 6


async def test_a_document_is_found_by_the_teams_that_it_is_for(site, tmp_path):
    (tmp_path / "plans.md").write_text("# Plans\n\nThe Starter plan costs $49 a month.")
    library = open_library(site.home)
    library.limit("east", ["East"])
    DocumentIntake(library, None, site.home.clock).add(tmp_path / "plans.md", "plans.md", "east")
    await site.start(SALESCOACH_EMBEDDING_MODEL="none", SALESCOACH_RERANK_MODEL="none")
    for person, sources in (("ann", ["plans.md"]), ("cat", [])):
        async with connected(site, site.token(person)) as client:
            found = await call(client, "search_knowledge_base", query="Starter plan")
        assert [each["source"] for each in found["passages"]] == sources


async def test_bad_calls_are_refused_with_the_cause_and_queries_are_audited(site):
    await site.start()
    async with connected(site, site.token("ann")) as client:
        assert "SELECT" in await refusal(client, "execute_sql", sql="DELETE FROM opportunities")
        assert "sql: Field required" in await refusal(client, "execute_sql")
        assert "20,000" in await refusal(client, "find_customer", name="x" * 30_000)
        assert "8,000" in await refusal(client, "ask", question="x" * 9_000)
        with pytest.raises(MCPError, match="No such tool"):
            await client.call_tool("propose_update", {})
        await call(client, "execute_sql", sql=DEALS)
    reads = [each for each in site.home.audit.latest(20) if each.action == "read"]
    assert [(each.person, each.place, each.detail["queries"][0]["rows"]) for each in reads] == [
        ("ann", "mcp", None),
        ("ann", "mcp", 3),
    ]


async def test_a_long_result_is_cut_and_says_so(site):
    await site.start()
    many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300) SELECT i FROM n"
    async with connected(site, site.token("ann")) as client:
        found = await call(client, "execute_sql", sql=many)
    assert (len(found["rows"]), found["truncated"]) == (200, True)


async def test_calls_and_questions_share_the_persons_allowance(site):
    await site.start(SALESCOACH_QUESTIONS_PER_MINUTE="2")
    now = site.home.clock()
    site.home.clock = lambda: now  # the minute never ends, however slow the machine
    async with connected(site, site.token("ann")) as client:
        await call(client, "list_tables")
        await call(client, "ask", question=WON)
        assert "more than 2" in await refusal(client, "list_tables")
        assert "more than 2" in await refusal(client, "ask", question=WON)


async def test_ask_is_a_real_turn_that_only_its_asker_can_follow_up(site):
    await site.start(model=True)
    site.model.will("It is a start.", "Of what?")
    async with connected(site, site.token("ann")) as client:
        answer = await call(client, "ask", question=WON)
        follow_up = {"question": "is that any good?", "conversation": answer["conversation"]}
        assert (await call(client, "ask", **follow_up))["text"] == "It is a start."
        assert "Pass a `conversation`" in await refusal(client, "ask", question=WON, conversation="console")
    async with connected(site, site.token("bob")) as client:
        await call(client, "ask", **follow_up)
    assert "$1,111" in answer["text"] and answer["tables"][0]["sql"]
    assert ("1,111" in site.model.saw(0), "1,111" in site.model.saw(1)) == (True, False)
    asked = [each.person for each in site.home.audit.latest(20) if each.action == "ask"]
    assert asked == ["ann", "ann", "bob"]


async def test_ask_can_neither_approve_a_change_nor_give_a_command(site):
    await site.start(model=True)
    change = {"op": "change_deal", "deal_id": "d2", "amount": 49}
    site.model.will(
        Call("select_skill", {"name": "crm-update"}), Call("propose_update", {"operations": [change]})
    )
    site.model.otherwise = "It waits for you."
    async with connected(site, site.token("ann")) as client:
        answer = await call(client, "ask", question="make the depot deal 49")
        await call(client, "ask", question="approve", conversation=answer["conversation"])
        assert "chat command" in await refusal(client, "ask", question="brief me at 8:30")
        found = await call(client, "execute_sql", sql="SELECT amount FROM opportunities WHERE id = 'd2'")
    assert answer["proposals"] and "Nothing has changed" in answer["notes"][-1]
    assert found["rows"] == [[7100]]


async def test_only_a_standing_token_and_a_bounded_body_get_in(site):
    await site.start()
    token, leavers = site.token("ann"), site.token("bob")

    async def status(secret, **request):
        return (await site.client(secret).post("/mcp", headers=ACCEPT, **request)).status_code

    assert await status(token, content=b" " * 300_000) == 413
    json_type = ACCEPT | {"Content-Type": "application/json"}
    assert (await site.client(token).post("/mcp", headers=json_type, content=b"{")).json()["error"][
        "code"
    ] == -32700
    assert await status(token, json=LIST) == 200
    async with connected(site, token) as client:
        await call(client, "list_tables")
        site.revoke(token)
        with pytest.raises(MCPError):
            await client.call_tool("list_tables")
    site.amend("bob", "set_active", active=False)
    assert [await status(each, json=LIST) for each in (None, "sct_wrong", token, leavers)] == [401] * 4
