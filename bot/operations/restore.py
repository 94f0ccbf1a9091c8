"""`restore`: the backup is unpacked, checked and caught up elsewhere before anything is touched.

Records that went on from the backup's stay. They know all that was said, sent and taken away since, and
lack only what was removed on purpose. Any others are replaced, and leave their audit log behind.
"""

import asyncio
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import get_args

from filelock import FileLock
from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError

from agent.core.errors import InputRefused
from bot.home import DEFAULT_ORG, Home
from bot.home.databases import MIGRATIONS_LOCK, RESTORING, organisations_in
from bot.operations import later_changes, withdrawals
from bot.operations.archive import CHECKPOINTS, CRM, DATABASES, STATE, damaged, unpack
from bot.operations.inspection import has_rows, holds_anything, is_served, is_sound
from bot.operations.lineage import Lineage
from bot.operations.replacement import Replacement
from bot.operations.scratch import scratch
from bot.operations.transfer import copy_checkpoints
from bot.refreshing.sources import locked_sources
from bot.settings import Settings
from bot.state.audit import COMMAND_LINE
from bot.state.checkpoints import in_sqlite, redis_lacks
from bot.state.crm_server import bring_up_to_date, server_engine
from bot.state.disk import write_whole
from bot.state.engines import cause_of, file_of, migration_lock, opened
from bot.state.import_audit import IMPORTING_LOCK, move_to_log
from bot.state.migrations import migrate
from bot.state.schema import History
from bot.state.vault import Vault

_FILES = "files"  # beside the staged databases, which must open whatever the configuration says


@dataclass
class Restored:
    taken_at: datetime
    kept_state: bool = False
    set_aside: int = 0  # events
    lost_changes: int = 0
    replaced: Path | None = None  # where the files that were in the way are now
    put_back: list[Path] = field(default_factory=list)  # of the configuration
    stayed: list[Path] = field(default_factory=list)
    locked_sources: list[str] = field(default_factory=list)


def restore(
    settings: Settings, file: Path, now: datetime, feature_files: Collection[str], *, replace: bool = False
) -> Restored:
    home = settings.home.expanduser().absolute()
    target = settings.state_url or home / STATE
    with _trouble_explained(), opened(target) as state, scratch(Path(gettempdir())) as staged:
        taken_at = unpack(file, staged, staged / _FILES, feature_files)
        if not all(is_sound(staged / name) for name in DATABASES):
            raise damaged(file)
        if settings.redis_url:
            asyncio.run(redis_lacks(settings.redis_url))
        if not (replace or (home / RESTORING).exists()) and holds_anything(home, state, feature_files):
            raise InputRefused(
                f"{home}, or its state database, is not empty. Pass --replace to put the backup in its "
                "place, or restore into a new SALESCOACH_HOME and database."
            )
        _bring_up_to_date(file, staged, Vault(home, settings.secret_key))
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A command that starts now waits for the second.
        with FileLock(home / IMPORTING_LOCK), FileLock(home / MIGRATIONS_LOCK):
            if is_served(home, state):
                raise InputRefused(
                    "Salescoach is running on these records. Stop every `serve` and `chat`, and try again. "
                    f"One that was killed may count as running for {settings.lease_seconds} seconds."
                )
            with closing(Home(Settings.of({"SALESCOACH_HOME": str(staged)}), lambda: now)) as backup:
                return _Restore(settings, state, backup, feature_files, Restored(taken_at)).run()


