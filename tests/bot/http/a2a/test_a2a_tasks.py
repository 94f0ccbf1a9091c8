"""The official client against the running server."""

import asyncio
import random
from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import Mock

import httpx
import pytest
from a2a.client import A2AClientError
from a2a.types import a2a_pb2 as wire
from a2a.utils import errors
from google.protobuf.json_format import MessageToDict, ParseDict

from adapters.a2a import translation
from adapters.a2a.tasks import Output, Snapshot
from agent.core.scope import Scope
from agent.skills import PACKAGED, load_skills
from bot.app.startup import running
from bot.http import server
from bot.http.a2a.routes import mount
from bot.http.a2a.store import TaskStore
from bot.people.web_readers import web_platform
from tests import company
from tests.standins.model import Call, Fault, sql

PIPELINE = "my pipeline by stage"
NAMES = sql("SELECT name FROM customers ORDER BY name")
UPDATING = Call("select_skill", {"name": "crm-update"})


def change(amount, **arguments):
    operation = {"op": "change_deal", "deal_id": "d2", "amount": amount}
    return Call("propose_update", {"operations": [operation], **arguments})


def amount(site):
    statement = "SELECT amount FROM opportunities WHERE id = 'd2'"
    return site.home.crm.query(statement, Scope.whole(company.ORG), company.TODAY).rows[0][0]


def state(task):
    return translation.state_name(task.status.state)


def artifact(task, name):
    [[part]] = (each.parts for each in task.artifacts if each.artifact_id == name)
    return MessageToDict(part.data) if part.HasField("data") else part


def questions_audited(site):
    return [each.detail["question"] for each in site.home.audit.latest(99) if "question" in each.detail]


async def until(stream, words):
    """Gives the stream's task, and drops the stream."""
    task = (await anext(stream)).task
    if words not in str(task):
        async for event in stream:
            if words in str(event):
                break
    await stream.aclose()
    return task


async def test_only_the_card_is_open_and_it_lists_only_the_packaged_skills(site, connect):
    (own := site.home.folder / "skills" / "merger").mkdir(parents=True)
    (own / "SKILL.md").write_text("---\nname: merger\ndescription: Our secret\n---\nPlan it.")
    await site.start()
    stranger = site.client()
    card = (await stranger.get("/.well-known/agent-card.json")).json()
    assert [each["id"] for each in card["skills"]] == list(load_skills(PACKAGED))
    assert card["securitySchemes"]["bearer"]["httpAuthSecurityScheme"]["scheme"] == "Bearer"
    older = (await stranger.get("/.well-known/agent.json")).json()
    assert "url" not in card
    assert older["url"] == card["supportedInterfaces"][0]["url"] == f"{site.url}/a2a"
    for path in ("/a2a", "/a2a/message:send", "/a2a/tasks", "/resume", "/edit_message"):
        refused = await stranger.post(path, json={})
        assert refused.status_code == 401 and refused.headers["WWW-Authenticate"].startswith("Bearer")
    ann = await connect("ann")
    assert (await ann.http.post("/a2a", content=" " * 300_000)).status_code == 413
    site.revoke(ann.token)
    with pytest.raises(A2AClientError, match="401"):
        await ann.send(PIPELINE)


@pytest.mark.quick
async def test_each_interface_answers_in_scope_with_rows_as_data_and_a_message_only_once(site, connect):
    await site.start()
    for interface in range(3):
        ann = await connect("ann", interface)
        task, twin = await asyncio.gather(*(ann.send(PIPELINE, message_id=f"消息 {interface}") for _ in "12"))
        assert state(task) == "completed" and task.id == twin.id
        assert (await ann.get(task)).artifacts == task.artifacts
        table = artifact(task, "table-1")
        assert any(7100 in row for row in table["rows"]) and "8200" not in str(table)
        assert artifact(task, "sources-1")["sources"][0]["sql"] == table["sql"]
        events = [each async for each in ann.stream(PIPELINE, message_id=f"消息 {interface}")]
        assert state(events[-1].status_update) == "completed"
    assert questions_audited(site) == [PIPELINE] * 3


