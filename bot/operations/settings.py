"""Operation: the settings. docs/operate/running.md describes them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.settings.sections import Secret


class OperatingSettings(BaseModel):
    log_format: Literal["plain", "json"] = "plain"
    metrics_token: Annotated[Secret, Field(repr=False, min_length=16)] = None
    secret_key: Annotated[Secret, Field(repr=False, min_length=32)] = None
    # A week is far past a platform's last redelivery, which only the inbox's row keeps from being answered.
    keep_days: Annotated[int, Field(ge=7, le=10_000)] = 90
