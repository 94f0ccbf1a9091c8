"""A backup's file: a ZIP of three SQLite databases and the home's configuration."""

import json
import os
import shutil
import zlib
from collections.abc import Collection, Iterator
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from agent.core.errors import InputRefused
from bot.state.disk import NoRoom, put_in_place

FORMAT = 1
STATE, CRM, CHECKPOINTS = DATABASES = ("state.db", "crm.db", "checkpoints.db")
OWN_FILES = ("crm.yml", "risk.yml", "questions.yml", "demo-questions.yml")
CONFIGURATION = (*OWN_FILES, "skills", "cases", "organisations")  # features name theirs, as `feature_files`
_MANIFEST = "salescoach-backup.json"


def configuration(home: Path, feature_files: Collection[str]) -> Iterator[Path]:
    """Through links too, since a mounted folder of settings is often made of them."""
    for name in (*CONFIGURATION, *feature_files):
        if (home / name).is_file():
            yield home / name
        for folder, _, names in os.walk(home / name, followlinks=True):
            yield from (path for each in sorted(names) if (path := Path(folder, each)).is_file())


def pack(file: Path, databases: Path, home: Path, feature_files: Collection[str], taken_at: datetime) -> None:
    """It appears whole or not at all, and only its owner can read it. `databases` is on the same disk."""
    manifest = {"format": FORMAT, "version": version("salescoach"), "taken_at": taken_at.isoformat()}
    draft = databases / "backup.zip"
    draft.touch(mode=0o600)
    with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest))
        for name in DATABASES:
            archive.write(databases / name, name)
        for path in configuration(home, feature_files):
            archive.write(path, path.relative_to(home))
    put_in_place(draft, file)


def unpack(file: Path, folder: Path, files: Path, feature_files: Collection[str]) -> datetime:
    """The databases into `folder` and the rest into `files`. Gives the time at which the backup was taken."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT:
                raise InputRefused(f"{file} was made by a newer Salescoach. Upgrade this one.")
            _check_members(file, archive, folder, (*CONFIGURATION, *feature_files))
            for name in {*archive.namelist(), *DATABASES} - {_MANIFEST}:
                path = (folder if name in DATABASES else files) / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)
                with archive.open(name) as packed, path.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            return datetime.fromisoformat(manifest["taken_at"])
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise damaged(file) from error


def damaged(file: Path) -> InputRefused:
    return InputRefused(f"{file} is damaged, or is no Salescoach backup. Use another copy.")


def _check_members(file: Path, archive: ZipFile, folder: Path, allowed: Collection[str]) -> None:
    for name in archive.namelist():
        parts = name.split("/")
        is_plain = not {"", ".", ".."}.intersection(parts) and "\\" not in name
        if name not in (_MANIFEST, *DATABASES) and not (is_plain and parts[0] in allowed):
            raise InputRefused(f"{file} holds {name!r}, which no backup does. Use another copy.")
    if (size := sum(each.file_size for each in archive.infolist())) > shutil.disk_usage(folder).free:
        raise NoRoom(
            f"The disk is too full to unpack {file} ({size / 1e6:,.1f} MB). Make room in {folder.parent}, "
            "or set TMPDIR to a folder that has some."
        )