async def test_a_stream_has_the_step_the_growing_text_and_the_files(site, connect):
    await site.start(model=True)
    first, second = asyncio.Event(), asyncio.Event()
    wide = sql("SELECT * FROM opportunities")
    site.model.will(wide, ["Here", first, " they are", second, "."])
    ann, events = await connect("mia"), []
    async for event in ann.stream("lay out everything on the deals"):
        events.append(event)
        if "they are" in str(event):
            second.set()
        elif "Here" in str(event):
            first.set()
    updates = [each.artifact_update for each in events if each.HasField("artifact_update")]
    assert next(each.artifact.parts[0].text for each in updates if each.append) == " they are"
    assert "Writing" in str(events) and state(events[-1].status_update) == "completed"
    task = await ann.get(events[0].task)
    assert {each.artifact.artifact_id: each.artifact for each in updates} == {
        each.artifact_id: each for each in task.artifacts
    }
    file = artifact(task, "file-1")
    assert file.media_type == "text/csv"
    assert len(file.raw.splitlines()) == len(artifact(task, "table-1")["rows"]) + 1


async def test_a_task_is_closed_to_other_people_and_once_its_records_are_lost(site, connect):
    await site.start()
    mia, ann = await connect("mia"), await connect("ann")
    task = await mia.send(PIPELINE, message_id="m")
    assert (await ann.send(PIPELINE, message_id="m")).context_id != task.context_id
    site.amend("mia", "set_role", "rep")
    for other in (ann, mia):
        for attempt in (other.get(task), other.cancel(task), other.send("approve", task_id=task.id)):
            with pytest.raises(errors.TaskNotFoundError):
                await attempt
        with pytest.raises(errors.TaskNotFoundError):
            await anext(other.subscribe(task))
        with pytest.raises(errors.InvalidParamsError, match="no context"):
            await other.send(PIPELINE, context_id=task.context_id)
        for path in ("/resume", "/edit_message"):
            assert (await other.http.post(path, json={"taskId": task.id, "text": "hi"})).status_code == 404
        assert task.id not in str(await other.list())


async def test_a_task_stays_open_and_is_not_asked_again_when_its_asker_gains_records(site, connect):
    await site.start(model=True)
    mia, gained = await connect("mia"), asyncio.Event()
    task = await mia.send(PIPELINE, message_id="m")
    site.model.will(["Let me think", gained, " it over."], "Here it is.")
    async for event in mia.stream("tell me a story", context_id=task.context_id):
        if "Let me think" in str(event) and not gained.is_set():
            site.amend("cat", "set_manager", "Mia East")
            gained.set()
    assert state(event.status_update) == "completed"
    assert (await mia.get(task)).artifacts == task.artifacts
    assert (await mia.send(PIPELINE, message_id="m")).id == task.id
    assert task.id in str(await mia.list()) and questions_audited(site).count(PIPELINE) == 1


