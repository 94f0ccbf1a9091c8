"""The environment and `.env`, read once and checked. docs/operate/settings.md describes each setting."""

import re
from collections.abc import Mapping
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, Field, Json, ValidationError

from adapters.feishu.settings import FeishuSettings
from adapters.slack.settings import SlackSettings
from agent.core.errors import InputRefused
from agent.core.model import ModelSettings
from bot.features.artifacts.settings import ArtifactSettings
from bot.features.calls.settings import CallsSettings
from bot.features.cluster.settings import ClusterSettings
from bot.features.knowledge.settings import KnowledgeSettings
from bot.features.langfuse.settings import LangfuseSettings
from bot.features.market.settings import MarketSettings
from bot.features.media.settings import MediaSettings
from bot.features.memory.settings import MemorySettings
from bot.features.updates.settings import UpdatesSettings
from bot.features.writing.settings import WritingSettings
from bot.http.settings import WebSettings
from bot.operations.settings import OperatingSettings
from bot.settings.environment import deployment_variables, read_file
from bot.settings.sections import OWN, OwnSecret, Secret, Url

ORG_NAME = r"^[a-z0-9][a-z0-9_-]{0,39}$"

_VENDORS = ("openai_", "slack_", "feishu_", "redis_", "langfuse_")


class Settings(
    ArtifactSettings,
    KnowledgeSettings,
    CallsSettings,
    MemorySettings,
    WritingSettings,
    MarketSettings,
    MediaSettings,
    UpdatesSettings,
    ClusterSettings,
    OperatingSettings,
    WebSettings,
    LangfuseSettings,
):
    """A field is set by the variable of its name in capitals, after SALESCOACH_ unless it is a vendor's."""

    model_config = ConfigDict(frozen=True)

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
    openai_base_url: Url = ModelSettings.base_url
    openai_api_key: Secret = None

    slack_bot_token: Secret = None
    slack_app_token: Secret = None
    slack_signing_secret: Secret = None
    slack_api_url: Url | None = None

    feishu_app_id: str | None = None
    feishu_app_secret: Secret = None
    feishu_domain: str | None = None
    feishu_verification_token: Secret = None
    feishu_encrypt_key: Secret = None
    feishu_daily_edits: Annotated[int, Field(ge=0)] = FeishuSettings.daily_edits

    @classmethod
    def load(cls, org: str | None = None) -> Self:
        """The environment wins over `.env` in the working folder, and an organisation's own over both."""
        variables = deployment_variables() | ({"SALESCOACH_ORG": org} if org else {})
        settings = cls.of(variables)
        if not settings.is_added:
            return settings
        own = {
            _variable(name)
            for name, field in cls.model_fields.items()
            if OWN in field.metadata or name.startswith(("slack_", "feishu_"))
        }
        inherited = {name: value for name, value in variables.items() if name not in own}
        fixed = {"SALESCOACH_HOME": str(settings.home), "SALESCOACH_ORG": settings.org}
        return cls.of({**inherited, **read_file(settings.own_folder / ".env"), **fixed})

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
    def of(cls, variables: Mapping[str, str | None]) -> Self:
        given = {name: (variables.get(_variable(name)) or "").strip() for name in cls.model_fields}
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            faults = "; ".join(
                f"{_variable(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors()
            )
            raise InputRefused(f"{faults}. Correct it in the environment or in .env.") from None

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

    def for_slack(self) -> SlackSettings | None:
        if not (self.slack_bot_token or self.slack_app_token or self.slack_signing_secret):
            return None
        if not self.slack_bot_token or not (self.slack_app_token or self.slack_signing_secret):
            raise InputRefused(
                "Slack needs SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN (Socket Mode) or "
                "SLACK_SIGNING_SECRET (HTTP). Set what is missing."
            )
        return SlackSettings(
            bot_token=self.slack_bot_token,
            app_token=self.slack_app_token,
            signing_secret=self.slack_signing_secret,
            api_url=self.slack_api_url,
        )

    def for_feishu(self) -> FeishuSettings | None:
        if not (self.feishu_app_id or self.feishu_app_secret):
            return None
        if not (self.feishu_app_id and self.feishu_app_secret):
            raise InputRefused("Feishu needs both FEISHU_APP_ID and FEISHU_APP_SECRET. Set the missing one.")
        return FeishuSettings(
            app_id=self.feishu_app_id,
            app_secret=self.feishu_app_secret,
            domain=self.feishu_domain,
            verification_token=self.feishu_verification_token,
            encrypt_key=self.feishu_encrypt_key,
            daily_edits=self.feishu_daily_edits,
        )


def _variable(field: str) -> str:
    return (field if field.startswith(_VENDORS) else f"salescoach_{field}").upper()
