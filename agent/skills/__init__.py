"""A skill is a folder with a SKILL.md: a name, a description and a list of tools, then instructions."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from agent.core.errors import InputRefused
from agent.text.files import read_text

PACKAGED = Path(__file__).parent
FIRST_SKILL = "data-query"
IN_EVERY_SKILL = ("select_skill", "view", "discard", "search_memory", "remember", "search_knowledge_base")
MAX_BYTES = 64_000  # the instructions are sent with every call while the skill is active

_PARTS = re.compile(r"(\s*---[ \t]*\n.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_NAME = re.compile(r"[\w-]{1,64}")


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    tools: tuple[str, ...]
    instructions: str


def load_skills(*folders: Path) -> dict[str, Skill]:
    """A skill in a later folder replaces an earlier one of the same name."""
    skills: dict[str, Skill] = {}
    for folder in folders:
        paths: dict[str, Path] = {}
        for path in sorted(folder.glob("*/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]")):
            try:
                skill = _read(path, skills)
            except ValueError as fault:
                raise InputRefused(f"{path} is not a skill: {fault}") from fault
            if (first := paths.setdefault(skill.name, path)) != path:
                raise InputRefused(f"{first} and {path} are both named {skill.name}. Rename one.")
            skills[skill.name] = skill
    return skills


def with_mounted(skills: Mapping[str, Skill], tools: Mapping[str, Collection[str]]) -> dict[str, Skill]:
    """`tools` has every tool that exists here, with the skills that it was mounted for."""

    def usable(skill: Skill) -> tuple[str, ...]:
        return tuple(tool for tool, mounted in tools.items() if tool in skill.tools or skill.name in mounted)

    return {name: replace(skill, tools=usable(skill)) for name, skill in skills.items()}


def _read(path: Path, earlier: Mapping[str, Skill]) -> Skill:
    """One that replaces another keeps its description and tools, unless it gives its own."""
    parts = _PARTS.match(_text(path))
    if not parts:
        raise ValueError("start it with `name`, `description` and `tools` between two lines of ---.")
    fields, instructions = _fields(parts[1]), parts[2].strip()
    name = str(fields.get("name") or path.parent.name)
    replaced = earlier.get(name, Skill(name, "", (), ""))
    description = " ".join(str(fields.get("description") or replaced.description).split())
    if not _NAME.fullmatch(name):
        raise ValueError(f"give it a `name` of up to 64 letters, digits and hyphens, not {name!r}.")
    if not description:
        raise ValueError("add a `description`, which the model chooses a skill by.")
    if not instructions:
        raise ValueError("write its instructions under the second line of ---.")
    tools = _tools(fields.get("tools", fields.get("allowed-tools", list(replaced.tools))))
    return Skill(name, description, tuple(dict.fromkeys((*IN_EVERY_SKILL, *tools))), instructions)


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES:,} bytes. Move reference text to the knowledge base.")
        return read_text(path)
    except UnicodeError as error:
        raise ValueError("save it as UTF-8.") from error
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror}).") from error


def _fields(header: str) -> dict[str, Any]:
    try:
        fields = yaml.safe_load(header) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"line {mark.line + 1}" if mark else "its header"
        raise ValueError(f"{where} is not YAML. Put quotes around a value that has a colon.") from error
    if not isinstance(fields, dict):
        raise ValueError("write each line of its header as `name: value`, with a space after the colon.")
    return fields


def _tools(listed: object) -> list[str]:
    entries = listed if isinstance(listed, list) else [listed or ""]
    if not all(isinstance(entry, str) for entry in entries):
        raise ValueError("give `tools` as names, such as `tools: execute_sql, create`.")
    return re.findall(r"[^\s,，、;]+", " ".join(map(str, entries)))
