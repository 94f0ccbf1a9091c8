"""Fetches the export at a URL, if it has changed. No error quotes the library's, which holds the address."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import aiohttp
from yarl import URL

from adapters.chat.network import open_session
from adapters.chat.platform import Refused, TooLarge, save_download
from agent.core.errors import InputRefused
from bot.refreshing.child_process import staged
from bot.refreshing.fetched_files import MAX_BYTES, Export, Haul, Unreachable, digest_of, too_large
from bot.refreshing.importing import SUFFIXES
from bot.refreshing.sources import Source, Version
from bot.state.vault import Vault

_SERIES = "url"
_TIMEOUT = aiohttp.ClientTimeout(total=1800, connect=30, sock_read=300)  # some servers export on demand
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_ADD_AGAIN = "then add the source again with `salescoach sources add`."
_NEXT_STEPS = {
    401: f"Check the user name and password or the token in the URL, {_ADD_AGAIN}",
    403: f"Check that the link has not expired and may be read without signing in, {_ADD_AGAIN}",
    404: f"Check that the export is still at this address, {_ADD_AGAIN}",
}


async def fetch(source: Source, staging: Path, now: datetime, *, again: bool, vault: Vault) -> Haul:
    """`again` takes an unchanged export too."""
    last = source.status.taken.get(_SERIES)
    fetched = await _download(
        source.address(vault), last.validators if last and not again else {}, staging, now
    )
    if fetched is None:
        return Haul()
    version, path = fetched
    if last and version.digest == last.digest:
        version = replace(version, exported_at=last.exported_at)
        return Haul([Export(_SERIES, version, path, changed=False)] * again, unchanged={_SERIES: version})
    if last and "If-Modified-Since" in last.validators and version.order < last.order:
        return Haul(remarks=["The server has an older export than the one that was imported."])
    return Haul([Export(_SERIES, version, path)])


async def _download(
    address: str, validators: dict[str, str], staging: Path, now: datetime
) -> tuple[Version, Path] | None:
    url = URL(address, encoded=address.isascii() and " " not in address)
    try:
        async with (
            open_session(_TIMEOUT) as session,
            session.get(url, headers=validators) as response,
        ):
            if response.status == 304 and validators:
                return None
            if response.status != 200:
                step = _NEXT_STEPS.get(response.status, "If it goes on, ask whoever runs that server.")
                raise Unreachable(f"The server answered HTTP {response.status}. {step}")
            path = staged(staging, _name(response, url))
            await save_download(response.content.iter_any(), response.content_length, path, MAX_BYTES)
    except TooLarge:
        raise InputRefused(too_large("The export")) from None
    except Refused as error:  # of the proxy's address
        raise Unreachable(str(error)) from None
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise Unreachable(
            f"The download failed ({type(error).__name__}). Check the address and the network."
        ) from None
    modified = _modified(response, now)
    asking = {ask: response.headers[told] for told, ask in _VALIDATORS.items() if told in response.headers}
    digest = await asyncio.to_thread(digest_of, path)
    return Version(path.name, (modified, modified), modified, digest=digest, validators=asking), path


def _name(response: aiohttp.ClientResponse, url: URL) -> str:
    offered = response.content_disposition.filename if response.content_disposition else None
    return next((name for name in (offered or "", url.name) if name.lower().endswith(SUFFIXES)), "The export")


def _modified(response: aiohttp.ClientResponse, now: datetime) -> datetime:
    with suppress(ValueError):
        told = parsedate_to_datetime(response.headers.get("Last-Modified", ""))
        return min(told.replace(tzinfo=told.tzinfo or UTC), now)
    return now
