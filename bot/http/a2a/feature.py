"""The assistant as an A2A agent, and the other agents of `agents.yml` as its tools."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from agent.skills import PACKAGED, load_skills
from bot.home import Home
from bot.http.a2a.peers import Peer, load_peers
from bot.settings import Settings
from bot.settings.findings import Finding
from bot.turn.feature import Feature, Supplies

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

log = logging.getLogger(__name__)

_SUBJECT = "other agents"
_CARD_SECONDS = 10


class OtherAgents(Ability):
    def __init__(self, peers: Mapping[str, Peer]) -> None:
        self._peers = peers

    def tools(self) -> Sequence["BaseTool"]:
        from bot.http.a2a.tools import asking

        return [asking(name, peer) for name, peer in self._peers.items()]


async def abilities(supplies: Supplies) -> list[Ability]:
    home = supplies.home
    if not (home.settings.model and (peers := load_peers(home.settings.own_folder))):
        return []
    undescribed = {name: peer for name, peer in peers.items() if not peer.description}
    for name, found in (await _read_cards(undescribed)).items():
        if isinstance(found, Peer):
            peers[name] = found
        else:
            log.warning("%s It is left out until the next start.", found)
            del peers[name]
    return [OtherAgents(peers)]


async def examine(home: Home) -> list[Finding]:
    try:
        if not (peers := load_peers(home.settings.own_folder)):
            return [Finding("off", _SUBJECT, "No agents.yml names any.")]
        skills = load_skills(PACKAGED, home.settings.own_folder / "skills")
    except InputRefused as refusal:
        return [Finding("FAIL", _SUBJECT, str(refusal))]
    findings = []
    for name, found in (await _read_cards(peers)).items():
        if not isinstance(found, Peer):
            findings.append(Finding("FAIL", _SUBJECT, found))
        elif unknown := [each for each in found.skills if each not in skills]:
            advice = f"{name}: {unknown[0]} is no skill. Choose from {', '.join(skills)}."
            findings.append(Finding("FAIL", _SUBJECT, advice))
        else:
            findings.append(Finding("ok", _SUBJECT, f"{name} shows its card, for {', '.join(found.skills)}."))
    return findings


async def _read_cards(peers: Mapping[str, Peer]) -> dict[str, Peer | str]:
    """Each as its card describes it, or else what went wrong."""
    from adapters.a2a.remote import NoAnswer, RemoteAgent
    from agent.core.http import AsyncClient

    async def read(name: str, peer: Peer) -> Peer | str:
        remote = RemoteAgent(peer.url, peer.headers, min(peer.seconds, _CARD_SECONDS), AsyncClient)
        try:
            about = await remote.describe()
        except NoAnswer as failure:
            return f"The agent {name} cannot be used: {failure}. Check its entry in agents.yml."
        return peer.model_copy(update={"description": about})

    return dict(zip(peers, await asyncio.gather(*map(read, peers, peers.values())), strict=True))


def secrets(settings: Settings) -> Iterator[str]:
    for peer in load_peers(settings.own_folder).values():
        yield from (peer.url, *peer.headers.values())


FEATURE = Feature(
    secrets=secrets,
    files=["agents.yml"],
    check=examine,
    abilities=abilities,
    routes="bot.http.a2a.routes:mount",
)
