"""Reports and scripts: the settings."""

from pydantic import BaseModel, Field


class WritingSettings(BaseModel):
    script_seconds: float = Field(default=5, gt=0, le=60)  # of processor time
    script_megabytes: int = Field(default=128, ge=16, le=4096)
