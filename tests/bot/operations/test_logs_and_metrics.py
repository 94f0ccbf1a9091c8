"""What an operator sees of a running bot: its log, /ready and /metrics."""

import json
import logging
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import copy_context
from datetime import timedelta

import httpx
import pytest
from fastapi import FastAPI
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import create_engine, insert, update
from sqlalchemy.exc import DatabaseError, IntegrityError

from bot.app.features import features
from bot.http import health, server
from bot.operations import metrics
from bot.operations.logs import MaskingFormatter, event_key, secrets_of
from bot.people.tokens import Tokens
from bot.settings import Settings
from bot.state.tables import bindings, inbox
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.model import Call, sql

SCRAPE = "a-token-for-the-scraper"


def logged(error, secrets=(), as_json=False):
    try:
        raise RuntimeError("wrapped") from error
    except RuntimeError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Failed: %s", (error,), sys.exc_info())
    return MaskingFormatter(secrets, as_json=as_json).format(record)


@pytest.mark.parametrize("as_json", [False, True])
def test_every_secret_setting_is_masked_in_messages_and_tracebacks(tmp_path, as_json):
    sections = (Settings, *filter(None, (each.settings for each in features())))
    hidden = [
        field.alias
        for each in sections
        for field in each.model_fields.values()
        if not (field.repr or field.exclude)
    ]
    assert {"SLACK_BOT_TOKEN", "SALESCOACH_MEMORY_TOKEN", "OPENAI_API_KEY"} <= set(hidden)
    schemes = {
        name: "redis://" if name == "REDIS_URL" else "https://" * name.endswith("_URL") for name in hidden
    }
    values = {name: f'{scheme}quince"{name:-<32}' for name, scheme in schemes.items()}
    values["SALESCOACH_CRM_URL"] = "mysql://me:quince%2Fjam@db/crm"
    (tmp_path / "mcp.yml").write_text(
        "servers: {a: {command: [run], env: {KEY: quince-mcp}, skills: [data-query]}}"
    )
    secrets = list(secrets_of(Settings.of(values | {"SALESCOACH_HOME": str(tmp_path)}), features()))
    line = logged(ValueError(" ".join([*values.values(), "quince/jam", "quince-mcp"])), secrets, as_json)
    assert "quince" not in line
    assert "ValueError: *** ***" in line


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("postgresql://me:p@ss@db/x", "postgresql://me:***@db/x"),
        ("redis://:pass@cache", "redis://:***@cache"),
        ("wss://host/link?ticket=abc&app_id=A1", "wss://host/link?ticket=***&app_id=A1"),
        ("GET /login/sct_Ab-c_1 failed", "GET /login/sct_*** failed"),
        ("xoxb-1-abc and xapp-1-A", "xoxb-*** and xapp-***"),
        ("{'Authorization': 'Bearer t-abcdefgh'}", "{'Authorization': 'Bearer ***'}"),
        ("http://127.0.0.1:10000/a for ann@example.com", "http://127.0.0.1:10000/a for ann@example.com"),
    ],
)
def test_what_looks_like_a_secret_is_masked_though_no_setting_holds_it(written, shown):
    assert json.loads(logged(ValueError(written), as_json=True))["message"] == f"Failed: {shown}"


def test_a_database_error_shows_no_row(home):
    words = "quince\n\nmarmalade"
    with pytest.raises(IntegrityError) as refused, home.state.begin() as connection:
        connection.execute(insert(bindings).values(org="default", chat=words, team=None))
    for error in (refused.value, refused.value.orig):
        line = logged(error)
        assert "team" in line
        assert "quince" not in line
        assert "marmalade" not in line


def test_a_failed_statement_shows_none_of_the_values_in_its_text(home):
    statement = "SELECT nothing_such\nFROM people WHERE name IN ('quince',\n'marmalade')"
    with pytest.raises(DatabaseError) as refused, home.built_in.connect() as connection:
        connection.exec_driver_sql(statement)
    line = logged(refused.value)
    assert "FROM people WHERE name IN (***]" in line
    assert "quince" not in line and "marmalade" not in line


def test_a_line_carries_its_events_key():
    context = copy_context()
    context.run(event_key.set, "message:1")
    assert "ERROR bot [message:1]: Failed" in context.run(logged, ValueError())
    assert json.loads(context.run(logged, ValueError(), as_json=True))["event"] == "message:1"


@asynccontextmanager
async def watching(office):
    app = FastAPI()
    async with AsyncExitStack() as stack:
        await health.mount(app, [office.services], stack)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as web:
            web.app = app
            yield web


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


