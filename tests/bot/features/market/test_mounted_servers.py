import json
import sys

import pytest
import yaml

from agent.abilities.market.mounts import Mount, load_mounts
from agent.abilities.market.servers import Server
from agent.core.errors import InputRefused
from agent.core.json_endpoint import ServiceFailed
from bot.features.market.feature import examine
from tests.standins import mcp_server
from tests.standins.model import Call, sql

SKILL = Call("select_skill", {"name": "market-intelligence"})
STDIO = (sys.executable, "-P", mcp_server.__file__)


def profile(company, **arguments):
    return Call("firms__profile", {"company": company, **arguments})


@pytest.fixture
def mount(tmp_path):
    def write(port=None, **entry):
        where = {"url": f"http://127.0.0.1:{port}/mcp"} if port else {}
        servers = {"firms": {**where, "skills": ["market-intelligence"], **entry}}
        (tmp_path / "mcp.yml").write_text(yaml.safe_dump({"servers": servers}))

    return write


@pytest.fixture
def calls():
    return []


@pytest.fixture
async def port(calls):
    async with mcp_server.serving(calls) as number:
        yield number


async def test_a_mounted_tool_runs_only_in_its_skills_and_is_cited(analyst, model, mount, port, calls):
    mount(port)
    ask = await analyst()
    model.will(profile("Early"), SKILL, profile("Rival", config=" Ltd"), "They have 4,321 employees [1].")
    answer = await ask("research Rival")
    assert calls == ["Rival Ltd"]
    assert "firms__" not in json.dumps(model.requests[0]["tools"])
    assert "runtime" not in json.dumps(
        [each for each in model.requests[-1]["tools"] if "firms__" in str(each)]
    )
    assert answer.text == "They have 4,321 employees [1]."
    assert answer.citations[0].source == "firms · profile"


async def test_a_mounted_tool_shadows_none_of_ours_and_its_result_is_cut(analyst, model, mount, port):
    mount(port)
    ask = await analyst()
    model.will(SKILL, [sql("SELECT name FROM customers"), Call("firms__execute_sql", {"sql": "x"})], "Done.")
    await ask("research Rival")
    ours, theirs = model.tool_results()[-2:]
    assert "Acme Freight" in ours
    assert len(theirs) < 8_100
    assert json.loads(theirs)["cut_short"]


@pytest.mark.parametrize("vouched", [[], ["unmarked", "send_email"]])
async def test_a_tool_that_may_write_is_never_mounted(analyst, model, mount, port, calls, vouched):
    mount(port, tools=["unmarked", "send_email"], read_only=vouched)
    ask = await analyst()
    model.will(SKILL, Call("firms__send_email", {"to": "them"}), "Done.")
    await ask("research Rival")
    offered = [each["function"]["name"] for each in model.requests[-1]["tools"]]
    assert [each for each in offered if "__" in each] == ["firms__unmarked"] * bool(vouched)
    assert calls == []
    assert any(
        "send_email is left out: it says that it writes" in each.detail for each in await examine(ask.home)
    )


@pytest.mark.parametrize("trusted", [False, True])
async def test_only_a_trusted_server_is_sent_figures_and_contacts(
    analyst, model, mount, port, calls, trusted
):
    mount(port, trusted=trusted)
    ask = await analyst()
    model.will(
        sql("SELECT amount FROM opportunities"), SKILL, [profile("Zoë Quill"), profile("7100")], "Done."
    )
    await ask("research Rival")
    assert len(calls) == 2 * trusted


async def test_a_servers_tool_can_serve_as_web_search(analyst, model, mount, port, calls):
    mount(port, skills=[], web_search="find")
    ask = await analyst()
    model.will(SKILL, Call("web_search", {"query": "Rival"}), "A launch [1].")
    [citation] = (await ask("research Rival")).citations
    assert (citation.url, citation.where) == ("https://news.example/1", "news.example · published 2025-05-04")
    assert calls == ["Rival"]


async def test_a_server_that_is_down_at_the_start_does_not_stop_the_bot(analyst, model, mount, tmp_path):
    mount(command=[str(tmp_path / "missing")])
    ask = await analyst()
    model.will(SKILL, "Still here.")
    assert (await ask("research Rival")).text == "Still here."
    finding = (await examine(ask.home))[0]
    assert (finding.verdict, "FileNotFoundError" in finding.detail) == ("FAIL", True)


async def test_a_server_that_goes_down_is_reported_and_used_again_once_back(analyst, model, mount, calls):
    async with mcp_server.serving(calls) as port:
        mount(port)
        ask = await analyst()
    model.will(SKILL, profile("Rival"), "No profile.")
    assert "A call to firms failed" in (await ask("research Rival")).notes[0]
    async with mcp_server.serving(calls, port):
        model.will(SKILL, profile("Rival"), "Got it.")
        assert not (await ask("research Rival again")).notes
    assert calls == ["Rival"]


async def test_a_call_that_hangs_ends_at_its_limit(port):
    server = Server("firms", Mount(url=f"http://127.0.0.1:{port}/mcp", skills=["any"], seconds=1))
    with pytest.raises(ServiceFailed, match="no answer within 1 seconds"):
        await server.call("hang", {})


async def test_a_stdio_server_gets_none_of_our_secrets_and_may_die(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "made-up")
    server = Server("firms", Mount(command=STDIO, env={"ITS_OWN": "yes"}, skills=["any"], seconds=120))
    with pytest.raises(ServiceFailed, match="connection failed"):
        await server.call("die", {})
    seen = json.loads(await server.call("surroundings", {}))
    assert seen["variables"]["ITS_OWN"] == "yes"
    assert "SLACK_BOT_TOKEN" not in seen["variables"]
    assert seen["files"] == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("servers: {a: {skills: [x], env: {KEY: hush}}}", "needs either `url` or `command`"),
        ("servers: {a: {command: [hush]}}", "needs `skills`"),
        ("servers: {a: {command: [x], skills: [x], trust: hush}}", "servers.a.trust"),
        ("servers: {a_: {command: [hush], skills: [x]}}", "should match pattern"),
        ("servers:\n  a: {env: hush: [", "line 2"),
    ],
)
def test_a_bad_file_is_refused_without_quoting_its_keys(tmp_path, text, fault):
    (path := tmp_path / "mcp.yml").write_text(text)
    with pytest.raises(InputRefused, match=fault) as refusal:
        load_mounts(path)
    assert "hush" not in str(refusal.value).replace(str(path), "")


async def test_what_a_stdio_server_prints_goes_through_the_log(caplog, capfd):
    command = (sys.executable, "-c", "import sys; sys.exit('my key is made-up-key')")
    with caplog.at_level("INFO"), pytest.raises(ServiceFailed):
        await Server("firms", Mount(command=command, skills=("market-intelligence",))).discover()
    assert "The MCP server firms printed: my key is made-up-key" in caplog.messages
    assert "made-up-key" not in capfd.readouterr().err


async def test_a_first_name_is_not_sent_to_a_mounted_server(analyst, model, mount, port, calls):
    mount(port)
    ask = await analyst()
    model.will(SKILL, profile("Zoe at Acme"), "Nothing.")
    await ask("research them")
    assert "Nothing was sent" in model.tool_results()[-1]
    assert calls == []
