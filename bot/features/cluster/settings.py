"""Several machines: the settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.settings.sections import Secret

Role = Literal["all", "gateway", "worker", "scheduler"]


class ClusterSettings(BaseModel):
    state_url: Secret = None
    redis_url: Annotated[Secret, Field(repr=False, pattern=r"^(rediss?|unix)://\S+$")] = None
    lease_seconds: Annotated[int, Field(ge=2, le=3600)] = 20
