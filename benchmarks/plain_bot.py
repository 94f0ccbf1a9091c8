"""For `benchmarks.load`: a slack-bolt listener that calls `create_agent` and edits once a second.

It has no inbox, outbox, Scope, guard or check of figures.
"""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing, suppress

import uvloop
from langchain.agents import create_agent
from langchain.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient


def sql_tool(database):
    @tool
    def execute_sql(sql: str) -> str:
        """Run one SELECT."""
        with closing(sqlite3.connect(database)) as connection:
            return json.dumps(connection.execute(sql).fetchmany(20))

    return execute_sql


async def connect(workspace, agent):
    app = AsyncApp(client=AsyncWebClient(workspace["SLACK_BOT_TOKEN"], workspace["SLACK_API_URL"]))

    @app.event("message")
    async def answer(event, client):
        channel = event["channel"]
        posted = await client.chat_postMessage(channel=channel, text="Thinking…")
        config = {"configurable": {"thread_id": workspace["SLACK_API_URL"] + channel}}
        text, edited = "", 0
        async for chunk, where in agent.astream(
            {"messages": [("user", event["text"])]}, config, stream_mode="messages"
        ):
            if where["langgraph_node"] == "model" and chunk.text:
                text += chunk.text
                if time.monotonic() - edited >= 1:
                    edited = time.monotonic()
                    with suppress(SlackApiError):
                        await client.chat_update(channel=channel, ts=posted["ts"], text=text)
        while True:
            try:
                return await client.chat_update(channel=channel, ts=posted["ts"], text=text)
            except SlackApiError as error:
                await asyncio.sleep(int(error.response.headers["Retry-After"]))

    await AsyncSocketModeHandler(app, workspace["SLACK_APP_TOKEN"]).connect_async()


async def main(folder, model_url, workspaces):
    async with AsyncSqliteSaver.from_conn_string(f"{folder}/plain-checkpoints.db") as checkpoints:
        agent = create_agent(
            ChatOpenAI(model="scripted", base_url=model_url, api_key="none", temperature=0),
            [sql_tool(f"{folder}/crm.db")],
            system_prompt="You answer from a CRM with the table opportunities(name, stage, status, amount).",
            checkpointer=checkpoints,
        )
        for workspace in json.loads(workspaces):
            await connect(workspace, agent)
        await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
