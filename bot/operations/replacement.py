"""Puts a backup's files and rows in place. Each step happens whole or not at all, and may be repeated."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import Engine, delete, inspect, table

from bot.home.databases import drop_organisations
from bot.operations.archive import CRM, STATE, configuration
from bot.operations.backup import snapshot
from bot.operations.inspection import has_rows, is_sound
from bot.operations.transfer import copy_state
from bot.state.crm_rows import copy_crm
from bot.state.disk import put_in_place, write_whole
from bot.state.engines import copy_database, migration_lock, opened
from bot.state.migrations import migrate
from bot.state.schema import tables_of

_SAVER_TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
_GOVERNING = ("crm.yml", ".env")  # they say what may be seen, and where it may go


class Replacement:
    """What is in the way goes to `aside`, and is never deleted."""

    def __init__(self, home: Path, feature_files: Collection[str], now: datetime) -> None:
        self._feature_files = feature_files
        self._home, self._prefix = home, f"replaced-{now.astimezone(UTC):%Y%m%d}-"
        self.aside: Path | None = None

    def database(self, path: Path, new: Path) -> None:
        """In one transaction, and in the same file, which another command may have open."""
        if is_sound(path):
            copy_database(path, self._place_for(Path(path.name)))
            copy_database(new, path)
            return
        # What can be read of a damaged one has to stay until the new one is there, for a second try.
        (draft := Path(f"{path}.unfinished")).unlink(missing_ok=True)
        copy_database(new, draft)
        if path.exists():
            shutil.copy(path, self._place_for(Path(path.name)))
        self._set_aside(path, "-wal", "-shm")
        put_in_place(draft, path)

    def server(self, state: Engine, new: Engine) -> None:
        with migration_lock(state):
            migrate(state, "state")
            if has_rows(state, "state"):
                snapshot(state, self._place_for(Path("server") / STATE))
            _fill(state, new)

    def crm_on_server(self, server: Engine, new: Engine, orgs: Collection[str]) -> None:
        """The home's file may still have these organisations, from before they moved."""
        if has_rows(server, "crm"):
            snapshot(server, self._place_for(Path("server") / CRM), "crm")
        with new.connect() as source, server.begin() as target:
            for each in tables_of("crm"):
                target.execute(delete(each))
            copy_crm(source, target, orgs)
        if not is_sound(path := self._home / CRM):
            self.set_aside(path)
            return
        with opened(path) as file:
            if has_rows(file, "crm"):
                copy_database(path, self._place_for(Path(CRM)))
                migrate(file, "crm")
                drop_organisations(file, orgs)

    def set_aside(self, database: Path) -> None:
        """Its log goes last: without that it would pass for an older, sound database."""
        self._set_aside(database, "", "-wal", "-shm")

    def _set_aside(self, database: Path, *endings: str) -> None:
        for ending in endings:
            if (path := Path(f"{database}{ending}")).exists():
                shutil.move(path, self._place_for(Path(path.name)))

    def configuration(self, staged: Path, keep_governing: bool) -> tuple[list[Path], list[Path]]:
        """Of the files that differ from the backup's, gives those that were put back and those that stay."""
        old, new = (
            {
                path.relative_to(folder): path.read_bytes()
                for path in configuration(folder, self._feature_files)
            }
            for folder in (self._home, staged)
        )
        differing = sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
        governing = (*_GOVERNING, *self._feature_files) if keep_governing else ()
        staying = [name for name in differing if name in old and name.name in governing]
        for name in (name for name in differing if name not in staying):
            if name in old:
                write_whole(self._place_for(name), old[name])
            self._write(name, new.get(name))
        return [name for name in differing if name in new and name not in staying], staying

    def _write(self, name: Path, content: bytes | None) -> None:
        path = self._home / name
        if content is not None:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, content)
            return
        path.unlink()
        with suppress(OSError):  # an empty folder would still count as an organisation, or a skill
            for folder in name.parents[:-1]:
                (self._home / folder).rmdir()

    def _place_for(self, name: Path) -> Path:
        self.aside = self.aside or Path(mkdtemp(dir=self._home, prefix=self._prefix))
        (self.aside / name).parent.mkdir(parents=True, exist_ok=True)
        return self.aside / name


def _fill(state: Engine, backup: Engine) -> None:
    savers = [table(name) for name in _SAVER_TABLES if inspect(state).has_table(name)]
    with backup.connect() as source, state.begin() as target:
        for each in (*savers, *reversed(tables_of("state"))):
            target.execute(delete(each))
        copy_state(source, target)
