"""The environment and `.env`, read once and checked. docs/operate/settings.md describes each setting."""

import re
from collections.abc import Mapping
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, Json

from agent.core.model import ModelSettings
from bot.settings.environment import deployment_variables, read_file
from bot.settings.sections import WRITTEN_TO, OwnSecret, S, Secret, Section, Url, Variables

ORG_NAME = r"^[a-z0-9][a-z0-9_-]{0,39}$"


class Settings(Section):
    """The core's own. A feature reads its settings with `section`."""

    variables: Annotated[Variables, Field(exclude=True, repr=False)] = Variables()

    home: Path = Path("~/.salescoach")
    org: Annotated[str, Field(pattern=ORG_NAME)] | None = None
    crm_url: OwnSecret = None
    time_zone: ZoneInfo | None = None
    fiscal_year_starts: Annotated[int, Field(ge=1, le=12)] = 1
    holidays: Annotated[str, Field(pattern=r"^[A-Z]{2}$")] | None = None
    private_answers: bool = False
    query_seconds: Annotated[float, Field(gt=0)] = 10
    questions_per_minute: Annotated[int, Field(gt=0)] = 30
    question_characters: Annotated[int, Field(gt=0)] = 8_000
    daily_tokens: Annotated[int, Field(gt=0)] = 2_000_000

    model: str | None = None
    fallback_model: str | None = None
    model_options: Json[dict[str, Any]] | None = None
    model_seconds: Annotated[float, Field(gt=0)] = ModelSettings.timeout_seconds
    model_retries: Annotated[int, Field(ge=0)] = ModelSettings.retries
    max_model_calls: Annotated[int, Field(ge=2)] = ModelSettings.max_calls
    max_tokens: Annotated[int, Field(gt=0)] = ModelSettings.max_tokens
    summarise_after_tokens: Annotated[int, Field(gt=0)] = ModelSettings.summarise_after_tokens
    openai_base_url: Annotated[Url, Field(alias="OPENAI_BASE_URL")] = ModelSettings.base_url
    openai_api_key: Annotated[Secret, Field(alias="OPENAI_API_KEY")] = None

    state_url: Annotated[Secret, WRITTEN_TO] = None
    redis_url: Annotated[Secret, Field(alias="REDIS_URL", pattern=r"^(rediss?|unix)://\S+$"), WRITTEN_TO] = (
        None
    )
    lease_seconds: Annotated[int, Field(ge=2, le=3600)] = 20
    public_url: Url | None = None  # where people and other agents reach `serve`
    log_format: Literal["plain", "json"] = "plain"
    metrics_token: Annotated[Secret, Field(min_length=16)] = None
    secret_key: Annotated[Secret, Field(min_length=32)] = None
    # A week is far past a platform's last redelivery, which only the inbox's row keeps from being answered.
    keep_days: Annotated[int, Field(ge=7, le=10_000)] = 90

    @classmethod
    def load(cls, org: str | None = None) -> Self:
        """The environment wins over `.env` in the working folder, and an organisation's own over both."""
        variables = deployment_variables() | ({"SALESCOACH_ORG": org} if org else {})
        settings = cls.of(variables)
        if not settings.is_added:
            return settings
        fixed = {"SALESCOACH_HOME": str(settings.home), "SALESCOACH_ORG": settings.org}
        return cls.of({**read_file(settings.own_folder / ".env"), **fixed}, variables)

    @classmethod
    def load_all(cls) -> list[Self]:
        """The deployment's own organisation and each that was added, or just the added one that is named."""
        first = cls.load()
        added = sorted(path.name for path in first.folder_of("").glob("*") if path.is_dir())
        return (
            [first]
            if first.is_added
            else [first, *(cls.load(org) for org in added if re.match(ORG_NAME, org))]
        )

    @classmethod
    def of(cls, own: Mapping[str, str | None], inherited: Mapping[str, str | None] | None = None) -> Self:
        variables = Variables(dict(own), inherited or {})
        return variables.read(cls).model_copy(update={"variables": variables})

    def section(self, kind: type[S]) -> S:
        return self.variables.read(kind)

    def folder_of(self, org: str) -> Path:
        return self.home.expanduser().absolute() / "organisations" / org

    @property
    def is_added(self) -> bool:
        """Whether this organisation was added to the deployment, and so has a folder of its own."""
        return self.org is not None and self.folder_of(self.org).is_dir()

    @property
    def own_folder(self) -> Path:
        """Where this organisation's `crm.yml`, `risk.yml` and skills are."""
        return self.folder_of(self.org) if self.org and self.is_added else self.home.expanduser().absolute()

    def today(self, now: datetime, zone: tzinfo | None = None) -> date:
        return now.astimezone(zone or self.time_zone).date()

    def for_model(self) -> ModelSettings | None:
        if not self.model:
            return None
        return ModelSettings(
            name=self.model,
            base_url=self.openai_base_url,
            api_key=self.openai_api_key,
            fallback=self.fallback_model,
            timeout_seconds=self.model_seconds,
            retries=self.model_retries,
            options=self.model_options or {},
            max_calls=self.max_model_calls,
            max_tokens=self.max_tokens,
            summarise_after_tokens=self.summarise_after_tokens,
        )
