"""Changes to the CRM: the settings."""

from pydantic import BaseModel

from bot.settings.sections import OwnSecret, OwnUrl


class UpdatesSettings(BaseModel):
    updates_webhook_url: OwnUrl = None
    updates_webhook_secret: OwnSecret = None
