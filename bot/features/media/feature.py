"""Voice notes, photos and forwarded chats."""

import io
import wave
from functools import partial

from agent.abilities.media.transcription import Speech, Vision
from agent.core.json_endpoint import ServiceFailed
from bot.features.media.settings import MediaSettings, speech, vision
from bot.home import Home
from bot.settings.findings import Finding
from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks


def hooks(services: Services) -> Hooks:
    from bot.features.media.chat import in_words

    return Hooks(on_message=partial(in_words, services.home.settings))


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


FEATURE = Feature(settings=MediaSettings, check=examine, hooks=hooks)
