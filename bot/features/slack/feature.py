"""Slack's settings, and the platform that they give."""

from adapters.chat.platform import Platform
from adapters.chat.rates import RateBudget
from adapters.slack.settings import SlackSettings
from agent.core.errors import InputRefused
from bot.settings import Settings
from bot.settings.sections import PlatformSection, Secret, Url
from bot.turn.feature import ChatService, Feature


class SlackVariables(PlatformSection):
    slack_bot_token: Secret = None
    slack_app_token: Secret = None
    slack_signing_secret: Secret = None
    slack_api_url: Url | None = None


def connect(settings: Settings, budget: RateBudget) -> Platform | None:
    given = settings.section(SlackVariables)
    token, app_token, secret = given.slack_bot_token, given.slack_app_token, given.slack_signing_secret
    if not (token or app_token or secret):
        return None
    if not token or not (app_token or secret):
        raise InputRefused(
            "Slack needs SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN (Socket Mode) or "
            "SLACK_SIGNING_SECRET (HTTP). Set what is missing."
        )
    from adapters.slack.platform import SlackPlatform

    return SlackPlatform(SlackSettings(token, app_token, secret, given.slack_api_url), budget)


FEATURE = Feature(
    settings=SlackVariables, platform=ChatService("slack", "slack|slackid|slackuserid|userid", connect)
)
