"""A skill is a folder with a SKILL.md: a name, a description and a list of tools, then instructions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from agent.errors import InputRefused

PACKAGED = Path(__file__).parent
FIRST_SKILL = "data-query"
IN_EVERY_SKILL = ("select_skill", "view", "search_memory", "remember", "search_knowledge_base")


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    tools: tuple[str, ...]
    instructions: str


def load_skills(*folders: Path) -> dict[str, Skill]:
    """A skill in a later folder replaces an earlier one of the same name."""
    skills = (_read(path) for folder in folders for path in sorted(folder.glob("*/SKILL.md")))
    return {skill.name: skill for skill in skills}


def with_mounted(skills: Mapping[str, Skill], tools: Mapping[str, Collection[str]]) -> dict[str, Skill]:
    """`tools` has every tool that exists here, with the skills that it was mounted for."""

    def usable(skill: Skill) -> tuple[str, ...]:
        return tuple(tool for tool, mounted in tools.items() if tool in skill.tools or skill.name in mounted)

    return {name: replace(skill, tools=usable(skill)) for name, skill in skills.items()}


def _read(path: Path) -> Skill:
    try:
        _, header, instructions = path.read_text("utf-8-sig").split("---\n", 2)
        fields = yaml.safe_load(header)
        tools = (*IN_EVERY_SKILL, *fields.get("tools", ()))
        return Skill(str(fields["name"]), str(fields["description"]), tools, instructions.strip())
    except (ValueError, KeyError, TypeError, AttributeError, yaml.YAMLError) as error:
        raise InputRefused(
            f"{path} is not a skill. Save it as UTF-8, and start it with `name`, `description` and "
            "`tools` in YAML between two lines of ---."
        ) from error
