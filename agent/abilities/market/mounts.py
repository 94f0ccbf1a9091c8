"""`mcp.yml`: which MCP servers are mounted, and for which skills."""

from pathlib import Path
from typing import Annotated, Self, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agent.core.errors import InputRefused

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,19}$")]

_Shape = TypeVar("_Shape", bound=BaseModel)


class Mount(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    url: Annotated[str | None, Field(pattern=r"^https?://\S+$", repr=False)] = None
    headers: Annotated[dict[str, str], Field(repr=False)] = {}
    command: Annotated[tuple[str, ...], Field(repr=False)] = ()
    env: Annotated[dict[str, str], Field(repr=False)] = {}
    skills: tuple[str, ...] = ()
    tools: tuple[str, ...] | None = None  # None is all that only read
    read_only: tuple[str, ...] = ()  # the admin's word, for tools that do not say whether they write
    web_search: str | None = None  # the tool that serves as web_search
    trusted: bool = False  # it may be sent figures and contact details
    seconds: Annotated[float, Field(gt=0, le=300)] = 30

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("needs either `url` or `command`")
        if not (self.skills or self.web_search):
            raise ValueError("needs `skills` or `web_search`")
        return self


class _File(BaseModel, extra="forbid"):
    servers: dict[Name, Mount] = {}


def load_mounts(path: Path) -> dict[str, Mount]:
    return read_keyed_file(path, _File, "docs/operate/services.md").servers


def read_keyed_file(path: Path, shape: type[_Shape], doc: str) -> _Shape:
    """Errors quote none of the file, since it holds keys."""
    try:
        return shape.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except FileNotFoundError:
        return shape()
    except OSError as error:
        raise InputRefused(f"{path} cannot be read ({error.strerror}).") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputRefused(f"{path} is not YAML. Check line {mark.line + 1 if mark else 1}.") from None
    except ValidationError as error:
        faults = "; ".join(
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise InputRefused(f"{path} is not valid: {faults}. See {doc}.") from None
