"""Reads what a sync keeps beside the records, without the working copy that a writer may have to catch up."""

import json
from typing import Any, Protocol

from sqlalchemy import Engine, select

from agent.core.rows import fetch
from agent.crm.schema import import_choices


class Notes(Protocol):
    def noted(self, key: str) -> Any: ...


class ReadNotes:
    """All at one moment."""

    def __init__(self, engine: Engine, org: str) -> None:
        ours = select(import_choices.c.id, import_choices.c.choices).filter_by(org=org)
        rows = fetch(engine, ours.where(import_choices.c.id.like("sync %")))
        self._kept = {row.id: row.choices for row in rows}

    def noted(self, key: str) -> Any:
        return json.loads(self._kept.get(key, "null"))
