"""Drafts, charts and files, from the question to what each platform shows."""

import threading

import pytest

from agent.abilities.artifacts.chart_process import CHART_PROCESS, NotDrawn
from bot.features.artifacts.feature import examine
from tests.agent.abilities.artifacts.test_drafting import BARS, OPEN, STUDIO, draft, from_rows, latest, on_it
from tests.standins.model import Call, sql

MARKUP = ["=1+1", "<!channel>", "<at id=all></at>", "<script>", "$49"]
PROPOSAL = "We propose a pilot. " * 120 + "The end."


def files(messages):
    return {name: content for each in messages for name, content in each.files.items()}


@pytest.mark.quick
async def test_a_draft_is_a_card_in_which_markup_stays_text_and_an_edit_is_its_next_version(office):
    await office.start(model=True)
    office.model.will(STUDIO, draft("Ask " + "\n\n".join(MARKUP)), "Here.")
    (card,) = await office.ask(office.ann, "jot down that it costs $49")
    assert all(each in card.text for each in MARKUP)
    assert (card.pings, card.fetches) == ([], [])
    office.model.will(on_it("str_replace", old="Ask", new="Tell"), "Done.")
    (card,) = await office.ask(office.ann, "make it formal")
    assert "Draft · version 2" in card.text and "Tell =1+1" in card.text


async def test_a_chart_a_spreadsheet_and_a_dashboard_arrive_in_the_thread(office):
    def make(request):
        tiles = [{"title": "Open", "sql_id": latest(request, "sql"), "chart": BARS}]
        dashboard = Call("create", {"title": "看板", "kind": "dashboard", "content": tiles})
        return [from_rows("chart", BARS)(request), from_rows("table", format="xlsx")(request), dashboard]

    await office.start(model=True)
    office.model.will(STUDIO, sql(OPEN, show=False), make, "Here.")
    messages = await office.ask(office.ann, "picture everything", office.chat.add_room(office.ann))
    assert {each.thread for each in messages} == {office.asked}
    assert "Show SQL" in messages[0].buttons
    starts = {name.rpartition(".")[2]: content[:4] for name, content in files(messages).items()}
    assert starts == {"png": b"\x89PNG", "xlsx": b"PK\x03\x04", "html": b"<!do"}
    if office.chat.name == "feishu":
        assert "image.png" in files(messages)  # an image, and not a file to open


async def test_the_words_do_not_wait_for_the_picture(office, monkeypatch):
    may_draw, draw = threading.Event(), CHART_PROCESS.draw
    monkeypatch.setattr(CHART_PROCESS, "draw", lambda *spec: may_draw.wait(120) and draw(*spec))
    await office.start()
    await office.chat.say(office.hana, office.chat.dm(office.hana), "pipeline by rep")
    (words,) = await office.chat.until(lambda: office.direct_messages(office.hana))
    may_draw.set()
    await office.settle()
    assert words.tables
    assert [content[:4] for content in files(office.direct_messages(office.hana)).values()] == [b"\x89PNG"]


async def test_a_chart_that_cannot_be_drawn_leaves_the_answer_and_says_why(office, monkeypatch):
    def fail(*_):
        raise NotDrawn("The renderer stopped.")

    monkeypatch.setattr(CHART_PROCESS, "draw", fail)
    await office.start()
    words, apology = await office.ask(office.hana, "pipeline by rep")
    assert words.tables
    assert apology.text.startswith("Pipeline-by-rep.png could not be sent") and "renderer" in apology.text


async def test_a_refused_upload_says_why_and_the_draft_survives(office):
    await office.start(model=True)
    slack = office.chat.name == "slack"
    granted = office.chat.scopes if slack else office.chat.tenant.permissions
    permission = "files:write" if slack else "im:resource"
    granted.remove(permission)
    office.model.will(STUDIO, draft(PROPOSAL), "Here.")
    preview, apology = await office.ask(office.ann, "write an account plan")
    assert "The end." not in preview.text
    assert "Email.docx could not be sent. The draft is kept" in apology.text and permission in apology.text
    assert len(office.chat.refusals) == 1
    office.chat.refusals.clear()

    granted.add(permission)
    assert list(files(await office.ask(office.ann, "send it again"))) == ["Email.docx"]
    assert b"The end." in files(await office.ask(office.ann, "导出为 markdown"))["Email.md"]
    (whole,) = await office.ask(office.ann, "paste it here")
    assert PROPOSAL in whole.text


@pytest.mark.parametrize("platform_name", ["slack"])
async def test_doctor_draws_chinese(office):
    assert [each.verdict for each in await examine(office.home)] == ["ok"]
