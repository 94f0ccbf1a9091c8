"""Telling a photo or a recording from any other file."""

from pathlib import PurePath
from typing import Literal

_PHOTOS = {".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif"}
_RECORDINGS = {".mp3", ".m4a", ".wav", ".ogg", ".opus", ".flac", ".aac", ".amr"}


def kind_of(name: str) -> Literal["photo", "recording", "file"]:
    suffix = PurePath(name).suffix.lower()
    return "photo" if suffix in _PHOTOS else "recording" if suffix in _RECORDINGS else "file"
