"""The model call that writes to a customer. With no tools and no history, it knows what it is handed."""

import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import httpx2
from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware
from langchain_core.messages import AIMessage, HumanMessage

from agent.abilities.writing import FOLDER
from agent.conversation.events import Step
from agent.core.errors import InputRefused
from agent.core.model import ModelSettings
from agent.loop.middleware.retries import retries
from agent.loop.prompts import tagged
from agent.loop.providers import chat_model

_INSTRUCTIONS = (FOLDER / "writer.md").read_text("utf-8")


class Writer:
    def __init__(self, settings: ModelSettings, http: httpx2.AsyncClient) -> None:
        self._settings, self._http = settings, http

    async def write(self, facts: Mapping[str, object], steps: list[Step]) -> str:
        """Adds its call to `steps`, so that its tokens count. As a tool: it is no round of the loop."""
        started, asked = time.perf_counter(), HumanMessage("".join(tagged(facts)))
        reply: AIMessage = (await self._graph.ainvoke({"messages": [asked]}))["messages"][-1]
        assert reply.usage_metadata
        read, written = reply.usage_metadata["input_tokens"], reply.usage_metadata["output_tokens"]
        steps.append(
            Step("tool", "writer", "", time.perf_counter() - started, tokens_in=read, tokens_out=written)
        )
        if reply.response_metadata.get("normalized_finish_reason") == "length" or not reply.text.strip():
            raise InputRefused("The writer did not finish. Tell the person, and suggest a shorter text.")
        return reply.text.strip()

    @cached_property
    def _graph(self) -> Any:
        settings = self._settings
        fallback = chat_model(settings, settings.fallback, self._http) if settings.fallback else None
        faults = [*([ModelFallbackMiddleware(fallback)] if fallback else []), *retries(settings)]
        model = chat_model(settings, settings.name, self._http)
        return create_agent(model, system_prompt=_INSTRUCTIONS, middleware=faults, checkpointer=False)