async def test_bad_requests_get_the_protocols_errors(site, connect):
    await site.start()
    ann = await connect("ann")
    task = await ann.send(PIPELINE, message_id="m")
    for attempt, error in [
        (ann.send("help", message_id="m"), errors.InvalidParamsError),
        (ann.send(" "), errors.InvalidParamsError),
        (ann.send("x" * 100_000), errors.InvalidParamsError),
        (ann.send(wire.Part(raw=b"x")), errors.ContentTypeNotSupportedError),
        (ann.send("more", task_id=task.id), errors.UnsupportedOperationError),
        (ann.send("more", task_id=task.id, context_id="other"), errors.InvalidParamsError),
        (ann.get(wire.Task(id="\0")), errors.TaskNotFoundError),
        (ann.cancel(task), errors.TaskNotCancelableError),
        (anext(ann.subscribe(task)), errors.UnsupportedOperationError),
        (ann.list(page_token="9" * 30 + "-a"), errors.InvalidParamsError),
        (ann.list(page_size=0), errors.InvalidParamsError),
    ]:
        with pytest.raises(error):
            await attempt
    assert (await ann.http.post("/a2a", data={"a": 1})).json()["error"]["code"] == -32005
    assert (await ann.http.post("/a2a/message:send", data={"a": 1})).status_code == 415
    for kind in ("application/json", "application/a2a+json"):
        missing = await ann.http.get("/a2a/tasks/x", headers={"Accept": kind, "A2A-Version": "1.0"})
        assert (missing.status_code, missing.headers["Content-Type"]) == (404, kind)
    for body in ("", "[]", '{"taskId": 1}'):
        assert (await ann.http.post("/resume", content=body)).json()["error"]["status"] == "INVALID_ARGUMENT"
    assert questions_audited(site) == [PIPELINE]


async def test_a_list_is_paged_and_knows_the_end_of_tasks_that_nobody_watched(site, connect):
    await site.start(SALESCOACH_QUESTIONS_PER_MINUTE="2")
    ann, texts = await connect("ann"), (PIPELINE, "help", "sing me a song", PIPELINE)
    first = await ann.send(texts[0], wait=False)
    sent = [first, *[await ann.send(text, wait=False, context_id=first.context_id) for text in texts[1:]]]
    await site.settle()
    page = await ann.list(page_size=3)
    rest = await ann.list(page_size=3, page_token=page.next_page_token)
    states = {each.id: state(each) for each in (*page.tasks, *rest.tasks)}
    assert [states[each.id] for each in sent] == ["completed", "completed", "failed", "rejected"]
    assert (page.total_size, len(rest.tasks), rest.next_page_token) == (4, 1, "")
    done = await ann.list(status=wire.TASK_STATE_COMPLETED, include_artifacts=True)
    assert len(done.tasks) == 2 and all(each.artifacts for each in done.tasks)
    assert not any(each.artifacts for each in page.tasks)


async def test_a_task_outlives_its_client_and_the_server(site, connect):
    await site.start(model=True)
    site.model.will(NAMES, ["So far", asyncio.Event()])
    task = await until((await connect("ann")).stream("name my customers"), "So far")
    await site.stop()
    site.model.will(["Those", held := asyncio.Event(), " are all."])
    await site.start()
    ann = await connect("ann")
    stream = ann.subscribe(task)
    await anext(stream)
    held.set()
    assert state([each async for each in stream][-1].status_update) == "completed"
    streamed = await ann.http.post(
        "/resume", json={"taskId": task.id}, headers={"Accept": "text/event-stream"}
    )
    assert "Those are all." in streamed.text and task.id in streamed.text
    assert len(site.model.requests) == 3


async def test_a_stream_ends_when_its_token_is_revoked(site, connect):
    await site.start(model=True)
    site.model.will(["Looking", held := asyncio.Event(), " at a secret"])
    ann = await connect("ann")
    with pytest.raises(errors.TaskNotFoundError, match="token has ended"):
        async for event in ann.stream("tell me a story"):
            assert "secret" not in str(event)
            site.revoke(ann.token)
            held.set()


@pytest.mark.parametrize("end", ["canceled", "failed"])
async def test_a_run_that_was_cut_short_resumes_from_its_checkpoint_once(site, connect, end):
    await site.start(model=True)
    site.model.will(NAMES, ["So far", asyncio.Event()] if end == "canceled" else Fault(), "Those are all.")
    ann = await connect("ann")
    if end == "canceled":
        task = await ann.cancel(await until(ann.stream("name my customers"), "So far"))
    else:
        task = await ann.send("name my customers")
    assert state(task) == end and task.status.message.parts and not task.artifacts
    resumed, twin = await asyncio.gather(ann.post("/resume", task), ann.post("/resume", task))
    assert resumed.id == twin.id
    assert (state(resumed), resumed.context_id) == ("completed", task.context_id)
    assert artifact(resumed, "answer-1").text.startswith("Those are all.") and artifact(resumed, "table-1")
    assert (await ann.post("/resume", task)).id == resumed.id != task.id
    assert state(await ann.get(task)) == end and len(site.model.requests) == 3


