"""An import's audit entry is committed with its records, and then moved to the log."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Engine, delete, insert, select

from agent.core.rows import commit, fetch
from agent.crm.schema import unaudited_imports
from bot.state.engines import one_at_a_time
from bot.state.tables import audit

IMPORTING_LOCK = "importing.lock"


def move_to_log(crm: Engine, state: Engine) -> None:
    """The caller holds the lock."""
    for org, entry_id, text in fetch(crm, select(unaudited_imports)):
        entry = json.loads(text)
        logged = select(audit.c.id).filter_by(org=org, action="import")
        with state.begin() as connection:
            one_at_a_time(connection, "audit of imports")  # the lock is one machine's
            if not connection.scalar(logged.where(audit.c.detail["id"].as_string() == entry_id)):
                at = datetime.fromisoformat(entry["at"])
                connection.execute(insert(audit), entry | {"org": org, "action": "import", "at": at})
        commit(crm, delete(unaudited_imports).filter_by(org=org, id=entry_id))


def catch_up(folder: Path, crm: Engine, state: Engine) -> None:
    """For an import that was killed in between. One that is under way does this itself."""
    if fetch(crm, select(unaudited_imports.c.id)):
        with suppress(Timeout), FileLock(folder / IMPORTING_LOCK, blocking=False):
            move_to_log(crm, state)
