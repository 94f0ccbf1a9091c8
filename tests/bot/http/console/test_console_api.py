"""What a signed-in page is given, and what it is refused."""

import asyncio
import random
import re
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from adapters.chat.messages import File
from agent.text.language import read_yaml
from bot.app.startup import open_scheduler
from bot.features.updates import feature as updates_feature
from bot.http.console import pages
from bot.http.console.messages import nodes
from bot.http.console.previews import page_of as page_of_file
from bot.turn.spreadsheets import as_csv
from tests.command_line import CommandLine
from tests.office import run_jobs
from tests.standins.model import Call, sql

UPDATING = Call("select_skill", {"name": "crm-update"})


def proposal(**operation):
    return Call("propose_update", {"operations": [{"deal_id": "d2", **operation}]})


def files_of(reply):
    parts = enumerate(reply["parts"])
    return [f"messages/{reply['id']}/files/{n}" for n, part in parts if part["type"] == "file"]


@pytest.mark.quick
async def test_another_persons_ids_are_not_found_even_by_an_admin(site, page_of):
    await site.start()
    ann, ada = page_of("ann"), page_of("ada")
    reply = await ann.ask("chart my pipeline by stage")
    [file] = files_of(reply)
    for path in ("threads/t", f"messages/{reply['id']}/trace", file, f"{file}/preview"):
        assert [(await each.get(path)).status_code for each in (ann, ada)] == [200, 404], path
    thumb = reply["thumbs"][0]
    assert (await ada.post(f"messages/{reply['id']}/presses", **thumb)).status_code == 404
    assert (await ada.post("threads/t/stop")).status_code == 404
    assert (await ada.post("threads/t/messages", id="m", text="hi", revision="r")).status_code == 404
    assert (await ada.get("threads")).json() == []


async def test_a_demotion_closes_earlier_answers_and_a_redrawn_card_does_not_reopen_one(site, page_of):
    await site.start(model=True)
    site.model.will(UPDATING, proposal(op="change_deal", amount=9000))
    mia, caller = page_of("mia"), site.caller("mia")
    card = await mia.ask("Raise the depot deal to 9000")
    site.amend("mia", "set_role", "rep")
    [approve] = (b for part in card["parts"] for b in part.get("buttons", ()) if b["action"] == "approve")
    assert (await mia.press(card, "Approve")).status_code == 404
    await caller.press("t", "cancel", approve["value"])
    await site.settle()
    assert "Acme" not in (await mia.get("threads/t")).text + (await mia.get("threads")).text
    assert (await mia.get(f"messages/{card['id']}/trace")).status_code == 404


async def test_the_board_is_in_scope_and_audited(site, page_of):
    await site.start()
    for person, language, pipeline, won in (
        ("ann", "en", "$14,400", "$1,111"),
        ("mia", "zh", "$22,600", "$3,333"),
        ("mia", "en", "$22,600", "$3,333"),
        ("ada", "en", "$32,000", "$7,777"),
    ):
        response = await page_of(person).get("board", language=language)
        figures = {tile["name"]: tile["figure"] for tile in response.json()["tiles"]}
        assert (figures["pipeline"], figures["won"]) == (pipeline, won)
        assert person == "ada" or "Cobalt" not in response.text
        [entry] = site.home.audit.latest(1)
        assert (entry.person, entry.action) == (person, "board")
        traced = {query["sql"] for tile in response.json()["tiles"] for query in tile["queries"]}
        assert traced == {query["sql"] for query in entry.detail["queries"]}


async def test_documents_and_spreadsheets_are_previewed_in_a_sandbox(site, page_of):
    await site.start(model=True)
    document = {"title": "Plan", "content": "**Call** <script>them</script>", "format": "docx"}

    def make_both(request):
        sql_id = re.findall(r"sql_[0-9a-f]{8}", str(request["messages"]))[-1]
        table = {"title": "Names", "kind": "table", "sql_id": sql_id, "format": "xlsx"}
        return [Call("create", document), Call("create", table)]

    site.model.will(
        Call("select_skill", {"name": "visualization"}),
        sql("SELECT id, name FROM customers", show=False),
        make_both,
        "Here.",
    )
    ann = page_of("ann")
    files = files_of(await ann.ask("Write me a plan and a list"))
    previews = [await ann.get(f"{each}/preview") for each in files]
    for expected in ("<strong>Call</strong> &lt;script&gt;", "<td>Acme Foods</td>"):
        assert sum(expected in each.text for each in previews) == 1
    assert all(each.headers["content-security-policy"].startswith("sandbox") for each in previews)
    download = await ann.get(files[0])
    assert download.content.startswith(b"PK") and "attachment" in download.headers["content-disposition"]


def test_a_long_spreadsheet_is_previewed_in_part_and_its_cells_stay_text():
    rows = [["name"], *[["<script>\n华"]] * 201]
    page = page_of_file(File("results.csv", as_csv(rows)), None).decode()
    assert page.count("<td>&lt;script&gt;\n华</td>") == 200 and "of 201 rows" in page


async def test_a_reminder_reaches_someone_who_uses_only_the_console(site, page_of):
    await site.start(model=True)
    site.model.will(UPDATING, proposal(op="remind", text="Send the quote", minutes=90))
    ann = page_of("ann")
    await ann.press(await ann.ask("Remind me in 90 minutes"), "Approve")
    await ann.messages()
    site.skew = timedelta(hours=2)
    for _ in range(2):
        await run_jobs(updates_feature, site.services)
    [notice] = await ann.messages("~")
    assert notice["parts"][0]["title"] == "Send the quote"
    assert [each["id"] for each in (await ann.get("threads")).json()] == ["~", "t"]


