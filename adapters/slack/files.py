"""Fetching a file that someone sent."""

from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient

from adapters.chat.files import save_download, save_text
from adapters.chat.messages import Attachment
from adapters.chat.network import fetching
from adapters.chat.platform import Refused, Unavailable


async def download(client: AsyncWebClient, attachment: Attachment, target: Path, limit: int) -> None:
    if attachment.kind == "chat":
        await save_text(attachment.handle, target, limit)
        return
    if not is_slacks(attachment.handle, client.base_url):
        raise Refused("Slack has only a link to this file. Upload the file itself.")
    assert client.session is not None
    async with fetching(client.session, "Slack", attachment.handle, client.token, redirects=True) as response:
        _check(response)
        size = response.content_length or attachment.size
        await save_download(response.content.iter_any(), size, target, limit)


def is_slacks(url: str, api_url: str) -> bool:
    """Whoever shares a file from elsewhere chooses its address."""
    api = urlsplit(api_url)
    return url.startswith((f"{api.scheme}://{api.netloc}/", f"{api.scheme}://files.{api.netloc}/"))


def _check(response: aiohttp.ClientResponse) -> None:
    if response.status == 429 or response.status >= 500:
        raise Unavailable(f"Slack did not hand over a file: HTTP {response.status}.")
    if response.status in (404, 410):
        raise Refused("Slack no longer has this file. Send it again.")
    if response.status != 200 or response.content_type == "text/html":  # the sign-in page
        raise Refused(
            "Slack did not let the app read this file. "
            "Give the app the scope files:read, as in manifest.yml, and reinstall it."
        )
