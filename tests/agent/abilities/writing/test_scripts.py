import asyncio
import random
import re
from contextlib import contextmanager
from datetime import date
from threading import Event

import pytest

from agent.abilities.scripts import sandbox
from agent.abilities.scripts.controls import altered, invented
from agent.abilities.scripts.output import as_table
from agent.abilities.scripts.sandbox import MODULES, Sandbox
from agent.core.errors import InputRefused
from agent.crm.database import Result
from tests.standins.model import Call, sql

DAY = date(2025, 6, 18)
DEALS = sql("SELECT name, amount FROM opportunities", show=False)
MEDIAN = "import statistics\nstatistics.median(r['amount'] for r in rows)"


def latest_id(request):
    return re.findall(r'"sql_id":"(sql_\w+)"', str(request["messages"]))[-1]


def script(code, **arguments):
    return lambda request: Call(
        "execute_script", {"code": code, "sql_ids": [latest_id(request)], **arguments}
    )


@pytest.mark.quick
async def test_a_scripts_table_is_shown_viewed_and_traced_to_its_code_and_query(writer, model):
    ask = await writer(**model.settings())
    code = "[{'deal': r['name'], 'after discount': r['amount'] * 0.9} for r in rows]"
    model.will(
        DEALS,
        script(code, title="At a tenth off"),
        lambda request: Call("view", {"sql_id": latest_id(request), "offset": 2}),
        "The pilot would bring $6,570.",
    )
    answer = await ask("what if I gave a tenth off?")
    query, table = answer.listings
    assert (answer.text, answer.notes) == ("The pilot would bring $6,570.", ())
    assert (query.shown, table.shown, table.title) == (False, True, "At a tenth off")
    assert [round(row[1]) for row in table.result.rows] == [1000, 6390, 6570]
    assert code in table.result.sql and "FROM opportunities" in table.result.sql
    assert [each.kind for each in answer.citations if each.used] == ["script"]
    assert "6570" in model.tool_results()[-1]


@pytest.mark.quick
async def test_a_script_cannot_read_another_persons_result(writer, model):
    ask = await writer(**model.settings())
    model.will(DEALS, "Done.")
    await ask("fetch those", "cat")
    theirs = latest_id(model.requests[-1])
    model.will(Call("execute_script", {"code": "rows", "sql_ids": [theirs]}), "I cannot.")
    answer = await ask("use that one")
    assert "has no" in model.tool_results()[-1]
    assert answer.listings == ()


@pytest.mark.parametrize(
    "code",
    [
        "print(42000)",
        "42000",
        "40000 + 2000 + 0 * len(rows)",
        "print(42000)\nlen(rows)",
        "{'deals': len(rows), 'forecast': 6 * 7000}",
        "f'{len(rows)} deals, worth $42,000'",
        "rows + [{'name': 'Next', 'amount': 42_000}]",
        "assert rows[0]['amount'] == 1111\n42000",
    ],
)
async def test_a_constant_in_a_script_is_no_evidence(writer, model, code):
    ask = await writer(**model.settings())
    model.will(DEALS, script(code), "It is $42,000.", "It is $42,000.")
    answer = await ask("what will I make?")
    assert "unverified" in answer.text
    assert "42000" not in str([each.result.rows for each in answer.listings])


@pytest.mark.parametrize(
    "code",
    [
        MEDIAN,
        "len(rows)",
        "100 * sum(r['won'] for r in rows) / len(rows)",
        "{'target': 100, 'largest': max(r['amount'] for r in rows), 'kinds': len({r['id'] for r in rows})}",
        "import statistics as s\ns.stdev(r['amount'] for r in rows) / s.mean(r['amount'] for r in rows)",
        "import datetime as d\n[(d.date.today() - d.date.fromisoformat(r['on'])).days for r in rows]",
        "[{'band': f'{n}-{n + 30} days', 'deals': len([r for r in rows if n <= r['days'] < n + 30])} "
        "for n in (0, 30, 60)]",
    ],
)
async def test_figures_that_were_worked_out_are_not_taken_for_constants(code):
    chance = random.Random(6)
    for size in (9, 40, 300):
        rows = tuple(
            (
                n,
                chance.randint(5, 90) * 500,
                chance.randint(2, 89),
                chance.randint(0, 1),
                f"2025-05-{n % 28 + 1:02}",
            )
            for n in range(size)
        )
        given = Result(("id", "amount", "days", "won", "on"), rows, "")
        tables = {"sql_1": given.records()}
        table, *controls = [await _table(code, each) for each in (tables, *altered(tables))]
        assert invented(code, table, list(filter(None, controls)), [given]) == []


async def _table(code, tables):
    try:
        return as_table((await Sandbox(5, 64).run(code, tables, DAY))[0])
    except InputRefused:
        return None


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("while True: pass", "ended after 0.3 seconds"),
        ("'a' * 10**10", "over 32 MB"),
        ("print('a' * 5000)", "printed over 4,000"),
        ("import pandas", "The modules are math"),
        ("import socket", "no network"),
        ("open(PATH).read()", "no files"),
        ("import os\nos.environ", "not supported"),
        ("x = 1\nx = (", "line 2: SyntaxError"),
        ("\n{}['a']", "line 2: KeyError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("#" * 10_001, "over 10,000 characters"),
        ("x = 1", "no value"),
        ("[[1, 2]]", "gave a list"),
        ("list(range(10001))", "10,001 rows"),
        ("{str(n): n for n in range(99)}", "over 30 columns"),
        ("'a' * 600000", "Give less text"),
        ("10 ** 5000", "too large"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_bad_script_gets_a_reason(code, reason, tmp_path):
    (tmp_path / "note").write_text("private")
    with pytest.raises(InputRefused, match=reason):
        value, _ = await Sandbox(0.3, 32).run(code.replace("PATH", repr(str(tmp_path / "note"))), {}, DAY)
        as_table(value)


async def test_the_sandbox_has_the_modules_that_it_names_and_the_askers_day():
    code = f"import {MODULES}\n[datetime.date.today(), float('nan'), decimal.Decimal('1.5'), True]"
    value, _ = await Sandbox(5, 64).run(code, {}, DAY)
    assert as_table(value).rows == (("2025-06-18",), (None,), (1.5,), (1,))


async def test_the_model_hears_of_an_endless_script_and_tries_again(writer, model):
    ask = await writer(**model.settings(), SALESCOACH_SCRIPT_SECONDS="0.3")
    model.will(DEALS, script("while rows: pass"), script(MEDIAN), "The median is $7,100.")
    answer = await ask("what is typical for me?")
    assert "endless loop" in model.tool_results()[1]
    assert answer.text == "The median is $7,100."


async def test_stop_ends_a_scripts_process(writer, model, monkeypatch):
    ask = await writer(**model.settings(), SALESCOACH_SCRIPT_SECONDS="60")
    stop, ended, running = Event(), Event(), sandbox._Worker.running

    @contextmanager
    def stopped_once_begun(worker, pid):
        try:
            with running(worker, pid):
                stop.set()
                yield
        finally:
            ended.set()

    monkeypatch.setattr(sandbox._Worker, "running", stopped_once_begun)
    model.will(DEALS, script("while rows: pass"))
    answer = await ask("think hard", stop=stop)
    assert answer.text.startswith("Stopped")
    assert await asyncio.to_thread(ended.wait, 50)
