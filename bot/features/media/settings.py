"""The settings for voice notes and photos, and the models that they name."""

from typing import Annotated

from pydantic import Field

from agent.abilities.media.transcription import Speech, Vision
from agent.core.json_endpoint import JsonEndpoint
from bot.settings import Settings
from bot.settings.sections import Secret, Section, Url


class MediaSettings(Section):
    speech_model: str | None = None
    speech_url: Annotated[Url | None, Field(repr=False)] = None
    speech_key: Secret = None
    vision_model: str | None = None
    vision_url: Annotated[Url | None, Field(repr=False)] = None
    vision_key: Secret = None
    media_seconds: Annotated[float, Field(gt=0)] = 60


def speech(settings: Settings) -> Speech | None:
    own = settings.section(MediaSettings)
    return (
        Speech(_endpoint(settings, own.speech_url, own.speech_key), own.speech_model)
        if own.speech_model
        else None
    )


def vision(settings: Settings) -> Vision | None:
    own = settings.section(MediaSettings)
    return (
        Vision(_endpoint(settings, own.vision_url, own.vision_key), own.vision_model)
        if own.vision_model
        else None
    )


def _endpoint(settings: Settings, url: str | None, key: str | None) -> JsonEndpoint:
    """The main model's key goes only to the main model's address."""
    seconds = settings.section(MediaSettings).media_seconds
    if url:
        return JsonEndpoint(url, key, seconds)
    return JsonEndpoint(settings.openai_base_url, key or settings.openai_api_key, seconds)
