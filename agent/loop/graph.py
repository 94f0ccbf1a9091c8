"""The ReAct loop: one `create_agent` graph, run for one question at a time in each thread."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import httpx2
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ModelFallbackMiddleware, ToolErrorMiddleware
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command

from agent.conversation.ability import Ability, Asked, overrides_by
from agent.conversation.events import Answer, Progress, Question, Report
from agent.conversation.threads import Exchange, Thread
from agent.core.errors import CrmUnavailable, InputRefused, ModelFailed, Stopped
from agent.core.model import ModelSettings
from agent.core.outages import is_outage
from agent.crm.catalog.relevance import relevant_tables
from agent.crm.reader import Crm
from agent.loop.cancellation import unless_stopped
from agent.loop.figures.evidence import Evidence
from agent.loop.final_answer import conclude, cut_off, reviewed
from agent.loop.middleware.active_skill import ActiveSkill
from agent.loop.middleware.await_approval import await_approval
from agent.loop.middleware.fit_context import fit_context
from agent.loop.middleware.retries import retries
from agent.loop.middleware.send_back import send_back
from agent.loop.middleware.steps import Steps
from agent.loop.middleware.summarise import Summarise
from agent.loop.progress import restore
from agent.loop.prompts import user_message
from agent.loop.providers import chat_model
from agent.loop.providers.faults import what_failed
from agent.loop.state import LoopState, TurnContext
from agent.loop.tools import TOOLS
from agent.questions import SavedQuestions
from agent.skills import Skill, with_mounted
from agent.text.language import agent_sentences

_QUOTABLE_EXCHANGES = 3


class ModelLoop:
    def __init__(
        self,
        settings: ModelSettings,
        crm: Crm,
        saved: SavedQuestions,
        skills: Mapping[str, Skill],
        checkpoints: BaseCheckpointSaver[Any],
        fiscal_year_starts: int = 1,
        abilities: Sequence[Ability] = (),
        http: httpx2.AsyncClient | None = None,
    ) -> None:
        tools = [*TOOLS, *(tool for ability in abilities for tool in ability.tools())]
        self._abilities = abilities
        self._crm = crm
        self._saved = saved
        mounted = {tool.name: (tool.metadata or {}).get("skills", ()) for tool in tools}
        self._skills = with_mounted(skills, mounted)
        self._checkpoints = checkpoints
        self._fiscal_year_starts = fiscal_year_starts
        model = chat_model(settings, settings.name, http)
        fallback = chat_model(settings, settings.fallback, http) if settings.fallback else None
        middleware: list[AgentMiddleware[Any, Any, Any]] = [  # outermost first
            Summarise(model, settings.summarise_after_tokens),
            await_approval,
            Steps(settings.max_calls, settings.max_tokens),
            ActiveSkill(),
            *([ModelFallbackMiddleware(fallback)] if fallback else []),
            fit_context,
            *retries(settings),
            ToolErrorMiddleware(lambda error, _: str(error) if isinstance(error, InputRefused) else None),
            send_back,
        ]
        self._graph = create_agent(
            model,
            tools,
            middleware=middleware,
            state_schema=LoopState,
            context_schema=TurnContext,
            checkpointer=checkpoints,
        )

    async def answer(self, asked: Asked, report: Report) -> Answer:
        language = asked.asker.language
        report(Progress(overrides_by(self._abilities).steps(language)["thinking"]))
        turn = await asyncio.to_thread(self._context, asked, report)
        try:
            messages = await self._run(turn)
        except Stopped:
            return cut_off(turn)
        except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
            if isinstance(error, CrmUnavailable) or is_outage(error):
                raise
            if turn.uncorrected:
                return conclude(turn.uncorrected, turn)
            if turn.artifacts:
                return conclude(AIMessage(agent_sentences(language)("made_so_far")), turn)
            if isinstance(error, ModelFailed):
                raise
            raise ModelFailed(what_failed(error)[:300]) from error
        return await asyncio.to_thread(reviewed, messages, turn, asked, self._abilities)

    async def checkpoint(self, asked: Asked) -> str | None:
        """Where this question left the thread, whether it was answered or not."""
        latest = await self._checkpoints.aget_tuple(_place(asked.thread))
        is_its_own = latest and latest.metadata.get("asked") == asked.question.version
        return latest.checkpoint["id"] if latest and is_its_own else None

    def _context(self, asked: Asked, report: Report) -> TurnContext:
        question, asker, recent = asked.question, asked.asker, asked.earlier[-_QUOTABLE_EXCHANGES:][::-1]
        topic = " ".join([*(each.question for each in recent), question.text])
        backgrounds = [ability.background(asked) for ability in self._abilities]
        return TurnContext(
            question,
            asker,
            asked.thread,
            self._crm,
            self._skills,
            currency=self._crm.organisation(asker.scope.org).currency,
            fiscal_year_starts=self._fiscal_year_starts,
            tables=relevant_tables(self._crm.catalog, topic),
            examples=self._saved.examples(question.text, asker),
            evidence=Evidence(
                question.text,
                asker.today,
                [shown.result for each in recent for shown in each.answer.listings],
                [citation for each in recent for citation in each.answer.citations],
            ),
            earlier=asked.earlier,
            overrides=overrides_by(self._abilities),
            background={tag: facts for each in backgrounds for tag, facts in each.facts.items()},
            report=report,
            notes=[note for each in backgrounds for note in each.notes],
        )

    async def _run(self, turn: TurnContext) -> list[AnyMessage]:
        """The graph stops before each round of tools, which writes the only checkpoints worth having.

        So after a crash no answered model call is made again, and a tool is called again under the same id.
        """
        new, checkpoint_id = await self._start(turn)
        while True:
            config = _place(turn.thread, checkpoint_id)
            config["metadata"] = {"asked": turn.question.version}
            async with unless_stopped(turn.question.stop):
                state = await self._graph.ainvoke(
                    new, config, context=turn, durability="exit", interrupt_before=["tools"]
                )
            if not (isinstance(last := state["messages"][-1], AIMessage) and last.tool_calls):
                return list(state["messages"])
            new = checkpoint_id = None

    async def _start(self, turn: TurnContext) -> tuple[Any, str | None]:
        """The graph's input, and the checkpoint to give it to if that is not the latest."""
        question, thread, earlier = turn.question, turn.thread, turn.earlier
        latest = await self._checkpoints.aget_tuple(_place(thread))
        progress = latest.checkpoint["channel_values"].get("progress") if latest else None
        # It has no tasks if it stopped at a node that another version named differently.
        unfinished = await self._graph.aget_state(_place(thread)) if progress else None
        if unfinished and unfinished.tasks and restore(turn, progress):
            return None, None
        recalled = next(filter(None, (each.checkpoint_id for each in reversed(earlier))), None)
        before = recalled or await asyncio.to_thread(thread.checkpoint_before, question)
        if latest and before == latest.checkpoint["id"]:
            if question.resumes and unfinished and unfinished.interrupts:
                return Command(resume=question.text), None
            before = None
        elif not (before and await self._checkpoints.aget_tuple(_place(thread, before))):
            # A first question was edited, or the store has lost the checkpoint, as Redis may.
            before, earlier = None, [replace(each, checkpoint_id=None) for each in earlier]
            if latest:
                await self._checkpoints.adelete_thread(thread.id)
        return {"messages": _new_messages(question, earlier), "progress": None}, before


def _place(thread: Thread, checkpoint_id: str | None = None) -> RunnableConfig:
    """By default, the thread's latest checkpoint."""
    named = {"checkpoint_ns": "", "checkpoint_id": checkpoint_id} if checkpoint_id else {}
    return {"configurable": {"thread_id": thread.id, **named}}


def _new_messages(question: Question, earlier: Sequence[Exchange]) -> list[AnyMessage]:
    """The question, after the exchanges that saved questions answered since the model last took part."""
    missed: list[Exchange] = []
    for exchange in earlier:
        missed = [] if exchange.checkpoint_id else [*missed, exchange]
    said: list[list[AnyMessage]] = [
        [HumanMessage(each.question), AIMessage(each.answer.text)] for each in missed
    ]
    shown = [listing for exchange in missed[-2:] for listing in exchange.answer.listings]
    return [*chain(*said), HumanMessage(user_message(question, shown))]
