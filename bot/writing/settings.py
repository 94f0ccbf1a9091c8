"""Reports and scripts: the settings."""

from pydantic import BaseModel


class WritingSettings(BaseModel):
    pass
