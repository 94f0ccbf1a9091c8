"""A section of the settings: some typed fields, each set by one variable."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from agent.core.errors import InputRefused

# Marks what leads to one organisation's records or people, and so is never passed on to another.
OWN = object()
# Marks an address that gets written to, which an evaluation's copy of the company therefore lacks.
WRITTEN_TO = object()

Url = Annotated[str, Field(pattern=r"^https?://\S+$")]
Secret = Annotated[str | None, Field(repr=False)]
OwnUrl = Annotated[Url | None, Field(repr=False), OWN]
OwnSecret = Annotated[str | None, Field(repr=False), OWN]


class Section(BaseModel):
    """The field `keep_days` is set by SALESCOACH_KEEP_DAYS, unless it has an alias."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=lambda name: f"SALESCOACH_{name.upper()}",
        validate_by_name=True,
        defer_build=True,  # a command pays only for the sections that it reads
    )


class PlatformSection(Section):
    """A chat platform's. Its variables have no prefix, and every one of them is an organisation's own."""

    model_config = ConfigDict(alias_generator=str.upper)


S = TypeVar("S", bound=Section)


@dataclass(frozen=True)
class Variables:
    """An added organisation's `.env` wins over what it inherits from the deployment."""

    own: Mapping[str, str | None] = field(default_factory=dict, repr=False)
    inherited: Mapping[str, str | None] = field(default_factory=dict, repr=False)

    def only(self, is_kept: Callable[[str], bool]) -> "Variables":
        layers = (self.own, self.inherited)
        return Variables(*({name: value for name, value in each.items() if is_kept(name)} for each in layers))

    def read(self, section: type[S]) -> S:
        given = {}
        for each in section.model_fields.values():
            is_own = OWN in each.metadata or issubclass(section, PlatformSection)
            name = str(each.alias)
            value = self.own.get(name, None if is_own else self.inherited.get(name))
            if value and value.strip() and not each.exclude:
                given[name] = value.strip()
        try:
            return section.model_validate(given)
        except ValidationError as error:
            faults = "; ".join(
                f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}" for fault in error.errors()
            )
            raise InputRefused(f"{faults}. Correct it in the environment or in .env.") from None
