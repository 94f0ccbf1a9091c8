"""Speech and photos as text, through OpenAI-compatible endpoints."""

import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path, PurePath

from agent.json_endpoint import JsonEndpoint, ServiceFailed

_INSTRUCTIONS = Path(__file__).with_name("photo.md")
_NO_TEXT = "NO TEXT"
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
        file = (f"audio{PurePath(name).suffix.lower().replace('.opus', '.ogg')}", audio)
        match await self.endpoint.post(
            "/audio/transcriptions", data={"model": self.model}, files={"file": file}
        ):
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
            {"type": "image_url", "image_url": {"url": f"data:{kind};base64,{b64encode(photo).decode()}"}},
            {"type": "text", "text": _instructions()},
        ]
        request = {"model": self.model, "messages": [{"role": "user", "content": content}]}
        match await self.endpoint.post("/chat/completions", json=request):
            case {"choices": [{"message": {"content": str(text)}}, *_]}:
                return "" if text.strip(" \n.") == _NO_TEXT else text.strip()
            case _:
                raise ServiceFailed("its answer had no text")


def _instructions() -> str:
    return _INSTRUCTIONS.read_text("utf-8").format(no_text=_NO_TEXT)
