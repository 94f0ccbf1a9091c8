"""Speech and photos as text, through OpenAI-compatible endpoints."""

import asyncio
import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from agent.core.json_endpoint import JsonEndpoint, ServiceFailed, ServiceRefused
from agent.core.model import ModelSettings

_INSTRUCTIONS = Path(__file__).with_name("photo.md")
_NO_TEXT = "NO TEXT"
_AUDIO_TYPES = {"mp3": "mpeg", "m4a": "mp4"}  # the others are named as their files end
_PHOTO_TYPES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF.{4}WEBP",
}


class UnknownPhoto(Exception):
    """It is in no format that vision endpoints take."""


@dataclass(frozen=True)
class Speech:
    endpoint: JsonEndpoint
    model: str

    async def read(self, name: str, audio: bytes) -> str:
        """Endpoints tell the format by the name's ending, which is all of the name that they get."""
        ending = PurePath(name).suffix.lower().replace(".opus", ".ogg")
        try:
            return await self._transcribe(f"audio{ending}", audio)
        except ServiceRefused as refusal:
            if refusal.status != 404:
                raise
        # Qwen has no /audio/transcriptions: its models listen on chat completions.
        kind = ending.removeprefix(".")
        sound = {"data": _data_url(f"audio/{_AUDIO_TYPES.get(kind, kind)}", audio), "format": kind}
        return await _ask(self.endpoint, self.model, [{"type": "input_audio", "input_audio": sound}])

    async def _transcribe(self, name: str, audio: bytes) -> str:
        form = {"data": {"model": self.model}, "files": {"file": (name, audio)}}
        match await self.endpoint.post("/audio/transcriptions", **form):
            case {"text": str(text)}:
                return text.strip()
            case _:
                raise ServiceFailed("its answer had no text")


@dataclass(frozen=True)
class Vision:
    endpoint: JsonEndpoint
    model: str

    async def read(self, name: str, photo: bytes) -> str:
        """The model that looks at the photo has no tools, and is shown nothing else."""
        kind = next((kind for kind, start in _PHOTO_TYPES.items() if re.match(start, photo, re.DOTALL)), None)
        if kind is None:
            raise UnknownPhoto
        content = [
            {"type": "image_url", "image_url": {"url": _data_url(kind, photo)}},
            {"type": "text", "text": _INSTRUCTIONS.read_text("utf-8").format(no_text=_NO_TEXT)},
        ]
        text = await _ask(self.endpoint, self.model, content)
        return "" if text.strip(" \n.") == _NO_TEXT else text


async def _ask(endpoint: JsonEndpoint, model: str, content: list[Any]) -> str:
    """Through the chat model, which copes with models that only stream, or that think aloud."""
    from agent.loop.providers import ModelClient, chat_model
    from agent.loop.providers.faults import status_of

    settings = ModelSettings(model, endpoint.url, endpoint.key, timeout_seconds=endpoint.seconds)
    try:
        async with asyncio.timeout(endpoint.seconds), ModelClient() as http:
            reply = await chat_model(settings, model, http).ainvoke([{"role": "user", "content": content}])
    except TimeoutError:
        raise ServiceFailed(f"it gave no answer within {endpoint.seconds:g} seconds") from None
    except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
        if status := status_of(error):
            raise ServiceRefused(status) from None
        raise ServiceFailed(f"it gave no whole answer ({type(error).__name__})") from None
    return reply.text.strip()


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
