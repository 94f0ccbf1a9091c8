"""Chromium, signed in to a `Site`. A conftest.py imports `browser`, and a module's tests share one loop."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.people.tokens import Tokens

PATIENCE_MS = 60_000
PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        quiet = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield await playwright.chromium.launch(executable_path=program, args=quiet)


@asynccontextmanager
async def new_tab(browser, url, **device):
    """In a new profile. Fails if a page throws, breaks its policy, or asks anything of another address."""
    faults = []
    async with await browser.new_context(ignore_https_errors=True, **device) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda each: faults.append(each.error))
        context.on(
            "console",
            lambda line: re.search("Security Policy|Trusted", line.text) and faults.append(line.text),
        )
        context.on("request", lambda each: each.url.startswith((url, "data:")) or faults.append(each.url))
        yield await context.new_page()
    assert faults == []


@asynccontextmanager
async def signed_in(browser, site, person, **device):
    async with new_tab(browser, site.home.settings.public_url, **device) as page:
        await sign_in(page, link_for(site, person))
        yield page


def link_for(site, person):
    """By their id or their name."""
    directory = site.home.directory()
    person = directory.get(person) or directory.find(person)
    return Tokens(site.home.records).link(person, "test", site.home.settings.public_url)


async def sign_in(page, link):
    await page.goto(link)
    await expect(page.get_by_role("button")).to_be_focused()
    assert "sct_" not in page.url
    await page.keyboard.press("Enter")
    await page.get_by_role("textbox").wait_for()


async def ask(page, text):
    await page.locator(".composer textarea").fill(text)
    await page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