async def scrape(web):
    page = (await web.get("/metrics", headers=bearing(SCRAPE))).text
    return {
        (
            sample.name.removeprefix("salescoach_"),
            *(v for k, v in sample.labels.items() if k != "org"),
        ): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


async def test_metrics_count_turns_and_the_inbox_and_repeat_nothing_the_model_made_up(office):
    metrics._meters.cache_clear()
    await office.start(model=True, SALESCOACH_METRICS_TOKEN=SCRAPE)
    office.model.will(sql("SELECT name FROM customers"), sql("DROP TABLE x"), Call("Acme", {}), "Done.")
    await office.ask(office.ann, "ponder")
    await office.ask(office.ann, "my pipeline by stage")
    await office.dispatcher.abandon()
    with office.home.state.begin() as connection:
        connection.execute(update(inbox).filter_by(id=1).values(state="failed"))
        connection.execute(update(inbox).filter_by(id=2).values(state="waiting"))
    office.skew = timedelta(hours=1)
    async with watching(office) as web:
        seen = await scrape(web)
    assert seen["turns_total", "model"] == seen["turn_seconds_count", "saved question"] == 1
    assert seen["model_tokens_total", "in"] > seen["model_tokens_total", "out"] > 0
    assert {frozenset(key[1:]): value for key, value in seen.items() if key[0] == "tool_calls_total"} == {
        frozenset(("execute_sql", "ok")): 1,
        frozenset(("execute_sql", "failed")): 1,
        frozenset(("other", "failed")): 1,
    }
    assert [seen["inbox_events", state] for state in ("waiting", "running", "set_aside")] == [1, 0, 1]
    assert 3600 <= seen["inbox_oldest_waiting_seconds",] < 3900


@pytest.mark.parametrize("variables", [{}, {"SALESCOACH_METRICS_TOKEN": SCRAPE}])
async def test_metrics_take_the_scrape_token_or_an_admins(office, variables):
    await office.start(**variables)
    ada, ann = (
        Tokens(office.home.records).issue(office.home.directory().get(who), "here") for who in ("ada", "ann")
    )
    headers = [{}, {"Authorization": "Bearer"}, bearing("wrong"), bearing(ann), bearing(ada), bearing(SCRAPE)]
    async with watching(office) as web:
        statuses = [(await web.get("/metrics", headers=each)).status_code for each in headers]
    assert statuses == [401, 401, 401, 401, 200, 200 if variables else 401]


async def test_readiness_follows_the_servers_and_names_none(office, server_for, monkeypatch):
    redis = server_for("redis")
    await office.start(SALESCOACH_METRICS_TOKEN=SCRAPE, REDIS_URL=redis.new_database())
    async with watching(office) as web:
        assert (await web.get("/ready")).json() == {
            "ready": True,
            "draining": False,
            "state": "ok",
            "redis": "ok",
        }
        redis.stop()
        try:
            answer = await web.get("/ready")
        finally:
            redis.start()
        assert (answer.status_code, answer.json()["redis"]) == (200, "down")

        with monkeypatch.context() as patch:
            patch.setattr(office.home, "state", create_engine(f"sqlite:///{office.home.folder}/no/state.db"))
            answer = await web.get("/ready")
            assert (answer.status_code, answer.json()["state"]) == (503, "down")
            assert (await scrape(web))["state_up",] == 0


async def test_a_draining_process_still_answers_and_says_that_it_is_not_ready(office):
    await office.start()
    listener, answers = server.listen("127.0.0.1", 0), []

    async def drain():
        async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
            answers.append(await client.get(f"http://127.0.0.1:{listener.getsockname()[1]}/ready"))

    async with watching(office) as web:
        process = server.web_server(web.app, drain)
        process.should_exit = True
        await process.serve([listener])
    assert [(each.status_code, each.json()["draining"]) for each in answers] == [(503, True)]


async def test_serve_is_ready_and_writes_its_log_as_json(tmp_path):
    salescoach = CommandLine(tmp_path)
    async with (
        serving(salescoach, SALESCOACH_LOG_FORMAT="json") as process,
        httpx.AsyncClient(base_url=process.url.rstrip('"}'), trust_env=False, timeout=60) as web,
    ):
        assert (await web.get("/ready")).json()["ready"]
        assert (await web.get("/metrics")).status_code == 401
    assert {json.loads(line)["level"] for line in process.log.splitlines()} == {"INFO"}
