"""What only some workspaces and organisations do, as their people meet it."""

import asyncio
from datetime import timedelta

import pytest

from bot.features.feishu.feature import FeishuVariables
from bot.settings import Settings
from tests.command_line import CommandLine


@pytest.mark.parametrize("platform_name", ["slack"])
async def test_an_unconfirmed_email_claims_nobody_and_it_is_said_why(office, tmp_path):
    user = office.chat.add_user("Ann by SSO", "ann@example.com", is_email_confirmed=False)
    await office.start()
    [answer] = await office.ask(user, "my pipeline by stage")
    assert "unconfirmed" in answer.text
    assert (f"slack:{user}" in answer.text, answer.tables) == (True, [])
    [stranger] = (await asyncio.to_thread(CommandLine(tmp_path).json, "people", "list"))["unknown_accounts"]
    assert (stranger["account"], stranger["note"]) == (f"slack:{user}", "Slack has not confirmed their email")


@pytest.mark.parametrize("platform_name", ["feishu"])
async def test_where_open_ids_are_refused_a_dm_is_still_known_after_weeks_and_a_restart(office):
    office.chat.api.refuses_open_ids = True
    await office.start()
    assert await office.ask(office.ann, "my pipeline by stage")
    office.skew = timedelta(days=30)
    await office.chat.change_user(office.mia, name="Mia")  # old news is cleared when there is more
    office.skew = timedelta()
    await office.start()
    room = office.chat.add_room(office.ann, kind="shared")
    before = len(office.direct_messages(office.ann))
    await office.ask(office.ann, "my pipeline by stage", room)
    assert office.direct_messages(office.ann)[before].tables


def test_feishus_daily_edits_are_a_setting():
    app = {"FEISHU_APP_ID": "cli_1", "FEISHU_APP_SECRET": "secret"}
    assert Settings.of(app).section(FeishuVariables).feishu_daily_edits == 200
    assert Settings.of(app | {"FEISHU_DAILY_EDITS": "0"}).section(FeishuVariables).feishu_daily_edits == 0
