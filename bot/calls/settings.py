"""Calls and after-sales: the settings."""

from pydantic import BaseModel


class CallsSettings(BaseModel):
    pass
