"""A thread's agent session, which a stream sets to "processing" and only our own stop sets back."""

import logging

from adapters.chat.messages import Place
from adapters.chat.platform import PlatformError
from adapters.slack.api import Api, NoRoom

log = logging.getLogger(__name__)


async def show_idle(api: Api, place: Place) -> None:
    """No answer waits on this: Slack clears the status by itself within an hour."""
    try:
        await api.attempt(
            "agents.sessions.setStatus", channel_id=place.chat, thread_ts=place.thread, status="active"
        )
    except (NoRoom, PlatformError) as error:
        log.info("A thread may still show as working: %r", error)
