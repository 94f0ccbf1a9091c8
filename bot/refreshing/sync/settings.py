"""Where the company's CRM is, and how much of its allowance a sync may use."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from bot.settings.sections import OWN, WRITTEN_TO, OwnSecret, Section


def private_address(url: str | None) -> str | None:
    """Keys and records never cross a network in the clear."""
    with suppress(ValueError):
        parts = urlsplit(url or "")
        host = parts.hostname
        if host and parts.scheme == "https":
            return url
        if host and parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback):
            return url
    raise ValueError("the address must begin with https://, or with http:// on loopback")


Address = Annotated[str | None, AfterValidator(private_address), OWN, WRITTEN_TO]
Key = Annotated[OwnSecret, WRITTEN_TO]


class SyncSettings(Section):
    salesforce_url: Annotated[Address, Field(alias="SALESFORCE_URL")] = None
    salesforce_client_id: Annotated[Key, Field(alias="SALESFORCE_CLIENT_ID")] = None
    salesforce_client_secret: Annotated[Key, Field(alias="SALESFORCE_CLIENT_SECRET")] = None

    hubspot_token: Annotated[Key, Field(alias="HUBSPOT_TOKEN")] = None
    hubspot_api_url: Annotated[Address, Field(alias="HUBSPOT_API_URL")] = "https://api.hubapi.com"

    feishu_base_url: Annotated[Address, Field(alias="FEISHU_BASE_URL")] = None
    feishu_app_id: Annotated[str | None, Field(alias="FEISHU_APP_ID"), OWN] = None
    feishu_app_secret: Annotated[OwnSecret, Field(alias="FEISHU_APP_SECRET")] = None
    feishu_domain: Annotated[str | None, Field(alias="FEISHU_DOMAIN"), OWN] = None

    sync_minutes: Annotated[int, Field(ge=1, le=1440)] | None = None
    sync_share: Annotated[int, Field(ge=1, le=100)] = 20  # percent of the CRM's requests a day
