"""Several machines: the settings."""

from pydantic import BaseModel

from bot.setting_types import Secret


class ClusterSettings(BaseModel):
    state_url: Secret = None
    redis_url: Secret = None
