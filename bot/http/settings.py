"""The web: the settings."""

from pydantic import BaseModel

from bot.setting_types import Url


class WebSettings(BaseModel):
    public_url: Url | None = None  # where people and other agents reach `serve`
