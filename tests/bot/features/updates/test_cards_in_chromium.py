"""Cards, edits, thumbs, Stop and snoozes in the console, in a real browser and on imported records.

Each runs directly, and behind a proxy with TLS.
"""

import asyncio
from datetime import UTC, datetime, time, timedelta

import pytest
import pytest_asyncio
from playwright.async_api import expect

from agent.core.scope import Scope
from bot.app.startup import open_scheduler
from bot.home import Home
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from bot.settings import Settings
from tests import company
from tests.bot.features.updates.test_updates_in_chat import SKILL, proposal
from tests.browser import ask, browser, button, signed_in  # noqa: F401
from tests.standins.model import ModelStandIn
from tests.standins.tls_proxy import tls_proxy
from tests.web import Site

pytestmark = pytest.mark.asyncio(loop_scope="module")

DEALS = """Opportunity ID,Opportunity Name,Account Name,Opportunity Owner,Stage,Amount,Close Date
O1,Depot,Made-up Freight,Ida Quill,Proposal,7100,2025-01-10
O2,Pilot,Made-up Foods,Ida Quill,Proposal,300,2030-01-01
"""
DEPOT = {"op": "change_deal", "deal_id": "O1", "amount": 9000}
PILOT = {"op": "change_deal", "deal_id": "O2", "amount": 400}


@pytest_asyncio.fixture(loop_scope="module", params=["direct", "proxied"])
async def site(request, tmp_path):
    async with ModelStandIn() as model, tls_proxy(lambda: site.url) as proxy:
        site = Site(tmp_path / "unused", model)
        site.home.close()
        site.variables["SALESCOACH_HOME"] = str(tmp_path / "home")
        site.home = Home(Settings.of(site.variables))
        (tmp_path / "deals.csv").write_text(DEALS)
        run_import(
            site.home, Request(site.home.org, (tmp_path / "deals.csv",), Options(currency="USD"), "here")
        )
        if request.param == "proxied":
            site.variables["SALESCOACH_PUBLIC_URL"] = proxy
        yield await site.start(model=True)
        await site.stop()


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, site):  # noqa: F811
    async with signed_in(browser, site, site.home.directory().find("Ida Quill").id) as page:
        yield page


def amounts(site):
    rows = site.home.crm.query(
        "SELECT amount FROM opportunities ORDER BY id", Scope.whole(site.home.org), company.TODAY
    ).rows
    return [amount for (amount,) in rows]


def reply(page, text):
    return page.locator(".reply", has_text=text)


async def edit_first(page, text):
    await button(page, "Edit").first.click()
    await page.get_by_role("textbox", name="Edit").fill(text)
    await page.keyboard.press("Enter")


async def test_a_double_click_saves_one_card_and_each_outcome_names_its_own(page, site):
    site.model.will(SKILL, ["I can't change the owner.", proposal(DEPOT), proposal(PILOT)])
    await ask(page, "Raise both and hand them over")
    await expect(button(page, "Approve")).to_have_count(2)
    await button(page, "Approve").first.hover()
    for _ in range(2):
        await page.mouse.down()
        await page.mouse.up()
        await asyncio.sleep(0.3)
    await expect(button(page, "Undo")).to_be_visible()
    await site.settle()
    assert amounts(site) in ([9000, 300], [7100, 400])
    await expect(reply(page, "I can't change the owner.")).not_to_contain_text("Nothing changes")

    await button(page, "Approve").click()
    await expect(button(page, "Undo")).to_have_count(2)
    await reply(page, "Pilot · Amount $300 → $400").get_by_role("button", name="Undo").click()
    await expect(button(page, "Undo")).to_have_count(1)
    assert amounts(site) == [9000, 300]


async def test_an_edit_stops_a_later_answer_and_keeps_the_undo_of_what_was_approved(page, site):
    site.model.will(
        "About apples.", SKILL, proposal(DEPOT), ["Bananas are", asyncio.Event()], "About cherries."
    )
    await ask(page, "about apples")
    await expect(reply(page, "About apples.").locator("footer")).to_be_visible()
    await ask(page, "Raise the depot")
    await button(page, "Approve").click()
    await expect(button(page, "Undo")).to_be_visible()
    await ask(page, "about bananas")
    await expect(reply(page, "Bananas are")).to_be_visible()

    await edit_first(page, "about cherries")
    await expect(page.locator(".reply")).to_contain_text(
        ["Depot · Amount $7,100 → $9,000", "About cherries."]
    )
    await expect(page.locator(".reply")).to_have_count(2)
    assert not any(each in site.model.saw(-1).lower() for each in ("apples", "bananas", "raise the depot"))
    await button(page, "Undo").click()
    await expect(button(page, "Undo")).to_have_count(0)
    assert amounts(site) == [7100, 300]


async def test_stop_keeps_the_words_and_a_thumb_shows_its_state(page, site):
    site.model.will(["Once upon a time", asyncio.Event()], "The end.")
    await ask(page, "Tell me a story")
    await expect(reply(page, "Once upon a time")).to_be_visible()
    await button(page, "Stop").click()
    await expect(reply(page, "Once upon a time")).to_contain_text("Stopped.")

    await ask(page, "How does it end?")
    thumbs = reply(page, "The end.").locator("[aria-pressed]")
    for pressed, states in ((0, ["true", "false"]), (1, ["false", "true"])):
        await thumbs.nth(pressed).click()
        for position, state in enumerate(states):
            await expect(thumbs.nth(position)).to_have_attribute("aria-pressed", state)
    await expect(page.locator(".reply")).to_have_count(2)


async def test_a_snooze_shows_on_a_quiet_day_and_can_be_undone(page, site):
    async def brief(days_ahead):
        now = datetime.now(UTC)
        site.skew = datetime.combine(now.date() + timedelta(days_ahead), time(8, 31), UTC) - now
        async with open_scheduler(site.services) as scheduler:
            await scheduler.tick()
        await page.goto(f"{site.home.settings.public_url}/console/#/t/~")
        await page.reload()

    await ask(page, "brief me at 8:30 every day UTC")
    await expect(reply(page, "8:30")).to_be_visible()
    await brief(1)
    await button(page, "Snooze").click()
    await button(page, "Undo").click()
    await expect(reply(page, "brought Made-up Freight back")).to_be_visible()
    await button(page, "Snooze").click()
    await expect(button(page, "Undo")).to_be_visible()
    await brief(2)
    await reply(page, "1 customer at risk is snoozed").get_by_role("button", name="Bring back").click()
    await expect(reply(page, "brought Made-up Freight back")).to_be_visible()
