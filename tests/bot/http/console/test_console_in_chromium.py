"""The console as a person uses it, in a real browser."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect
from sqlalchemy import select, update

from agent.crm import schema
from bot.people.tokens import Tokens
from tests.browser import PHONE, ask, button, signed_in
from tests.standins.model import Call, ModelStandIn, sql
from tests.web import Site

pytestmark = pytest.mark.asyncio(loop_scope="module")

BY_DEAL = "SELECT name AS deal, amount FROM opportunities WHERE status = 'open' ORDER BY amount DESC"
BARS = {
    "mark": "bar",
    "encoding": {"y": {"field": "deal", "type": "nominal"}, "x": {"field": "amount", "type": "quantitative"}},
}
HOSTILE = "<script>document.title='owned'</script><img src=x>"


@pytest_asyncio.fixture(loop_scope="module")
async def site(tmp_path):
    async with ModelStandIn() as model:
        site = Site(tmp_path / "home", model)
        yield await site.start(model=True)
        await site.stop()


def chart(request):
    sql_id = re.findall(r"sql_[0-9a-f]{8}", str(request["messages"]))[-1]
    return Call("create", {"title": "Open deals", "kind": "chart", "content": BARS, "sql_id": sql_id})


async def test_ask_watch_it_stream_open_a_chart_edit_and_approve(browser, site):
    thinking, writing = asyncio.Event(), asyncio.Event()
    site.model.will(
        [thinking, Call("select_skill", {"name": "visualization"})],
        sql(BY_DEAL, show=False),
        chart,
        ["The pilot ", writing, "is the **largest**."],
    )
    async with signed_in(browser, site, "ann") as page:
        reply = page.locator(".reply")
        await ask(page, "Draw what I should chase")
        await expect(reply.locator(".status")).to_be_visible()
        thinking.set()
        await expect(reply.locator(".prose")).to_have_text("The pilot")
        await page.reload()
        await expect(reply.locator(".prose")).to_have_text("The pilot")
        await expect(button(page, "Stop")).to_be_visible()
        writing.set()
        await expect(reply.locator("strong")).to_have_text("largest")

        await button(page, "Open deals").click()
        picture = page.frame_locator("iframe[sandbox]").get_by_role("img", name="Open-deals")
        await expect(picture).to_be_visible()
        assert await picture.evaluate("each => each.naturalWidth > 300 && origin === 'null'")
        await button(page, "Trace").click()
        for fact in ("visualization", "execute_sql", "ORDER BY amount DESC", "Tokens"):
            await expect(page.get_by_role("dialog")).to_contain_text(fact)
        await page.keyboard.press("Escape")
        await expect(button(page, "Trace")).to_be_focused()

        change = {"op": "change_deal", "deal_id": "d2", "amount": 9000}
        site.model.will(
            Call("select_skill", {"name": "crm-update"}), Call("propose_update", {"operations": [change]})
        )
        await button(page, "Edit").click()
        await page.get_by_role("textbox", name="Edit").fill("Raise the depot deal to 9000")
        await page.keyboard.press("Enter")
        await expect(reply).to_contain_text("$7,100 → $9,000")
        await expect(page.locator(".question p")).to_have_text(["Raise the depot deal to 9000"])
        await button(page, "Approve").click()
        await expect(button(page, "Undo")).to_be_visible()
        await expect(button(page, "Approve")).to_have_count(0)
    with site.home.built_in.connect() as connection:
        assert connection.scalar(select(schema.opportunities.c.amount).filter_by(id="d2")) == 9000


async def test_a_lost_connection_is_made_good_and_stop_ends_an_answer(browser, site):
    site.model.will(["Once upon a time", asyncio.Event()])
    async with signed_in(browser, site, "ann") as page:
        await page.route("**/api/threads/*", lambda route: route.abort())
        await ask(page, "Tell me a story")
        await expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
        await page.unroute("**/api/threads/*")
        await expect(page.locator(".reply")).to_contain_text("Once upon a time")
        await expect(page.locator("#trouble")).to_be_empty()
        await button(page, "Stop").click()
        await expect(page.locator(".reply")).to_contain_text("Stopped")
        await expect(button(page, "Stop")).to_be_hidden()

        await page.route("**/messages", lambda route: route.abort())
        await ask(page, "Not to be lost")
        await expect(page.get_by_role("alert")).to_contain_text("could not be reached")
        await expect(page.get_by_role("textbox")).to_have_value("Not to be lost")

        await button(page, "Sign out").click()
        await expect(page.get_by_role("heading", name="Sign in to Salescoach")).to_be_visible()
        assert Tokens(site.home.records).all() == []


async def test_markup_in_a_record_stays_text_on_a_chinese_phone(browser, site):
    with site.home.built_in.begin() as connection:
        connection.execute(update(schema.customers).filter_by(id="c1").values(name=HOSTILE))
    words = f"{HOSTILE} ![图](https://example.com/x.png) [点我](javascript:alert(1))"
    site.model.will(sql("SELECT id, name FROM customers"), words)
    async with signed_in(browser, site, "ann", **PHONE, locale="zh-CN") as page:
        await expect(page.locator(".starters button").first).to_contain_text("商机")
        await ask(page, "随便说说我的客户")
        await expect(page.get_by_role("cell", name=HOSTILE)).to_be_visible()
        await expect(page.locator(".reply .prose")).to_contain_text(HOSTILE)
        await expect(page.locator(".reply :is(script, img, a[href^=javascript])")).to_have_count(0)
        assert await page.locator(".scroller").evaluate("each => each.scrollWidth <= 375")

        await button(page, "菜单").click()
        await page.get_by_role("link", name="商机与风险").click()
        await expect(page.locator(".tile.pipeline .headline")).to_have_text("$14,400")
        assert await page.locator(".scroller").evaluate("each => each.scrollWidth <= 375")
