import json
import random
import re
import subprocess
import sys

import pytest

from agent.crm.catalog import built_in_catalog
from bot.features.feedback.ratings import Ratings
from bot.features.langfuse import feature
from bot.features.langfuse.masks import shape_of
from tests.office import run_jobs
from tests.standins.model import Call, sql

WON = "How much did I win in 2025?"
PILOT = """SELECT name AS "Acme deal", amount FROM opportunities -- Acme only
WHERE name LIKE 'Acme Foods%' AND amount > 7299"""


def observed(span, key):
    return span["attributes"].get(f"langfuse.observation.{key}")


async def talk_about_acme(office, langfuse, **variables):
    await office.start(model=True, **langfuse.settings(), **variables)
    office.model.will(
        [sql(PILOT, title="Acme"), Call("find_customer", {"name": "Acme Foods"})],
        ["Acme next.", sql("SELECT acme FROM opportunities"), Call("Acme_Foods", {})],
        Call("search_knowledge_base", {"query": "Acme 7300"}),
        "Acme Foods pilot is worth 7,300.",
    )
    await office.ask(office.ann, "is the Acme Foods pilot over 7299, in your view?")
    await office.ask(office.ann, WON)
    await office.chat.until(lambda: sum(span["name"] == "answer" for span in langfuse.spans) == 2)


async def test_a_turn_is_a_trace_by_person_and_thread_with_a_span_for_each_call(langfuse, office):
    await talk_about_acme(office, langfuse, SALESCOACH_MASK_TRACES="false")
    root, *steps, saved = langfuse.spans
    assert observed(root, "input") == "is the Acme Foods pilot over 7299, in your view?"
    assert observed(root, "output") == "Acme Foods pilot is worth 7,300."
    assert {(each["traceId"], each["parentSpanId"]) for each in steps} == {(root["traceId"], root["spanId"])}
    kinds = [observed(each, "type") for each in steps]
    assert kinds == [
        "generation",
        "tool",
        "tool",
        "generation",
        "tool",
        "tool",
        "generation",
        "tool",
        "generation",
    ]
    assert json.loads(observed(steps[0], "usage_details"))["input"] > 0
    assert [observed(each, "level") for each in steps[4:6]] == ["ERROR", "ERROR"]
    assert any("Acme Foods pilot" in observed(each, "output") for each in steps[1:3])
    assert steps[1]["startTimeUnixNano"] == steps[2]["startTimeUnixNano"]
    assert int(steps[-1]["endTimeUnixNano"]) <= int(root["endTimeUnixNano"])

    await office.ask(office.bob, WON)
    await office.chat.until(lambda: langfuse.spans[-1] is not saved)
    who = [(each["attributes"]["user.id"], each["attributes"]["session.id"]) for each in langfuse.spans]
    assert set(who[:-1]) == {("ann", who[0][1])}
    assert who[-1][0] == "bob" and who[-1][1] != who[0][1]
    assert saved["traceId"] != root["traceId"]


@pytest.mark.quick
async def test_by_default_no_name_or_amount_reaches_langfuse(langfuse, office):
    await talk_about_acme(office, langfuse)
    everything = str(langfuse.received)
    assert not re.search(r"acme|foods|pilot|archer|\b(7,?300|7299|1,?111)\b", everything, re.IGNORECASE)
    shape = "SELECT name AS ?, amount FROM opportunities WHERE name LIKE ? AND amount > ?"
    assert json.dumps({"sql": shape}) in [observed(each, "input") for each in langfuse.spans]


@pytest.mark.parametrize("dialect", ["sqlite", "postgres", "mysql"])
def test_a_querys_shape_keeps_nothing_of_a_value_however_it_is_written(dialect):
    forms = [
        "'{}'",
        '"{}"',
        "`{}`",
        "[{}]",
        "{}",
        "$${}$$",
        "N'{}'",
        "E'{}'",
        "/* {} */",
        "-- {}\n",
        "{}(id)",
        "'{}",
    ]
    chance, catalog = random.Random(8), built_in_catalog()
    for _ in range(300):
        values = (
            chance.choice(forms).format(chance.choice(["Zyx", "华为", "7300", "73.5e2"])) for _ in range(3)
        )
        shape = shape_of("SELECT {} FROM customers WHERE name = {} OR {}".format(*values), catalog, dialect)
        assert not re.search(r"zyx|华|\d", shape, re.IGNORECASE)
    assert (
        shape_of("SELECT SUM(amount) WHERE name = 'Select'", catalog, dialect)
        == "SELECT SUM(amount) WHERE name = ?"
    )


@pytest.mark.parametrize("takes_arrays", [True, False], ids=["from 4.59", "before 4.59"])
async def test_a_thumb_is_scored_once_and_a_change_of_mind_replaces_it(langfuse, office, takes_arrays):
    langfuse.takes_arrays = takes_arrays
    await office.start(**langfuse.settings())
    [answer] = await office.ask(office.ann, WON)
    [trace] = await office.chat.until(lambda: langfuse.spans)
    for label in ("👍", "👍 ✓", "👎"):
        await office.press(office.ann, answer, label)
        for langfuse.fault in (503, 400, None, None):
            await run_jobs(feature, office.services)
    up, down = langfuse.scores
    assert (up["traceId"], up["value"], up["dataType"]) == (trace["traceId"], 1, "BOOLEAN")
    assert down == up | {"value": 0}
    assert Ratings(office.home.records).unscored() == []


@pytest.mark.parametrize("fault", [500, 401, "garbage", "silence"])
async def test_langfuse_failing_holds_up_neither_start_nor_answer_nor_exit(
    langfuse, office, fault, monkeypatch
):
    monkeypatch.setattr("bot.features.langfuse.client.SECONDS", 3600)  # whatever waited for it would hang
    langfuse.fault = fault
    await office.start(**langfuse.settings())
    await office.chat.until(lambda: langfuse.received)
    [answer] = await office.ask(office.ann, WON)
    assert "$1,111" in answer.text
    await office.chat.until(lambda: any("traces" in path for path, _ in langfuse.received))
    await office.stop()
    assert langfuse.spans == []


async def test_traces_wait_out_an_outage(langfuse, office):
    langfuse.fault = 503
    await office.start(**langfuse.settings())
    await office.ask(office.ann, WON)
    await office.chat.until(lambda: any("traces" in path for path, _ in langfuse.received))
    langfuse.fault = None
    await office.chat.until(lambda: langfuse.spans)
    assert [each["name"] for each in langfuse.spans] == ["answer"]


async def test_keys_without_an_address_turn_nothing_on(office):
    await office.start(LANGFUSE_PUBLIC_KEY="pk-test", LANGFUSE_SECRET_KEY="sk-test")
    assert office.services.assistant.find(feature.Link) is None
    [finding] = await feature.examine(office.home)
    assert (finding.verdict, finding.detail) == ("warn", "Nothing is traced without LANGFUSE_BASE_URL.")


def test_neither_sdk_is_imported_until_it_is_used():
    script = """if True:
        import sys, bot.app.deployment, bot.app.features, bot.http.mcp.routes
        bot.app.features.features()
        print({"langfuse", "mcp"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
