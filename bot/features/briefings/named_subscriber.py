"""Subscribing from the command line, where there is no message to say who and where."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import Account, Place, Reply
from adapters.chat.plain_text import without_markup
from adapters.chat.platform import PlatformError
from adapters.chat.rates import RateBudget
from agent.core.errors import InputRefused
from agent.crm.people import Person
from agent.text.language import language_of
from bot.features.briefings.subscriptions import Subscriber
from bot.home import Home
from bot.inbox.outbox import SqlOutbox
from bot.people.directory_feed import DirectoryFeed
from bot.people.identity import Identities
from bot.turn.feature import Feature
from scheduler.subscriptions.store import Kind


async def subscribe_as(
    home: Home,
    features: Iterable[Feature],
    person: Person,
    kind: Kind,
    when: str,
    channel: str | None,
    team: str | None,
) -> str:
    """The chat is told, as it would be had the person asked there."""
    wanted, _, chat = (channel or "").partition(":")
    if (channel and not chat) or (team and not channel):
        raise InputRefused(
            "A team's briefing goes to a channel. Give it as --channel slack:C0123 or feishu:oc_0123."
        )
    identities = Identities(home.records)
    accounts = dict(key for key, owner in identities.owners(home.directory()).items() if owner == person.id)
    chats = (each.platform for each in features if each.platform and wanted in ("", each.platform.name))
    platforms = list(filter(None, (each.connect(home.settings, RateBudget()) for each in chats)))
    if not platforms:
        raise InputRefused(f"{wanted or 'Slack or Feishu'} is not configured. See docs/operate/settings.md.")
    platform = next((each for each in platforms if each.name in accounts), None)
    if platform is None:
        raise InputRefused(
            f"{person.name}'s account is not known yet. Have them write to the bot once, "
            "or use `salescoach people link`."
        )
    try:
        with ThreadPoolExecutor(1) as thread:  # the server may have heard which chat is their DM
            await DirectoryFeed(home.records, [platform], thread).catch_up()
        account = Account(platform.name, await platform.workspace(), accounts[platform.name])
        identity = await identities.resolve(account, platform, home.directory)
        place = (
            Place(account.platform, account.workspace, chat) if chat else await platform.direct_place(account)
        )
        subscriber = Subscriber(
            home.records, home.settings, platform, identity, person, language_of(when, identity.language)
        )
        confirmation = await subscriber.subscribe(kind, place, when, team or "")
        once = Address(home.org, f"subscribed:{home.clock().timestamp()}", place)
        await Courier(platform, SqlOutbox(home.records)).send(once, Reply.of(confirmation))
    except PlatformError as error:
        raise InputRefused(str(error)) from error
    except InputRefused as error:
        raise InputRefused(without_markup(str(error))) from error
    finally:
        await platform.stop()
    return confirmation
