"""Long-term memory: the settings."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.settings.sections import OwnSecret, OwnUrl


class MemorySettings(BaseModel):
    memory_url: OwnUrl = None
    memory_token: OwnSecret = None
    memory_seconds: Annotated[float, Field(gt=0)] = 3
