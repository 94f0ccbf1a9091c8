"""Voice notes and photos: the settings."""

from pydantic import BaseModel


class MediaSettings(BaseModel):
    pass