async def test_an_edited_question_keeps_its_work_through_two_resumptions(site, connect):
    await site.start(model=True)
    site.model.will("Hello.", NAMES, Fault(), Fault(), "Those are all.")
    ann = await connect("ann")
    task = await ann.post("/edit_message", await ann.send("tell me one thing"), text="name my customers")
    for end in ("failed", "completed"):
        task = await ann.post("/resume", task)
        assert state(task) == end
    assert artifact(task, "table-1") and len(site.model.requests) == 5


async def test_a_resumption_that_broke_off_can_be_sent_again_and_approves_nothing_twice(
    site, connect, monkeypatch
):
    await site.start(model=True)
    site.model.will(UPDATING, change(49, then="sum it up"), Fault(), Fault(), "It is done.")
    ann = await connect("ann")
    task = await ann.send("approve", task_id=(await ann.send("set the deal to 49, and sum it up")).id)
    for end in ("failed", "completed"):  # the first resumes what followed the approval, the second that again
        with monkeypatch.context() as broken:
            broken.setattr(TaskStore, "add", Mock(side_effect=OSError("a secret address")))
            response = await ann.http.post("/resume", json={"taskId": task.id})
        assert response.status_code == 500 and "secret" not in response.text
        task = await ann.post("/resume", task)
        assert state(task) == end
    assert amount(site) == 49 and len(site.model.requests) == 5


async def test_cancelling_a_queued_task_spares_the_one_before_it(site, connect):
    await site.start(model=True)
    site.model.will(["One", held := asyncio.Event()], "Three")
    ann = await connect("ann")
    first = await until(ann.stream("tell me one thing"), "One")
    second = await ann.send("tell me a second", wait=False, context_id=first.context_id)
    assert (state(second), state(await ann.cancel(second))) == ("submitted", "canceled")
    held.set()
    await ann.send("tell me a third", context_id=first.context_id)
    assert state(await ann.get(first)) == "completed" and "a second" not in site.model.saw()
    with pytest.raises(httpx.HTTPStatusError) as refused:
        await ann.post("/resume", second)
    assert "moved on" in refused.value.response.text


async def test_an_edit_reruns_from_its_message_once_and_drops_what_followed(site, connect):
    await site.start(model=True)
    site.model.will("Alpha.", "Beta.", "Gamma.", "Delta.")
    ann = await connect("ann")
    first = await ann.send("tell me one thing")
    second, third = [
        await ann.send(f"tell me {each}", context_id=first.context_id) for each in ("more", "yet more")
    ]
    edits = (ann.post("/edit_message", second, text="tell me less", messageId="e") for _ in "12")
    edited, twin = await asyncio.gather(*edits)
    assert edited.id == twin.id and artifact(edited, "answer-1").text == "Delta."
    assert "Alpha." in site.model.saw(-1) and "Beta." not in site.model.saw(-1)
    dropped = await ann.get(third)
    assert state(dropped) == "completed" and not dropped.artifacts and len(site.model.requests) == 4


