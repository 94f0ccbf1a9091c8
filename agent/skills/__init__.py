"""A skill is a folder with a SKILL.md: a name, a description and a list of tools, then instructions."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from agent.errors import InputRefused

PACKAGED = Path(__file__).parent
FIRST_SKILL = "data-query"
IN_EVERY_SKILL = ("select_skill", "view")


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
