"""The platform protocol, for one Slack workspace."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from adapters.chat.cache import Clock
from adapters.chat.files import save_text
from adapters.chat.messages import Account, Attachment, Place, Reply, shorten
from adapters.chat.platform import (
    Delivery,
    Platform,
    Posted,
    Profile,
    Receiver,
    Refused,
    Room,
    Webhook,
    WebhookResponse,
)
from adapters.chat.rates import RateBudget
from adapters.slack import blocks
from adapters.slack.api import Api, Bot, SlackRefused
from adapters.slack.directory import Directory
from adapters.slack.events import NAME, Translator
from adapters.slack.listener import Listener, socket_address
from adapters.slack.posts import Poster
from adapters.slack.settings import SlackSettings
from adapters.slack.streams import Grower

WEBHOOK_PATH = "/slack/events"
MOST_PROMPTS = 4

# Without these nobody gets an answer, and a missing users:read.email causes no error of its own.
_ESSENTIAL_SCOPES = {"chat:write", "im:history", "im:write", "users:read", "users:read.email"}


class SlackPlatform(Platform):
    """Only receiving needs `start`. Call `stop` in any case, to close the connections."""

    name = NAME

    def __init__(self, settings: SlackSettings, budget: RateBudget, clock: Clock = time.time) -> None:
        self._app_token = (settings.app_token or "").strip()
        self._signing_secret = (settings.signing_secret or "").strip()
        self._clock = clock
        self._api = Api(settings, budget)
        self._directory = Directory(self._api, clock)
        self.news = self._directory.news
        self._poster = Poster(self._api, self._directory, clock)
        self._grower = Grower(self._api, self._poster, clock)
        self._listener: Listener | None = None

    @property
    def webhooks(self) -> Mapping[str, Webhook]:
        return {} if self._app_token else {WEBHOOK_PATH: self._webhook}

    async def workspace(self) -> str:
        return (await self._api.bot()).workspace

    async def check(self) -> str:
        bot = await self._api.bot()
        _check(bot)
        if self._app_token:
            await socket_address(self._api, self._app_token)
        return f"{bot.user} in workspace {bot.workspace}"

    async def start(self, receive: Receiver) -> None:
        if not (self._app_token or self._signing_secret):
            raise Refused(
                "Slack has no way to deliver events. Set SLACK_APP_TOKEN for Socket Mode, "
                "or SLACK_SIGNING_SECRET for HTTP."
            )
        try:
            bot = await self._api.bot()
            _check(bot)
            translator = Translator(self._api, self._directory, bot, self._clock)
            self._listener = Listener(self._api, bot, translator, receive, self._directory.news)
            if self._app_token:
                await self._listener.connect(self._app_token)
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            await listener.close()
        await self._api.close()

    async def profile(self, account: Account) -> Profile:
        return await self._directory.profile(account.user)

    async def room(self, place: Place) -> Room:
        return await self._directory.room(place)

    async def direct_place(self, account: Account) -> Place:
        return Place(NAME, account.workspace, await self._directory.dm(account.user), direct=True)

    def paginate(self, reply: Reply) -> list[Reply]:
        return blocks.paginate(reply)

    def holds(self, page: Reply) -> bool:
        return blocks.fits(page)

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        return await self._poster.post(delivery, page)

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        return await self._grower.open(delivery, page)

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        return await self._grower.edit(posted, page)

    async def finish(self, posted: Posted, page: Reply) -> None:
        await self._grower.finish(posted, page)

    async def find(self, delivery: Delivery) -> Posted | None:
        self._poster.doubt(delivery)
        return await self._poster.find(delivery)

    async def whisper(self, delivery: Delivery, page: Reply) -> None:
        await self._poster.whisper(delivery, page)

    async def suggest(self, place: Place, title: str, prompts: Sequence[str]) -> bool:
        if not (place.direct and prompts):
            return False
        try:
            await self._api.call(
                "assistant.threads.setSuggestedPrompts",
                channel_id=place.chat,
                thread_ts=place.thread,  # only the legacy assistant view has one
                title=title or None,
                prompts=[
                    {"title": shorten(prompt, blocks.LABEL_LENGTH), "message": prompt}
                    for prompt in prompts[:MOST_PROMPTS]
                ],
            )
        except SlackRefused:  # the workspace or the app has no agent view
            return False
        return True

    async def download(self, attachment: Attachment, target: Path, limit: int) -> None:
        if attachment.kind == "chat":
            await save_text(attachment.handle, target, limit)
        else:
            await self._api.download(attachment.handle, attachment.size, target, limit)

    async def _webhook(self, body: bytes, headers: Mapping[str, str]) -> WebhookResponse:
        if self._listener is None:
            return WebhookResponse(503)
        return await self._listener.webhook(body, headers, self._signing_secret)


def _check(bot: Bot) -> None:
    if not bot.bot_id:
        raise Refused("SLACK_BOT_TOKEN is a person's token. Use the app's Bot User OAuth Token (xoxb-…).")
    if bot.scopes is not None and (missing := sorted(_ESSENTIAL_SCOPES - bot.scopes)):
        raise Refused(
            f"The Slack app lacks {', '.join(missing)}. Give it the scopes in manifest.yml and reinstall it."
        )
