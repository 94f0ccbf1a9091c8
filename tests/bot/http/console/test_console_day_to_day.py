"""Tabs, links, outages and small screens, in a real browser: directly, and behind a proxy with TLS.

The records are imported from made-up exports.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import Mock

import pytest
import pytest_asyncio
from playwright.async_api import expect

from adapters.chat.messages import Incoming
from agent.core.errors import CrmUnavailable
from agent.crm.importing import import_files
from bot.app.startup import open_scheduler
from tests.browser import PHONE, ask, button, link_for, new_tab, sign_in, signed_in
from tests.standins.model import ModelStandIn, sql
from tests.standins.tls_proxy import tls_proxy
from tests.web import Site

pytestmark = pytest.mark.asyncio(loop_scope="module")

ANN, BOB, MIA, MAX, WEI = "Ann Archer", "Bob Baker", "Mia East", "Max West", "王伟"
EXPORTS = {
    "people.csv": [
        "Name,Role,Manager",
        f"{MIA},manager,",
        f"{MAX},manager,",
        f"{ANN},rep,{MIA}",
        f"{BOB},rep,{MIA}",
        f"{WEI},rep,{MAX}",
    ],
    "deals.csv": [
        "Deal ID,Deal name,Account,Owner,Stage,Amount,Created date,Expected close date,Close date",
        f"w1,Acme fleet,Acme Freight,{ANN},Won,102080,2025-05-01,,2025-06-02",
        # Open and overdue on the site's day, and won after it.
        f"w2,Dune depot,Dune Cargo,{ANN},Won,50000,2025-01-06,2025-04-01,2025-07-20",
        f"b1,Bluefin annex,Bluefin Labs,{BOB},Proposal,8200,2025-06-16,2025-09-30,",
        f"c1,Cobalt office,Cobalt Mining,{WEI},Proposal,,2025-06-16,,",
        *(
            f"a{n},Depot renewal {n},Harbour Works {n},{ANN},Proposal,1000,2025-01-06,2025-06-{n % 5 + 1:02},"
            for n in range(25)
        ),
    ],
}


def import_exports(folder, engine):
    for name, lines in EXPORTS.items():
        (folder / name).write_text("\n".join(lines), "utf-8")
    import_files(
        engine, "default", [folder / name for name in EXPORTS], now=datetime.now(UTC), currency="USD"
    )


@pytest_asyncio.fixture(loop_scope="module", params=["direct", "proxied"])
async def site(request, tmp_path):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(ModelStandIn())
        site = Site(tmp_path / "home", model, partial(import_exports, tmp_path))
        if request.param == "proxied":
            site.variables["SALESCOACH_PUBLIC_URL"] = await stack.enter_async_context(
                tls_proxy(lambda: site.url)
            )
        stack.push_async_callback(site.stop)
        await site.start(model=True)
        site.port = int(site.url.rpartition(":")[2])  # so that an open page finds it after a restart
        yield site


def id_of(site, name):
    return site.home.directory().find(name).id


async def open_place(page, name):
    if await (menu := page.locator("#bar > button")).is_visible():
        await menu.click()
    await page.get_by_role("link", name=name).click()


async def come_back(page):
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def subscribe(site, page):
    site.skew = datetime(2025, 6, 17, 18, tzinfo=UTC) - datetime.now(UTC)
    await ask(page, "brief me at 8:30 every day UTC")
    await expect(page.locator(".reply footer")).to_be_visible()


async def brief(site, hours):
    site.skew += timedelta(hours=hours)
    async with open_scheduler(site.services) as scheduler:
        await scheduler.tick()


def figure(page, tile):
    return page.locator(f".tile.{tile} .headline")


async def test_every_tab_shows_the_name_of_the_person_whose_figures_it_shows(browser, site):
    async with signed_in(browser, site, ANN) as first:
        await open_place(first, "Pipeline and risk")
        await expect(figure(first, "pipeline")).to_have_text("$25,000")
        second = await first.context.new_page()
        await sign_in(second, link_for(site, WEI))
        await expect(first.locator("#menu footer b")).to_have_text(WEI)
        await expect(first.locator(".tile")).to_have_count(0)

        # A tab that was asleep has not heard of it, and must not ask in the next person's name.
        secret = link_for(site, BOB).partition("#")[2]
        await first.context.request.post(first.url + "sign-in", data={"secret": secret})
        await ask(first, "my pipeline by stage")
        await expect(first.locator("#menu footer b")).to_have_text(BOB)
        assert site.services.inbox.listed("done") == site.services.inbox.listed("waiting") == []

        await button(first, "Sign out").click()
        await expect(second.get_by_role("heading", name="Sign in to Salescoach")).to_be_visible()


async def test_a_tab_that_is_signed_out_while_it_loads_ends_at_the_sign_in_page(browser, site):
    async with signed_in(browser, site, ANN) as page:

        async def sign_out_first(route):
            await page.context.clear_cookies()
            await route.continue_()

        await page.route("**/app.js", sign_out_first)
        await page.reload(wait_until="commit")
        await expect(page.get_by_role("heading", name="Sign in to Salescoach")).to_be_visible()


async def test_no_way_in_is_a_dead_end(browser, site):
    address, link, spent = site.home.settings.public_url, link_for(site, ANN), link_for(site, BOB)
    async with new_tab(browser, address) as page:
        await page.goto(address + "/")
        await expect(page.get_by_text("salescoach token link")).to_be_visible()
        await sign_in(page, spent)
        await page.goto(link)
        await expect(button(page, "Sign in")).to_be_visible()
        await page.reload()
        await button(page, "Sign in").click()
        await expect(page.locator("#menu footer b")).to_have_text(ANN)
        for way in (link, address + "/", address + "/console", address + "/console/sign-in"):
            tab = await page.context.new_page()
            await tab.goto(way)
            await expect(tab.locator("#menu footer b")).to_have_text(ANN)
            await tab.close()

        await page.goto(spent)
        await button(page, "Sign in").click()
        await expect(page.get_by_role("alert")).to_contain_text("has been used")
        await page.get_by_role("link", name=f"Continue as {ANN}").click()
        await expect(page.locator("#menu footer b")).to_have_text(ANN)


async def test_the_board_comes_by_itself_once_the_server_and_the_crm_are_back(browser, site, monkeypatch):
    async with signed_in(browser, site, ANN) as page:
        await site.stop()
        await open_place(page, "Pipeline and risk")
        await expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
        with monkeypatch.context() as outage:
            outage.setattr(type(site.home.crm), "assess", Mock(side_effect=CrmUnavailable))
            await site.start()
            await expect(page.get_by_role("alert")).to_contain_text("The CRM can't be reached")
        await expect(figure(page, "pipeline")).to_have_text("$25,000")
        await expect(page.locator("#trouble")).to_be_empty()
        async with page.expect_response("**/api/board*"):
            await open_place(page, "Pipeline and risk")


async def test_the_board_and_why_agree_on_a_day_that_is_set(browser, site):
    async with signed_in(browser, site, ANN) as page:
        for customer in ("Dune Cargo", "Harbour Works 3"):
            await open_place(page, "Pipeline and risk")
            await button(page, "Show more").click()
            level = await page.locator(".customers > li", has_text=customer).locator(".level").inner_text()
            await button(page, f"Why? {customer}").click()
            await expect(page.locator(".reply .prose").first).to_contain_text(
                level.split()[0], ignore_case=True
            )


async def test_a_tile_tells_zero_from_unknown_and_speaks_of_the_readers_own_records(browser, site):
    for person, locale, pipeline, closing, won in (
        (BOB, "en", "$8,200", "$0", "$0"),
        (WEI, "zh-CN", "–", "–", "$0"),  # his one deal has no amount and no expected date
        (MIA, "zh-CN", "$33,200", "$25,000", "$102,080"),
    ):
        async with signed_in(browser, site, person, locale=locale) as page:
            await page.locator("a[href='#/board']").click()
            await expect(page.locator(".tile:not(.risk) .headline")).to_have_text([pipeline, closing, won])
            await expect(page.locator(".tiles")).not_to_contain_text(re.compile("only your|only some|只能"))
            if person == BOB:
                await expect(figure(page, "risk")).to_have_text("$0")


async def test_a_phone_shows_that_a_briefing_has_come_and_opens_it_at_its_start(browser, site):
    async with signed_in(browser, site, ANN, **PHONE) as page:
        await subscribe(site, page)
        await expect(page.locator("#bar .unread")).to_be_hidden()
        await brief(site, 14.6)
        await come_back(page)
        await expect(page.locator("#bar .unread")).to_be_visible()
        await expect(button(page, "Menu, with a new notice")).to_be_visible()
        await open_place(page, "Notices")
        await expect(page.get_by_role("heading", name="Wed 18 Jun")).to_be_in_viewport()
        await expect(page.locator(".reply > footer")).not_to_be_in_viewport()
        await expect(page.locator("#bar .unread")).to_be_hidden()

        await page.locator(".card").get_by_role("button", name="Why").first.click()
        await expect(page.locator(".reply").nth(1).locator(".prose").first).to_be_in_viewport()


async def test_a_long_answer_is_read_from_its_start_until_the_reader_goes_to_its_end(browser, site):
    more = asyncio.Event()
    site.model.will(
        ["First.\n\n" + "And so on.\n\n" * 40 + "Middle.", more, "\n\nAnd on." * 40 + "\n\nLast."]
    )
    async with signed_in(browser, site, ANN, **PHONE) as page:
        await ask(page, "Tell me a story")
        await expect(page.get_by_text("Middle.", exact=True)).to_be_attached()
        await expect(page.get_by_text("First.", exact=True)).to_be_in_viewport()
        await page.locator(".scroller").evaluate(
            "each => new Promise((done) => { each.onscrollend = done; each.scrollTo(0, 1e6) })"
        )
        more.set()
        await expect(page.get_by_text("Last.", exact=True)).to_be_in_viewport()


async def test_a_table_says_when_it_has_more_columns_and_its_file_shows_figures_as_it_does(browser, site):
    site.model.will(sql("SELECT name, stage, opened_on, closed_on, amount FROM opportunities"), "Here.")
    async with signed_in(browser, site, ANN, **PHONE) as page:
        await ask(page, "Lay out everything")
        more, last = page.locator(".table .more"), page.get_by_role("columnheader", name="amount")
        await expect(more).to_contain_text("More columns")
        await expect(last).not_to_be_in_viewport()
        while "More columns" in (before := await more.inner_text()):
            await more.click()
            await expect(more).not_to_have_text(before)
        await expect(last).to_be_in_viewport(ratio=0.9)

        await button(page, "Open results.csv").click()
        preview = page.frame_locator("iframe")
        await expect(preview.get_by_role("cell", name="$102,080", exact=True)).to_be_attached()
        await expect(preview.get_by_text("Columns: 5 · Rows: 27")).to_be_visible()
        await page.set_viewport_size({"width": 1400, "height": 800})
        await expect(more).to_be_hidden()


async def test_a_thumb_shows_its_state_where_it_is(browser, site):
    async with signed_in(browser, site, ANN, **PHONE) as page:
        await ask(page, "What closes this month?")
        good, poor = button(page, "Good answer"), button(page, "Poor answer")
        for pressed, other in ((good, poor), (poor, good)):
            await pressed.click()
            await expect(pressed).to_have_attribute("aria-pressed", "true")
            await expect(other).to_have_attribute("aria-pressed", "false")
            await expect(pressed).to_be_focused()
            await expect(pressed).to_be_in_viewport()
        await expect(page.locator(".reply")).to_have_count(1)


async def test_the_oldest_conversation_and_its_first_message_can_be_reached(browser, site):
    ann = site.caller(id_of(site, ANN))
    for n, conversation in enumerate(["oldest"] * 105 + [f"c{n}" for n in range(100)]):
        place, sender = ann.platform.place(ann.person.id, conversation), ann.platform.account(ann.person.id)
        said = Incoming(f"m{n}", place, sender, f"Question {n}", site.home.clock(), True)
        ann.platform.board.add_question(ann.reader, said)
    async with signed_in(browser, site, ANN) as page:
        await button(page, "Older conversations").click()
        await open_place(page, "Question 0")
        await expect(page.locator(".question").last).to_be_in_viewport()
        await button(page, "Earlier messages").click()
        await expect(page.locator(".question")).to_have_count(105)
        await expect(page.locator(".question p").first).to_have_text("Question 0")
        await expect(page.locator(".question").last).not_to_be_in_viewport()
        await expect(button(page, "Earlier messages").or_(button(page, "Older conversations"))).to_have_count(
            0
        )


async def test_a_manager_keeps_her_threads_and_notices_until_she_loses_records(browser, site):
    async with signed_in(browser, site, MIA) as page:
        await subscribe(site, page)
        await brief(site, 14.6)
        await button(page, "New conversation").click()
        await ask(page, "pipeline by stage")
        await expect(page.locator(".reply")).to_contain_text("$33,200")

        site.amend(id_of(site, WEI), "set_manager", MIA)
        await page.reload()
        await expect(page.locator(".recent a")).to_have_count(2)
        await button(page, "Trace").click()
        await expect(page.get_by_role("dialog")).to_contain_text("GROUP BY")
        await open_place(page, "Notices")
        await page.locator(".card").get_by_role("button", name="Why").first.click()
        await expect(page.locator(".reply").nth(1)).to_contain_text(re.compile("is at .* risk"))
        await button(page, "Trace").click()

        site.amend(id_of(site, ANN), "set_manager", MAX)
        await come_back(page)
        await expect(page.locator(".recent a")).to_have_count(0)
        await expect(page.locator("body")).not_to_contain_text(re.compile("Dune|Harbour|SELECT"))
