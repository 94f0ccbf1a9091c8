"""Langfuse: the settings."""

from typing import Annotated

from pydantic import BaseModel

from bot.settings.sections import OWN, OwnSecret, Url


class LangfuseSettings(BaseModel):
    langfuse_base_url: Url | None = None
    langfuse_public_key: OwnSecret = None
    langfuse_secret_key: OwnSecret = None
    mask_traces: Annotated[bool, OWN] = True

    @property
    def unset_for_langfuse(self) -> list[str]:
        """It is on only once there are none: traces go to no address that was not named."""
        needed = ("langfuse_base_url", "langfuse_public_key", "langfuse_secret_key")
        return [name.upper() for name in needed if not getattr(self, name)]