async def test_a_briefing_asked_for_in_the_console_arrives_among_its_notices(site, page_of):
    await site.start()
    site.skew = datetime(2025, 6, 17, 18, tzinfo=UTC) - datetime.now(UTC)
    ann = page_of("ann")
    await ann.ask("brief me at 8:30 every day UTC")
    site.skew += timedelta(hours=14, minutes=31)
    async with open_scheduler(site.services) as scheduler:
        await scheduler.tick()
    [briefing] = await ann.messages("~")
    assert "Wed 18 Jun" in str(briefing)


async def test_an_answer_outlives_its_reader_and_its_server(site, page_of):
    await site.start(model=True)
    site.model.will(["Half", asyncio.Event()], "Whole.")
    ann = page_of("ann")
    await ann.post("threads/t/messages", id="m", text="Tell me a story")
    async with ann.client.stream("GET", "/console/api/threads/t") as stream:
        async for line in stream.aiter_lines():
            if "Half" in line:
                break
    await site.start()
    _, reply = await page_of("ann").messages()
    assert reply["finished"] and "Whole." in str(reply) and "Half" not in str(reply)


async def test_bad_requests_are_refused_with_their_cause(site, page_of):
    await site.start()
    ann = page_of("ann")
    for thread, body, status, cause in (
        ("t", {"id": "m", "text": " "}, 400, "1 to 8,000"),
        ("t", {"id": "m", "text": "x" * 8001}, 400, "1 to 8,000"),
        ("t", {"id": "m", "text": "x" * 300_000}, 413, "256,000 bytes"),
        ("t", {"id": "a:b", "text": "hi"}, 400, "An id takes"),
        ("a%00b", {"id": "m", "text": "hi"}, 400, "An id takes"),
        ("t", {"text": 7}, 400, "id: Field required"),
    ):
        response = await ann.post(f"threads/{thread}/messages", **body)
        assert (response.status_code, cause in response.text) == (status, True)
    assert (await ann.get("threads")).json() == []
    reply = await ann.ask("help")
    assert not reply["traced"]
    assert (await ann.get(f"messages/{reply['id']}/files/{10**30}")).status_code == 404
    assert (await ann.post(f"messages/{reply['id']}/presses", action="approve", value="x")).status_code == 404


def test_whatever_the_markdown_only_harmless_elements_and_web_links_come_out():
    harmless = [
        "p",
        "a",
        "em",
        "strong",
        "s",
        "code",
        "pre",
        "br",
        "hr",
        "h3",
        "ul",
        "ol",
        "li",
        "blockquote",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    ]
    pieces = ["<script>", "<img src=x>", "![", "[", "](", ")", "javascript:x", "data:x", "https://a.example"]
    pieces += [
        "//b",
        "<",
        ">",
        "*",
        "~~",
        "`",
        "\n",
        "\n\n",
        "# ",
        "- ",
        "2. ",
        "|a|b|\n|-|-:|\n",
        "&#106;",
        " ",
    ]
    chance = random.Random(8)
    for _ in range(500):
        pending = nodes("".join(chance.choices(pieces, k=20)))
        for node in (each for each in pending if isinstance(each, dict)):
            assert node["tag"] in harmless
            assert node["attributes"].keys() <= {"href", "start", "class"}
            assert node["attributes"].get("href", "https://").startswith("https://")
            pending += node["children"]


def test_every_word_that_the_page_says_is_there_in_both_languages():
    english, chinese = (read_yaml(pages._FOLDER / f"{each}.yml") for each in ("en", "zh"))
    scripts = "".join(path.read_text("utf-8") for path in pages._FILES.values())
    assert set(re.findall(r'say\(["`](\w+)', scripts)) <= english["page"].keys()
    for section in ("link", "sign_in", "demo", "page"):
        assert english[section].keys() == chinese[section].keys()


async def test_the_demo_prints_a_link_to_a_working_board_and_leaves_real_chat_alone(tmp_path):
    salescoach = CommandLine(tmp_path)
    half_configured = {"SLACK_BOT_TOKEN": "xoxb-test"}  # which `serve` would refuse
    process = await asyncio.create_subprocess_exec(
        *(salescoach.program, "demo", "--console", "--port", "0"),
        cwd=tmp_path,
        env=salescoach.environment | half_configured,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        printed = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        url, link = re.findall(r"(http://127\.0\.0\.1:\d+/console/)sign-in#(\S+)", printed)[-1]
        async with httpx.AsyncClient(base_url=url, timeout=120, trust_env=False) as browser:
            await browser.post("sign-in", json={"secret": link})
            board = (await browser.get("api/board")).json()
            why = board["customers"][0]
            await browser.post("api/threads/t/messages", json={"id": "m", "text": why["why"]})
            assert '"traced": true' in (await browser.get("api/threads/t")).text
        assert [tile["name"] for tile in board["tiles"]] == ["pipeline", "closing", "won", "risk"]
    finally:
        process.terminate()
        await process.wait()
    assert process.returncode == 0


async def test_signing_in_asking_and_editing_work_with_the_state_in_postgresql(site, page_of, server_for):
    await site.start(SALESCOACH_STATE_URL=str(server_for("postgres").new_database()))
    ann = page_of("ann")
    assert (
        await ann.client.post("/console/sign-in", json={"secret": site.token("ann", kind="link")})
    ).is_success
    await ann.ask("my pipeline \0 by stage")
    question, _ = await ann.messages()
    for _ in range(2):
        await ann.post(
            "threads/t/messages", id=question["asked_id"], revision="r", text="chart my pipeline by stage"
        )
    _, reply = await ann.messages()
    assert (await ann.get(files_of(reply)[0])).content.startswith(b"\x89PNG")
    assert [each["title"] for each in (await ann.get("threads")).json()] == ["chart my pipeline by stage"]
    assert (await ann.get("threads/a%00b")).status_code == 404
