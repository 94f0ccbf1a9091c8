"""Calls and after-sales: the settings."""

from pydantic import BaseModel, Field


class CallsSettings(BaseModel):
    return_days: int = Field(7, ge=0, le=3650)
    call_part_characters: int = Field(16_000, ge=1000)  # of a transcript, in one request to the model
