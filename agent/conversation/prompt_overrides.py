"""Texts that replace the packaged ones while the assistant runs. None can add a tool or widen a Scope."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Template

from agent.text.language import Language, agent_sentences


@dataclass(frozen=True)
class PromptOverrides:
    """What it leaves out stays as it was shipped."""

    system: Template | None = None
    instructions: Mapping[str, str] = field(default_factory=dict)  # by skill
    openings: Mapping[Language, str] = field(default_factory=dict)
    statuses: Mapping[Language, Mapping[str, str]] = field(default_factory=dict)
    deprecated: frozenset[str] = frozenset()  # each as table.column, beside those that the catalog marks

    def steps(self, language: Language) -> dict[str, str]:
        """What the person is told during each step."""
        return {**agent_sentences(language).entry("steps"), **self.statuses.get(language, {})}
