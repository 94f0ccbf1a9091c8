"""Fetches the export at a URL, if it has changed. No error quotes the library's, which holds the address."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path, PurePosixPath

from aiohttp import content_disposition_filename, parse_content_disposition
from httpx2 import URL, Response, Timeout

from adapters.chat.files import save_download
from adapters.chat.platform import TooLarge
from agent.core import http
from agent.core.errors import InputRefused
from bot.refreshing.child_process import staged
from bot.refreshing.fetched_files import MAX_BYTES, Export, Fetched, Unreachable, digest_of, too_large
from bot.refreshing.importing import SUFFIXES
from bot.refreshing.sources import Source, Version
from bot.state.vault import Vault

_SERIES = "url"
_WHOLE_SECONDS = 1800
_TIMEOUT = Timeout(300, connect=30)  # some servers export on demand
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_ADD_AGAIN = "then add the source again with `salescoach sources add`."
_NEXT_STEPS = {
    401: f"Check the user name and password or the token in the URL, {_ADD_AGAIN}",
    403: f"Check that the link has not expired and may be read without signing in, {_ADD_AGAIN}",
    404: f"Check that the export is still at this address, {_ADD_AGAIN}",
}


async def fetch(source: Source, staging: Path, now: datetime, *, again: bool, vault: Vault) -> Fetched:
    """`again` takes an unchanged export too."""
    last = source.status.taken.get(_SERIES)
    fetched = await _download(
        source.address(vault), last.validators if last and not again else {}, staging, now
    )
    if fetched is None:
        return Fetched()
    version, path = fetched
    if last and version.digest == last.digest:
        version = replace(version, exported_at=last.exported_at)
        return Fetched([Export(_SERIES, version, path, changed=False)] * again, unchanged={_SERIES: version})
    if last and "If-Modified-Since" in last.validators and version.order < last.order:
        return Fetched(remarks=["The server has an older export than the one that was imported."])
    return Fetched([Export(_SERIES, version, path)])


async def _download(
    address: str, validators: dict[str, str], staging: Path, now: datetime
) -> tuple[Version, Path] | None:
    try:
        async with (
            asyncio.timeout(_WHOLE_SECONDS),
            http.AsyncClient(timeout=_TIMEOUT, follow_redirects=True) as client,
            client.stream("GET", address, headers=validators) as response,
        ):
            if (status := response.status_code) == 304 and validators:
                return None
            if status != 200:
                step = _NEXT_STEPS.get(status, "If it goes on, ask whoever runs that server.")
                raise Unreachable(f"The server answered HTTP {status}. {step}")
            path = staged(staging, _name(response, address))
            size = int(response.headers.get("Content-Length", 0))
            await save_download(response.aiter_bytes(), size, path, MAX_BYTES)
    except TooLarge:
        raise InputRefused(too_large("The export")) from None
    except http.UnusableProxy as error:
        raise Unreachable(str(error)) from None
    except (*http.FAULTS, TimeoutError, ValueError) as error:
        raise Unreachable(
            f"The download failed ({type(error).__name__}). Check the address and the network."
        ) from None
    modified = _modified(response, now)
    asking = {ask: response.headers[told] for told, ask in _VALIDATORS.items() if told in response.headers}
    digest = await asyncio.to_thread(digest_of, path)
    return Version(path.name, (modified, modified), modified, digest=digest, validators=asking), path


def _name(response: Response, address: str) -> str:
    # The standard library's parser would prefer the ASCII stand-in to a Chinese name beside it.
    _, told = parse_content_disposition(response.headers.get("Content-Disposition"))
    names = (content_disposition_filename(told) or "", PurePosixPath(URL(address).path).name)
    return next((name for name in names if name.lower().endswith(SUFFIXES)), "The export")


def _modified(response: Response, now: datetime) -> datetime:
    with suppress(ValueError):
        told = parsedate_to_datetime(response.headers.get("Last-Modified", ""))
        return min(told.replace(tzinfo=told.tzinfo or UTC), now)
    return now
