"""`agents.yml`: which other agents may be asked, and in which skills."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from agent.abilities.market.mounts import Name, read_keyed_file


class Peer(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    url: Annotated[str, Field(pattern=r"^https?://\S+$", repr=False)]
    headers: Annotated[dict[str, str], Field(repr=False)] = {}
    skills: Annotated[tuple[str, ...], Field(min_length=1)]
    description: str = ""  # for the model, in place of what its card says
    trusted: bool = False  # it may be sent figures and contact details
    seconds: Annotated[float, Field(gt=0, le=300)] = 60


class _File(BaseModel, extra="forbid"):
    agents: dict[Name, Peer] = {}


def load_peers(folder: Path) -> dict[str, Peer]:
    return read_keyed_file(folder / "agents.yml", _File, "docs/operate/services.md").agents
