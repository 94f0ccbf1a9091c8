import pytest
import yaml

from bot.evaluation.case import load_cases
from bot.evaluation.runner import run_cases
from bot.home import Home
from bot.settings import Settings
from tests import company


@pytest.fixture
def variables(tmp_path):
    off = {"SALESCOACH_EMBEDDING_MODEL": "off", "SALESCOACH_RERANK_MODEL": "off"}
    return {"SALESCOACH_HOME": str(tmp_path / "home"), "SALESCOACH_MODEL_RETRIES": "0", **off}


@pytest.fixture
def home(variables):
    home = Home(Settings.of(variables))
    company.fill(home.built_in)
    yield home
    home.close()


@pytest.fixture
def write_cases(tmp_path):
    """A case is a turn, a list of turns, or a whole case but for its id. Ann asks."""

    def write(*cases):
        turns = ([each] if "ask" in each else each for each in cases)
        whole = ({"turns": each} if isinstance(each, list) else each for each in turns)
        named = [{"id": f"case-{n}", "person": "Ann Archer", **each} for n, each in enumerate(whole, 1)]
        path = tmp_path / "cases.yml"
        path.write_text(yaml.safe_dump({"date": company.TODAY, "cases": named}, sort_keys=False))
        return path

    return write


@pytest.fixture
def play(home, variables, write_cases):
    async def play(*cases, model=None, jobs=1, **more):
        outcomes = []
        settings = Settings.of(variables | (model.settings() if model else {}) | more)
        await run_cases(load_cases([write_cases(*cases)]), settings, outcomes.append, jobs)
        return outcomes

    return play
