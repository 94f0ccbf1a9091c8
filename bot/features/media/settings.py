"""Voice notes and photos: the settings."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.settings.sections import Secret, Url


class MediaSettings(BaseModel):
    speech_model: str | None = None
    speech_url: Annotated[Url | None, Field(repr=False)] = None
    speech_key: Secret = None
    vision_model: str | None = None
    vision_url: Annotated[Url | None, Field(repr=False)] = None
    vision_key: Secret = None
    media_seconds: Annotated[float, Field(gt=0)] = 60
