"""Operation: the settings."""

from pydantic import BaseModel


class OperatingSettings(BaseModel):
    pass
