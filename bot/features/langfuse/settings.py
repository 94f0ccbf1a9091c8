"""Langfuse: the settings."""

from typing import Annotated

from pydantic import Field

from bot.settings.sections import OWN, WRITTEN_TO, OwnSecret, Section, Url


class LangfuseSettings(Section):
    langfuse_base_url: Annotated[Url | None, Field(alias="LANGFUSE_BASE_URL"), WRITTEN_TO] = None
    langfuse_public_key: Annotated[OwnSecret, Field(alias="LANGFUSE_PUBLIC_KEY")] = None
    langfuse_secret_key: Annotated[OwnSecret, Field(alias="LANGFUSE_SECRET_KEY")] = None
    mask_traces: Annotated[bool, OWN] = True

    @property
    def unset(self) -> list[str]:
        """It is on only once there are none: traces go to no address that was not named."""
        needed = ("langfuse_base_url", "langfuse_public_key", "langfuse_secret_key")
        return [name.upper() for name in needed if not getattr(self, name)]
