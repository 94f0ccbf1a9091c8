import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.abilities.scripts.controls import altered, invented
from agent.abilities.scripts.output import as_table
from agent.abilities.scripts.sandbox import MODULES, Sandbox
from agent.conversation.events import Citation, Listing
from agent.core.errors import InputRefused
from agent.crm.database import Result
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.loop.tools.results import listed
from agent.text.display import number
from agent.text.language import Sentences

MAX_INPUTS = 5

_DESCRIPTION = """Run Python over query results, for what SQL does badly: medians, trends, cohorts, what-ifs.

Each of `sql_ids` is a variable of that name with all its rows as dicts (dates are ISO text); `rows` is the \
first. The last line's value is the result: a list of dicts, a dict or a number. It gets a sql_id, and is \
shown as a table headed `title` unless `show` is false. Modules: {modules}; statistics has no \
correlation or regression. No pandas, numpy, files or network. Limits: {seconds:g} s, {megabytes} MB."""


def script_tool(sandbox: Sandbox) -> BaseTool:
    limits = {"seconds": sandbox.seconds, "megabytes": sandbox.megabytes}

    @tool(description=_DESCRIPTION.format(modules=MODULES, **limits))
    async def execute_script(
        code: str, sql_ids: list[str], runtime: Runtime, title: str = "", show: bool = True
    ) -> str:
        turn = runtime.context
        if not 0 < len(sql_ids) <= MAX_INPUTS:
            raise InputRefused(f"Give 1 to {MAX_INPUTS} sql_ids. Call execute_sql first to get one.")
        inputs = {sql_id: await asyncio.to_thread(_in_full, turn, sql_id) for sql_id in sql_ids}
        table, printed = await _worked_out(sandbox, code, inputs, turn)
        shown = await asyncio.to_thread(_keep, turn, Listing(table, title[:100], shown=show), inputs)
        return f"{shown}\n{as_data({'printed': printed})}" if printed else shown

    return execute_script


def _in_full(turn: TurnContext, sql_id: str) -> Result:
    result = turn.thread.query(sql_id).result
    if result is None:
        raise InputRefused(f"{sql_id} has not run. Call execute_sql, and give the sql_id that it returns.")
    if result.truncated:  # a median of the first rows would be wrong
        raise InputRefused(f"{sql_id} was cut at {len(result.rows):,} rows. Filter or group them in SQL.")
    if not result.tables:
        raise InputRefused(f"{sql_id} reads no table of the CRM. Give the sql_id of a query that does.")
    return result


async def _worked_out(
    sandbox: Sandbox, code: str, inputs: Mapping[str, Result], turn: TurnContext
) -> tuple[Result, str]:
    tables, today = {sql_id: result.records() for sql_id, result in inputs.items()}, turn.asker.today
    value, printed = await sandbox.run(code, tables, today)
    table, controls = as_table(value), []
    if not re.search(rf"\b(rows|{'|'.join(inputs)})\b", code):
        raise InputRefused(f"The script reads none of the rows. Work from `rows` or {', '.join(inputs)}.")
    for others in await asyncio.to_thread(lambda: list(altered(tables))):
        with suppress(InputRefused):
            controls.append(as_table((await sandbox.run(code, others, today))[0]))
    if fixed := await asyncio.to_thread(invented, code, table, controls, list(inputs.values())):
        figures = "; ".join(map(number, fixed[:5]))
        raise InputRefused(
            f"Whatever the rows are, the result has {figures}. Give only figures worked out from the rows, "
            "and name an assumption in a column's heading or in `title`."
        )
    read = sorted({name for result in inputs.values() for name in result.tables})
    return replace(table, sql=_workings(code, inputs), tables=tuple(read)), printed


def _workings(code: str, inputs: Mapping[str, Result]) -> str:
    """What Show SQL gives for the result, in whichever later answer it appears. All of it is a comment."""
    queries = (f"# {sql_id}:\n{result.sql}" for sql_id, result in inputs.items())
    text = "\n\n".join([f"# Python, with rows = {next(iter(inputs))}\n{code.strip()}", *queries])
    return indent(text, "-- ", lambda _: True)


def _keep(turn: TurnContext, listing: Listing, inputs: Mapping[str, Result]) -> str:
    for sql_id, result in inputs.items():
        turn.listings.setdefault(sql_id, Listing(result, shown=False))
    say = Sentences(Path(__file__).parent, turn.asker.language)
    if not any(each.kind == "script" for each in turn.citations):
        turn.cite(Citation("script", say("source"), say("where")))
    return listed(turn, listing)
