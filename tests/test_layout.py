"""import-linter holds the order of the folders. This holds their number."""

from pathlib import Path

import pytest

from bot.app.features import folders

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("package", ["adapters", "agent", "bot", "scheduler"])
def test_listing_a_package_shows_its_architecture(package):
    loose = [path for path in (ROOT / package).glob("*.py") if path.stem != "__init__"]
    assert len(loose) <= 3
    assert len(loose) + len(list((ROOT / package).glob("*/__init__.py"))) <= 14


def test_every_feature_is_in_the_list():
    assert {path.parent for path in (ROOT / "bot").rglob("feature.py")} - {ROOT / "bot/turn"} == set(
        folders()
    )
