"""The texts that Langfuse may replace: their names there, how they start out, and how they are read back."""

import re
from collections.abc import Mapping
from dataclasses import replace
from string import Template
from typing import cast

import yaml

from agent.conversation.prompt_overrides import PromptOverrides
from agent.loop.prompts import SYSTEM_PROMPT
from agent.skills import MAX_BYTES, PACKAGED, load_skills
from agent.text.language import LANGUAGES, Language
from bot.people.words import sentences
from bot.settings import Settings

FOLDER = "salescoach"
MAX_STATUS = 100
MAX_OPENING = 2_000

_VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_COLUMN = re.compile(r"[^.\s][^.]*\.[^.]+")
_NO_COLUMNS = (
    "# Columns that the model is not told of, beside those in crm.yml. One table.column on each line."
)


def local_texts(settings: Settings) -> dict[str, str]:
    """By name: what is used while Langfuse has none. An organisation's own skills are among them."""
    variables = {name: "{{" + name + "}}" for name in SYSTEM_PROMPT.get_identifiers()}
    skills = load_skills(PACKAGED, settings.own_folder / "skills")
    texts = {"system": SYSTEM_PROMPT.substitute(variables), "deprecated-columns": _NO_COLUMNS}
    texts |= {f"skill/{name}": skill.instructions for name, skill in skills.items()}
    for language in LANGUAGES:
        steps = PromptOverrides().steps(language)
        texts[f"opening/{language}"] = sentences(language)("help")
        texts[f"status/{language}"] = yaml.safe_dump(steps, allow_unicode=True, sort_keys=False)
    return {f"{FOLDER}/{name}": text.strip() for name, text in texts.items()}


def read(texts: Mapping[str, str]) -> tuple[PromptOverrides, dict[str, str]]:
    """With what is wrong with each text that had to be left out."""
    overrides, faults = PromptOverrides(), {}
    for name, text in texts.items():
        try:
            overrides = _with(overrides, name, text.strip())
        except ValueError as fault:
            faults[name] = str(fault)
    return overrides, faults


def _with(old: PromptOverrides, name: str, text: str) -> PromptOverrides:
    if not 0 < len(text.encode()) <= MAX_BYTES:
        raise ValueError(f"make it a text prompt of 1 to {MAX_BYTES:,} bytes")
    match name.split("/")[1:]:
        case ["system"]:
            return replace(old, system=_system(text))
        case ["skill", skill]:
            return replace(old, instructions={**old.instructions, skill: text})
        case ["opening", language]:
            if len(text) > MAX_OPENING:
                raise ValueError(f"shorten it to {MAX_OPENING:,} characters")
            return replace(old, openings={**old.openings, cast(Language, language): text})
        case ["status", language]:
            return replace(old, statuses={**old.statuses, cast(Language, language): _statuses(text)})
        case ["deprecated-columns"]:
            return replace(old, deprecated=_columns(text))
    return old


def _system(text: str) -> Template:
    """Langfuse writes a variable as {{name}}, and there a dollar sign is only money."""
    given, needed = set(_VARIABLE.findall(text)), set(SYSTEM_PROMPT.get_identifiers())
    for advice, names in (("add", needed - given), ("remove", given - needed)):
        if names:
            raise ValueError(f"{advice} " + ", ".join("{{" + name + "}}" for name in sorted(names)))
    return Template(_VARIABLE.sub(r"${\1}", text.replace("$", "$$")))


def _statuses(text: str) -> dict[str, str]:
    try:
        statuses = yaml.load(text, yaml.BaseLoader)  # every scalar stays text
    except (yaml.YAMLError, RecursionError):
        statuses = None
    if not isinstance(statuses, dict) or not all(
        isinstance(each, str) and 0 < len(each.strip()) <= MAX_STATUS for each in statuses.values()
    ):
        raise ValueError(f"write each line as `tool: text`, with a text of 1 to {MAX_STATUS} characters")
    return statuses


def _columns(text: str) -> frozenset[str]:
    columns = {line.partition("#")[0].strip().lower() for line in text.splitlines()} - {""}
    if not all(_COLUMN.fullmatch(each) and "," not in each for each in columns):
        raise ValueError("write one table.column on each line")
    return frozenset(columns)
