"""Every CRM that can be connected: one folder in `adapters/crms`, and one entry here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from adapters.chat.platform import Refused
from adapters.crms.connector import Connector
from adapters.crms.wire import Wire
from adapters.feishu.settings import FeishuSettings
from agent.core.errors import InputRefused
from bot.home import DEMO_ORG, Home
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.settings import SyncSettings, private_address
from bot.state.records import Clock

REQUEST_SECONDS = 120
MAX_REPLY_BYTES = 64 << 20


@dataclass(frozen=True)
class KnownCrm:
    needs: tuple[str, ...]  # fields of the settings
    make: Callable[[Wire, SyncSettings, Clock], Connector]
    place: str | None = None  # the setting that tells one company's account from another's
    minutes: int = 2  # between syncs, unless the settings say otherwise


def _salesforce(wire: Wire, given: SyncSettings, clock: Clock) -> Connector:
    from adapters.crms.salesforce import Salesforce

    keys = str(given.salesforce_client_id), str(given.salesforce_client_secret)
    return Salesforce(wire, str(given.salesforce_url), *keys, clock=clock)


def _hubspot(wire: Wire, given: SyncSettings, clock: Clock) -> Connector:
    from adapters.crms.hubspot import HubSpot

    return HubSpot(wire, str(given.hubspot_token), str(given.hubspot_api_url), clock=clock)


def _feishu_base(wire: Wire, given: SyncSettings, clock: Clock) -> Connector:
    from adapters.crms.feishu_base import FeishuBase

    keys = str(given.feishu_app_id), str(given.feishu_app_secret)
    try:
        api_url = str(private_address(FeishuSettings(*keys, given.feishu_domain).url))
    except (Refused, ValueError):
        raise InputRefused(say("bad_domain")) from None
    return FeishuBase(wire, str(given.feishu_base_url), *keys, api_url, clock=clock)


CRMS = {
    "salesforce": KnownCrm(
        ("salesforce_url", "salesforce_client_id", "salesforce_client_secret"), _salesforce, "salesforce_url"
    ),
    "hubspot": KnownCrm(("hubspot_token",), _hubspot),
    "feishu-base": KnownCrm(
        ("feishu_base_url", "feishu_app_id", "feishu_app_secret"), _feishu_base, "feishu_base_url", minutes=5
    ),
}


def place_of(home: Home, name: str) -> str:
    """Without a link's query, which only chooses a view."""
    setting = CRMS[name].place
    address = getattr(home.settings.section(SyncSettings), setting) if setting else ""
    return str(address or "").partition("?")[0].rstrip("/")


@contextmanager
def open_connector(home: Home, name: str) -> Iterator[Connector]:
    """Makes no request yet. Refuses if a setting is missing, as it always is in an evaluation."""
    from agent.core.http import Client, UnusableProxy

    if home.real_org == DEMO_ORG:
        raise InputRefused(say("made_up"))
    given = home.settings.section(SyncSettings)
    if missing := [each for each in CRMS[name].needs if not getattr(given, each)]:
        names = ", ".join(str(SyncSettings.model_fields[each].alias) for each in missing)
        raise InputRefused(say("missing_settings", names=names, file=_settings_file(home)))
    try:
        client = Client()
    except UnusableProxy as error:
        raise InputRefused(str(error)) from None
    with client:
        wire = Wire(partial(client.fetch, seconds=REQUEST_SECONDS, max_bytes=MAX_REPLY_BYTES))
        yield CRMS[name].make(wire, given, home.clock)


def _settings_file(home: Home) -> str:
    return str(home.settings.own_folder / ".env") if home.settings.is_added else ".env"
