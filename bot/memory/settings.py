"""Long-term memory: the settings."""

from pydantic import BaseModel


class MemorySettings(BaseModel):
    pass
