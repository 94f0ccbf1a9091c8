"""The web: the settings."""

from pydantic import BaseModel

from bot.settings.sections import Url


class WebSettings(BaseModel):
    public_url: Url | None = None  # where people and other agents reach `serve`
