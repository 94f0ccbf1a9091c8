"""What it takes to reach one Slack workspace."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SlackSettings:
    """Events come by Socket Mode when there is an app token, else to a signed webhook."""

    bot_token: str = field(repr=False)
    app_token: str | None = field(default=None, repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    api_url: str | None = None
