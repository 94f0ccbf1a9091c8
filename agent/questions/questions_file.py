"""Saved questions in a file of their own, which needs no crm.yml and can be added to by a command."""

from pathlib import Path
from typing import Any

import yaml

from agent.core.errors import InputRefused
from agent.crm.catalog import Catalog


def with_questions(catalog: Catalog, path: Path) -> Catalog:
    added = _parse(_read(path), path)
    return catalog.model_copy(update={"questions": (*catalog.questions, *added)}) if added else catalog


def add_question(path: Path, entry: dict[str, Any], comment: str) -> None:
    """At the end, so whatever is there stays as it was written."""
    before = _read(path)
    addition = f"\n# {comment}\n{yaml.safe_dump([entry], allow_unicode=True, sort_keys=False, width=110)}"
    try:
        fits = _parse(before + addition.encode(), path) == [*_parse(before, path), entry]
    except InputRefused:
        fits = False
    if not fits:
        raise InputRefused(f"{path} cannot be added to. Start each question with `- ` at the left margin.")
    try:
        with path.open("ab") as file:
            file.write(addition.encode())
    except OSError as error:
        raise InputRefused(f"{path} cannot be written to ({error.strerror}). Make it writable.") from error


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise InputRefused(f"{path} cannot be read ({error.strerror}). Make it readable.") from error


def _parse(content: bytes, path: Path) -> list[dict[str, Any]]:
    try:
        entries = yaml.safe_load(content) or []
    except yaml.YAMLError as error:
        raise InputRefused(f"{path} cannot be read: {error}") from error
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise InputRefused(f"{path} must be a list of saved questions. See docs/operate/customising.md.")
    return entries
