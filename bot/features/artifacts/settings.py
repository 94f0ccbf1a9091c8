"""Artifacts: the settings."""

from pydantic import BaseModel


class ArtifactSettings(BaseModel):
    automatic_charts: bool = True  # with the saved questions that suit one
