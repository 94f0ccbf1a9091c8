"""The Edit form in the console, in a real browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests import own_fields
from tests.browser import PHONE, ask, browser, button, signed_in  # noqa: F401
from tests.standins.model import ModelStandIn
from tests.web import Site

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOSTILE = '"><img src=x onerror=alert(1)></textarea>'


@pytest_asyncio.fixture(loop_scope="module")
async def site(tmp_path):
    async with ModelStandIn() as model:
        site = Site(tmp_path, model)
        own_fields.add(site.home)
        own_fields.change(site.home, "opportunities", "d2", next_step=HOSTILE, competitor=HOSTILE)
        yield await site.start()
        await site.stop()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desk", "phone"])
async def test_a_form_is_corrected_and_then_approved(browser, site, device, tmp_path):  # noqa: F811
    async with signed_in(browser, site, "ann", **device) as page:
        await ask(page, "tell me about Acme Freight depot")
        await page.locator(".reply").get_by_role("button", name="Edit", exact=True).click()
        await expect(page.get_by_label("Next step")).to_have_value(HOSTILE)
        await page.get_by_label("Stage").select_option("Discovery")
        await page.get_by_label("Legal done").select_option("Yes")
        await page.get_by_label("ARR").fill("lots")
        await page.keyboard.press("Enter")

        wrong = page.locator("[aria-invalid]")
        await expect(wrong).to_have_value("lots")
        await expect(page.locator("form.card")).to_have_count(1)
        await expect(wrong).to_have_accessible_description(
            "ARR is a number, and I cannot read “lots” as one. Write it as 50000 or 50k."
        )
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        await page.screenshot(path=tmp_path / "form.png")
        await wrong.fill("120k")
        await button(page, "Review changes").click()
        await button(page, "Approve").click()
        await expect(button(page, "Undo")).to_be_visible()

    deal = own_fields.record(site.home, "opportunities", "d2")
    assert [deal[each] for each in ("stage", "legal_done", "arr", "competitor")] == [
        *("Discovery", 1, 120_000, HOSTILE)
    ]
