"""The kinds of value that settings take."""

from typing import Annotated

from pydantic import Field

# Marks what leads to one organisation's records or people, and so is never passed on to another.
OWN = object()

Url = Annotated[str, Field(pattern=r"^https?://\S+$")]
Secret = Annotated[str | None, Field(repr=False)]
OwnUrl = Annotated[Url | None, Field(repr=False), OWN]
OwnSecret = Annotated[str | None, Field(repr=False), OWN]
