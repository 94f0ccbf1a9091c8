"""Catalogs for a company's own database: drafted from it, shipped for a known CRM, and checked against it."""

from pathlib import Path

from agent.core.errors import InputRefused

_PRESETS = Path(__file__).with_name("presets")


def preset(name: str) -> str:
    presets = {path.stem: path for path in sorted(_PRESETS.glob("*.yml"))}
    if name.lower() not in presets:
        raise InputRefused(f"There is no preset {name!r}. Choose from: {', '.join(presets)}.")
    return presets[name.lower()].read_text("utf-8")
