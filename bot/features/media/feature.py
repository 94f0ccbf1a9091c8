"""Voice notes and photos: built from the settings, and checked against what they name."""

import io
import wave

from agent.abilities.media.transcription import Speech, Vision
from agent.core.json_endpoint import JsonEndpoint, ServiceFailed
from bot.home import Home
from bot.settings import Settings
from bot.settings.findings import Finding


def speech(settings: Settings) -> Speech | None:
    endpoint = _endpoint(settings, settings.speech_url, settings.speech_key)
    return Speech(endpoint, settings.speech_model) if settings.speech_model else None


def vision(settings: Settings) -> Vision | None:
    endpoint = _endpoint(settings, settings.vision_url, settings.vision_key)
    return Vision(endpoint, settings.vision_model) if settings.vision_model else None


def _endpoint(settings: Settings, url: str | None, key: str | None) -> JsonEndpoint:
    """The main model's key goes only to the main model's address."""
    if url:
        return JsonEndpoint(url, key, settings.media_seconds)
    return JsonEndpoint(settings.openai_base_url, key or settings.openai_api_key, settings.media_seconds)


async def examine(home: Home) -> list[Finding]:
    return [await _try("speech", speech(home.settings)), await _try("vision", vision(home.settings))]


async def _try(subject: str, reader: Speech | Vision | None) -> Finding:
    prefix = f"SALESCOACH_{subject.upper()}"
    if reader is None:
        return Finding("off", subject, f"{prefix}_MODEL is not set.")
    try:
        await reader.read(*(_silence() if isinstance(reader, Speech) else _blank_photo()))
    except ServiceFailed as failure:
        return Finding("FAIL", subject, f"{reader.model}: {failure}. Check {prefix}_URL, _KEY and _MODEL.")
    return Finding("ok", subject, f"{reader.model} answers.")


def _silence() -> tuple[str, bytes]:
    with wave.open(file := io.BytesIO(), "wb") as audio:
        audio.setparams((1, 2, 16_000, 0, "NONE", ""))
        audio.writeframes(bytes(32_000))
    return "silence.wav", file.getvalue()


def _blank_photo() -> tuple[str, bytes]:
    from PIL import Image

    Image.new("RGB", (64, 64), "white").save(file := io.BytesIO(), "PNG")
    return "blank.png", file.getvalue()
