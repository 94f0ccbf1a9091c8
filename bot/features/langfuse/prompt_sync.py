"""Prompts to Langfuse and back, and the copy that outlasts a restart."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from agent.core.digests import digest
from bot.features.langfuse.prompts import local_texts
from bot.features.langfuse.settings import LangfuseSettings
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.features.langfuse.client import Client

_TEXTS = TypeAdapter(dict[str, str])


async def connect(settings: Settings) -> "Client":
    def load() -> "Client":
        from bot.features.langfuse.client import Client

        return Client(settings.section(LangfuseSettings))

    return await asyncio.to_thread(load)  # the SDK is slow to import


async def push(client: "Client", settings: Settings, *, force: bool) -> AsyncIterator[tuple[str, str]]:
    """Each name, and what became of it. A version's config tells whether it is still as it was pushed."""
    for name, text in (await asyncio.to_thread(local_texts, settings)).items():
        there = await client.prompt(name)
        if there and there.text.strip() == text:
            yield name, "unchanged"
        elif there and there.config != _as_pushed(there.text) and not force:
            yield name, "kept, as it was edited in Langfuse (--force replaces it)"
        else:
            await client.publish(name, text, _as_pushed(text))
            yield name, "updated" if there else "created"


async def pull(client: "Client", settings: Settings) -> dict[str, str]:
    """Those that Langfuse has under the label. It is all or nothing, so an outage changes no text."""
    names = await asyncio.to_thread(local_texts, settings)
    texts = {name: there.text for name in names if (there := await client.prompt(name))}
    await asyncio.to_thread(_keep, settings, texts)
    return texts


def last_pulled(settings: Settings) -> dict[str, str]:
    try:
        return _TEXTS.validate_json(_copy(settings).read_bytes())
    except (OSError, ValueError):
        return {}


def _keep(settings: Settings, texts: dict[str, str]) -> None:
    if texts != last_pulled(settings):
        draft = _copy(settings).with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):  # it is only a cache
            draft.write_text(json.dumps(texts))
            draft.replace(_copy(settings))


def _copy(settings: Settings) -> Path:
    langfuse = settings.section(LangfuseSettings)
    project = digest(f"{langfuse.langfuse_base_url} {langfuse.langfuse_public_key}")
    return settings.own_folder / f"prompts-{project}.json"


def _as_pushed(text: str) -> dict[str, str]:
    return {"pushed": digest(text.strip())}
