"""`demo --console` as its user runs it, in a real browser."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.http import server
from tests.browser import ask, button, new_tab, sign_in
from tests.command_line import CommandLine
from tests.standins.model import Call, ModelStandIn, sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


@asynccontextmanager
async def demo(salescoach, *options):
    process = await asyncio.create_subprocess_exec(
        *(salescoach.program, "demo", "--console", *options),
        cwd=salescoach.folder,
        env=salescoach.environment,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield (await process.stdout.readuntil(b"Ctrl-C")).decode()
    finally:
        process.terminate()
        await process.wait()


async def test_a_restart_keeps_what_was_saved_and_a_fresh_start_no_longer_calls_it_saved(browser, tmp_path):
    salescoach = CommandLine(tmp_path)
    with server.listen("127.0.0.1", 0) as free:
        port = str(free.getsockname()[1])
    change = {"op": "change_deal", "deal_id": "opp-00001", "amount": 987_654}

    async def amount(page):
        model.will(sql("SELECT name, amount FROM opportunities WHERE id = 'opp-00001'"), "Here.")
        await button(page, "New conversation").click()
        await ask(page, "Lay out that deal")
        return await page.locator("td.figure").inner_text()

    async with ModelStandIn() as model, new_tab(browser, f"http://127.0.0.1:{port}") as page:
        salescoach.environment |= model.settings()
        model.will(
            Call("select_skill", {"name": "crm-update"}), Call("propose_update", {"operations": [change]})
        )
        async with demo(salescoach, "--port", port) as printed:
            rep, manager = re.findall(r"http\S+", printed)
            for link in (rep, manager, rep):  # its links serve to change person
                await sign_in(page, link)
            await ask(page, "Raise that deal to 987654")
            await button(page, "Approve").click()
            await expect(button(page, "Undo")).to_be_visible()

        async with demo(salescoach, "--port", port, "--lang", "zh", "--seed", "8") as printed:
            assert "--fresh" in printed
            await page.reload()
            await expect(button(page, "Undo")).to_be_visible()
            assert await amount(page) == "$987,654"

        async with demo(salescoach, "--port", port, "--fresh") as printed:
            await page.reload()
            await expect(page.get_by_role("alert")).to_contain_text("not there any more")
            await expect(page.locator(".recent a")).to_have_count(0)
            assert await amount(page) != "$987,654"
