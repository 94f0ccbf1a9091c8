"""Changes to the CRM: the settings."""

from pydantic import BaseModel


class UpdatesSettings(BaseModel):
    pass