class _Restore:
    def __init__(
        self, settings: Settings, state: Engine, backup: Home, feature_files: Collection[str], done: Restored
    ) -> None:
        self._settings, self._state, self._backup, self._done = settings, state, backup, done
        self._home, self._now = settings.home.expanduser().absolute(), backup.clock()
        self._replacement = Replacement(self._home, feature_files, self._now)
        # An added organisation with a database of its own leaves the home's to the others.
        self._owns_the_files = not (settings.is_added and settings.state_url)

    def run(self) -> Restored:
        """The state goes in after the files, since a second try takes it as the sign that they are right."""
        done, replacement, staged = self._done, self._replacement, self._backup.folder
        with self._present() as present, self._crm_server() as server:
            with opened(self._home / CRM) as file:
                crm = server if server and has_rows(server, "crm") else file
                self._prepare(present, crm if self._is_usable(crm, "crm") else None)
            self._state.dispose()  # a damaged file is about to be swapped
            write_whole(self._home / RESTORING, b"")
            keep_governing = done.kept_state or not self._owns_the_files
            done.put_back, done.stayed = replacement.configuration(staged / _FILES, keep_governing)
            self._place_crm(server)
            self._place_state(present if present and done.kept_state else self._backup.state)
        with closing(Home(self._settings, self._backup.clock, restoring=True)) as home:
            later_changes.rewind_sources(home.state, self._backup.state)
            asyncio.run(self._load_checkpoints(home))
            if self._owns_the_files and home.records.is_shared:
                for name in (STATE, CHECKPOINTS):  # or whoever forgets the setting would open them
                    replacement.set_aside(self._home / name)
            done.locked_sources = locked_sources(home.state, home.vault)
            facts = {"taken_at": done.taken_at.isoformat(), "kept_state": done.kept_state}
            home.audit.record(None, "restore", COMMAND_LINE, **facts)
        (self._home / RESTORING).unlink()
        done.replaced = replacement.aside
        return done

    @contextmanager
    def _present(self) -> Iterator[Engine | None]:
        """The records in use until now. On a move to another database, they are still in the home's file."""
        with opened(self._home / STATE) as own:
            candidates = (self._state, own) if self._owns_the_files else (self._state,)
            yield next((each for each in candidates if has_rows(each, "state")), None)

    @contextmanager
    def _crm_server(self) -> Iterator[Engine | None]:
        if file_of(self._state):
            yield None
            return
        server = server_engine(self._settings.state_url or "")
        try:
            bring_up_to_date(server)
            yield server
        finally:
            server.dispose()

    def _place_crm(self, server: Engine | None) -> None:
        backup = self._backup
        if server:
            orgs = organisations_in(backup.built_in, backup.state, self._settings.org or DEFAULT_ORG)
            self._replacement.crm_on_server(server, backup.built_in, orgs)
        else:
            self._replacement.database(self._home / CRM, backup.folder / CRM)

    def _prepare(self, present: Engine | None, crm: Engine | None) -> None:
        backup, done = self._backup, self._done
        is_usable = present is not None and self._is_usable(present, "state")
        if present and is_usable and crm:
            move_to_log(crm, present)
        lineage = Lineage.of(present, backup.state) if present else Lineage()
        done.kept_state = is_usable and lineage.continues
        later_changes.remove_calls_again(backup.built_in, lineage)
        later_changes.decide_on_fields_again(backup.built_in, lineage)
        if present and done.kept_state:
            done.lost_changes = later_changes.redo_changes(backup.built_in, present, lineage)
        else:
            done.set_aside = withdrawals.keep_from_repeating(backup.state, self._now)
            withdrawals.withdraw_again(backup, lineage)
            if present:
                withdrawals.forget_again(backup.state, present)
            lineage.carry_log(backup.state, self._now)
        if crm:
            later_changes.keep_people(backup.built_in, crm, lineage, self._now.date())
            later_changes.keep_fields_hidden(backup.built_in, crm, lineage)
            later_changes.keep_what_was_sent(backup.built_in, crm)

    def _is_usable(self, engine: Engine, history: History) -> bool:
        """Once it is up to date. What a newer release wrote is not, and a restore is the way back."""
        if (path := file_of(engine)) and not is_sound(path):
            return False
        try:
            with migration_lock(engine):
                migrate(engine, history, Vault(self._home, self._settings.secret_key))
        except InputRefused:
            if not path:  # a newer release's rows on a server could not be kept aside
                raise
            return False
        return True

    def _place_state(self, new: Engine) -> None:
        checkpoints = self._home / CHECKPOINTS
        if self._owns_the_files and not (self._done.kept_state and is_sound(checkpoints)):
            self._replacement.set_aside(checkpoints)
        if new is self._state:
            return
        if (target := file_of(self._state)) and (source := file_of(new)):
            self._replacement.database(target, source)
        else:
            self._replacement.server(self._state, new)

    async def _load_checkpoints(self, home: Home) -> None:
        files = [self._backup.folder / CHECKPOINTS]
        if self._owns_the_files and home.records.is_shared and (self._home / CHECKPOINTS).exists():
            files.append(self._home / CHECKPOINTS)
        async with home.checkpoints() as target:
            for path in files:
                async with in_sqlite(str(path)) as source:
                    await copy_checkpoints(home.state, source, target)


@contextmanager
def _trouble_explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputRefused(f"{error.filename or 'The backup'} cannot be used ({error.strerror}).") from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise InputRefused(
            f"A database cannot be used ({cause_of(error)}). Check it and try again."
        ) from error


def _bring_up_to_date(file: Path, staged: Path, vault: Vault) -> None:
    try:
        for history in get_args(History):
            with opened(staged / f"{history}.db") as engine:
                migrate(engine, history, vault)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise damaged(file) from error
