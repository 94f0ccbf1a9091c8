"""Changes to the CRM, and reminders."""

import asyncio
import base64
import secrets
from datetime import tzinfo
from functools import partial
from typing import Annotated

from adapters.chat.messages import Part
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.approvals import Approvals
from agent.abilities.updates.crm_writes import CrmWriter
from agent.abilities.updates.deliveries import Deliveries
from agent.abilities.updates.destination import Destination
from agent.abilities.updates.local_changes import LocalChanges, Mark
from agent.abilities.updates.proposals import Proposals
from agent.abilities.updates.reminders import Reminders
from agent.abilities.updates.webhook import Webhook, WebhookDestination
from agent.conversation.ability import Ability
from agent.conversation.events import Answer
from agent.conversation.proposal import Target
from agent.core.errors import InputRefused
from agent.crm.importing.store import open_store
from agent.crm.people import Directory, Person
from agent.questions import SavedQuestions
from agent.text.language import Language
from bot.features.updates.cards import proposal_parts
from bot.home import DEMO_ORG, Home
from bot.people.identity import Identities
from bot.people.web_readers import web_accounts, web_platform
from bot.refreshing.sync.connection import connection_of
from bot.refreshing.sync.pushing import audit_in
from bot.refreshing.sync.pushing.destination import CrmDestination
from bot.settings.findings import Finding
from bot.settings.sections import WRITTEN_TO, OwnSecret, OwnUrl, Section
from bot.turn.feature import Feature, Services, Supplies
from bot.turn.hooks import Hooks

_SUBJECT = "CRM updates"
_SHORTEST_KEY = 16


class UpdatesSettings(Section):
    updates_webhook_url: Annotated[OwnUrl, WRITTEN_TO] = None
    updates_webhook_secret: OwnSecret = None


async def abilities(supplies: Supplies) -> list[Ability]:
    return [open_updates(supplies.home, supplies.saved)]


def open_updates(home: Home, saved: SavedQuestions | None = None) -> Updates:
    zone_of = partial(_zone_of, home)
    return Updates(open_approvals(home), target_of(home), zone_of, saved, home.settings.fiscal_year_starts)


def hooks(services: Services) -> Hooks:
    from bot.features.updates.clicks import ACTIONS, press_on_proposal, settle_after_edit
    from bot.features.updates.notices import Notices
    from bot.features.updates.posted_cards import PostedCards

    home, approvals = services.home, services.assistant.ability(Updates).approvals
    posted = PostedCards(approvals, services.turns, services.presenter)
    notices = Notices(
        posted,
        services.chats,
        partial(web_accounts, web_platform(home.records, home.directory)),
        services.today,
        home.settings.time_zone,
    )
    return Hooks(
        buttons=dict.fromkeys(ACTIONS, partial(press_on_proposal, posted)),
        jobs=[notices.send, notices.hand_on],
        on_edit=partial(settle_after_edit, posted),
        as_it_stands=posted.as_decided,
    )


def cards(answer: Answer, language: Language) -> list[Part]:
    return [part for proposal in answer.proposals for part in proposal_parts(proposal, language)]


def open_approvals(home: Home) -> Approvals:
    proposals, reminders = Proposals(home.state, home.org), Reminders(home.state, home.org)
    built_in, record = CrmWriter(home.built_in, home.org), audit_in(home)
    destinations: list[Destination] = []
    if webhook := _webhook(home):
        destinations.append(WebhookDestination(webhook, proposals, built_in, home.clock))
    if not (home.is_live(home.org) or home.org == DEMO_ORG):
        destinations.append(CrmDestination(home))
    sender = Deliveries(destinations, proposals, reminders, record, home.clock) if destinations else None
    target = partial(target_of, home)
    return Approvals(home.crm, built_in, proposals, reminders, sender, record, home.clock, target)


def target_of(home: Home) -> Target:
    if home.is_live(home.org):
        return "outside"
    return "built-in" if home.org == DEMO_ORG else "connected" if connection_of(home) else "imported"


def marks(home: Home) -> list[Mark]:
    with open_store(home.built_in, home.org) as store:
        return LocalChanges(store).all()


async def examine(home: Home) -> list[Finding]:
    try:
        webhook = _webhook(home)
    except InputRefused as refusal:
        return [Finding("FAIL", _SUBJECT, str(refusal))]
    found, connection = [], await asyncio.to_thread(connection_of, home)
    if connection:
        unused = " The webhook is sent nothing new." if webhook else ""
        found.append(Finding("ok", _SUBJECT, f"Approved changes are written to {connection.title}.{unused}"))
    elif webhook:
        key = f"ping-{secrets.token_hex(8)}"
        receipt, detail = await asyncio.to_thread(webhook.post, key, {"type": "ping"}, home.clock())
        outcome = f"A signed ping to the webhook gave {detail}."
        failed = Finding("FAIL", _SUBJECT, f"{outcome} Check SALESCOACH_UPDATES_WEBHOOK_URL and its secret.")
        found.append(Finding("ok", _SUBJECT, outcome) if receipt == "accepted" else failed)
    elif target_of(home) == "outside":
        return [Finding("off", _SUBJECT, "Only reminders work. Set SALESCOACH_UPDATES_WEBHOOK_URL.")]
    waiting = await asyncio.to_thread(marks, home)
    if disputed := sum(bool(mark.conflicts) for mark in waiting):
        advice = f"Records in conflict with the CRM: {disputed:,}. See `salescoach updates list`."
        found.append(Finding("warn", _SUBJECT, advice))
    if connection and waiting:
        advice = f"Records changed before {connection.title} was connected: {len(waiting):,}."
        found.append(Finding("warn", _SUBJECT, f"{advice} Hand them on with `salescoach updates export`."))
    kept = (
        f"Written to the built-in CRM. Records that wait for `salescoach updates export`: {len(waiting):,}."
    )
    return found or [Finding("ok", _SUBJECT, kept)]


def _webhook(home: Home) -> Webhook | None:
    """The made-up company's changes go nowhere."""
    settings = home.settings.section(UpdatesSettings)
    url, secret = settings.updates_webhook_url, settings.updates_webhook_secret or ""
    if not url or home.org == DEMO_ORG:
        return None
    try:
        key = base64.b64decode(secret[6:], validate=True) if secret.startswith("whsec_") else secret.encode()
    except ValueError:
        key = b""
    if len(key) < _SHORTEST_KEY:
        raise InputRefused(
            f"The webhook's calls are signed. Set SALESCOACH_UPDATES_WEBHOOK_SECRET to {_SHORTEST_KEY} "
            "characters or more, or to whsec_ and a key in Base64."
        )
    return Webhook(url, key)


def _zone_of(home: Home, directory: Directory, person: Person) -> tzinfo | None:
    zones = (each.zone for each in Identities(home.records).seen(directory) if each.match == person)
    return next(filter(None, zones), home.settings.time_zone)


FEATURE = Feature(settings=UpdatesSettings, check=examine, abilities=abilities, cards=cards, hooks=hooks)