async def test_only_an_explicit_reply_to_the_task_decides_and_the_run_then_goes_on(site, connect):
    await site.start(model=True)
    site.model.will(UPDATING, change(49, then="set it to 50"), change(50))
    ann, before = await connect("ann"), amount(site)
    task = await ann.send("set the deal to 49, then to 50")
    [proposal] = MessageToDict(task.status.message.parts[1].data)["proposals"]
    assert proposal["changes"][0]["new"] == {"amount": 49}
    for same in (await ann.send("yes, approve it", task_id=task.id), await ann.post("/resume", task)):
        assert (same.id, state(same)) == (task.id, "input_required")
    assert amount(site) == before and len(site.model.requests) == 2

    decision = ParseDict({"data": {"decision": "approve", "proposal": proposal["id"]}}, wire.Part())
    for _ in range(2):  # the second must not approve what the first led to
        again = await ann.send(decision, task_id=task.id, message_id="yes")
        assert (state(again), amount(site)) == ("input_required", 49)
    with pytest.raises(errors.InvalidParamsError, match="No such proposal"):
        await ann.send(decision, task_id=task.id)
    done = await ann.send("确认", task_id=task.id)
    assert (state(done), amount(site), len(done.history)) == ("completed", 50, 4)


async def test_a_change_is_not_made_when_it_is_declined_cancelled_edited_or_stale(site, connect):
    await site.start(model=True)
    ann, tasks, before = await connect("ann"), [], amount(site)
    for value in range(41, 46):
        site.model.will(UPDATING, change(value))
        tasks.append(await ann.send(f"set the deal to {value}"))
    declined, cancelled, edited, stale, approved = tasks
    assert state(await ann.send("Cancel", task_id=declined.id)) == "canceled"
    assert state(await ann.cancel(cancelled)) == "canceled"
    await ann.post("/edit_message", edited, text=PIPELINE)
    for task in (declined, cancelled, edited):
        with pytest.raises(errors.UnsupportedOperationError, match="canceled"):
            await ann.send("approve", task_id=task.id)
        assert (await ann.http.post("/resume", json={"taskId": task.id})).status_code == 400
    assert amount(site) == before
    await ann.send("approve", task_id=approved.id)
    assert (state(await ann.send("approve", task_id=stale.id)), amount(site)) == ("failed", 45)


async def test_a_gateway_serves_tasks_that_another_worker_runs(site, connect, records):
    await site.start(model=True, **records)
    site.model.will(UPDATING, change(49), ["So far", asyncio.Event()])
    gateway = running(
        site.home, [web_platform(site.home.records, site.home.directory)], company.TODAY, role="gateway"
    )
    async with gateway as bot:
        mount(app := server.web_app({}), [bot.services])
        ann = await connect("ann", transport=httpx.ASGITransport(app))
        task = await ann.send("set the deal\0 to 49", message_id="\0")
        assert (state(await ann.send("approve", task_id=task.id)), amount(site)) == ("completed", 49)
        slow = await until((await connect("ann")).stream("tell me a story"), "So far")
        assert state(await ann.cancel(slow)) == "canceled"
        page = await ann.list(page_size=1)
        rest = await ann.list(page_token=page.next_page_token)
        assert [each.id for each in (*page.tasks, *rest.tasks)] == [slow.id, task.id]


@pytest.mark.parametrize("seed", range(5))
def test_a_client_that_applies_each_change_has_the_latest_text(seed):
    chance, shown, text = random.Random(seed), "", ""
    before = Snapshot("t", "c", "working", datetime.now(UTC))
    for _ in range(200):
        text = text[: chance.choice([len(text), len(text), 3])] + chance.choice(["", "a", "万 "])
        after = replace(before, outputs=(Output("a", "a", text, whole=chance.random() < 0.1),))
        for event in translation.changes(before, after):
            shown = (shown if event.append else "") + event.artifact.parts[0].text
        assert shown == text
        before = after


def test_a_number_that_a_double_cannot_hold_goes_as_text():
    rows = Output("t", "t", {"rows": ((2**60, float("inf"), 1.5, None),)})
    task = translation.task(Snapshot("t", "c", "completed", datetime.now(UTC), outputs=(rows,)))
    assert artifact(task, "t") == {"rows": [[str(2**60), "inf", 1.5, None]]}
