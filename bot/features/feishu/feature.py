"""Feishu's settings, and the platform that they give."""

from typing import Annotated

from pydantic import Field

from adapters.chat.platform import Platform
from adapters.chat.rates import RateBudget
from adapters.feishu.settings import FeishuSettings
from agent.core.errors import InputRefused
from bot.settings import Settings
from bot.settings.sections import PlatformSection, Secret
from bot.turn.feature import ChatService, Feature

_ROSTER_HEADERS = "feishu|feishuid|lark|larkid|openid|飞书|飞书id"


class FeishuVariables(PlatformSection):
    feishu_app_id: str | None = None
    feishu_app_secret: Secret = None
    feishu_domain: str | None = None
    feishu_verification_token: Secret = None
    feishu_encrypt_key: Secret = None
    feishu_daily_edits: Annotated[int, Field(ge=0)] = FeishuSettings.daily_edits


def connect(settings: Settings, budget: RateBudget) -> Platform | None:
    given = settings.section(FeishuVariables)
    if not (given.feishu_app_id or given.feishu_app_secret):
        return None
    if not (given.feishu_app_id and given.feishu_app_secret):
        raise InputRefused("Feishu needs both FEISHU_APP_ID and FEISHU_APP_SECRET. Set the missing one.")
    from adapters.feishu.platform import FeishuPlatform

    return FeishuPlatform(
        FeishuSettings(**{name.removeprefix("feishu_"): value for name, value in given}), budget
    )


FEATURE = Feature(settings=FeishuVariables, platform=ChatService("feishu", _ROSTER_HEADERS, connect))
