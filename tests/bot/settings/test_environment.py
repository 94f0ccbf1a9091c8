import json
import os
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch
from urllib.request import getproxies

import pytest

from bot.settings import Settings

DOTENV = """\
POSTGRES_PASSWORD=letters1
SALESCOACH_TIME_ZONE="Asia/Shanghai"
OPENAI_API_KEY=pa$word$$HOME
SALESCOACH_CRM_URL="postgresql://reader:a${b}c@crm/sales"
SALESCOACH_MODEL=qwen3-max # the cheaper one
SALESCOACH_MODEL_OPTIONS='{"enable_thinking": false}'
FEISHU_APP_SECRET="'quoted'"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ, {"SALESCOACH_HOME": str(tmp_path)}, clear=True):
        yield tmp_path


@pytest.fixture(scope="module")
def compose():
    places = os.pathsep.join([f"{os.environ.get('SALESCOACH_TEST_SERVERS')}/bin", os.environ["PATH"]])
    program = shutil.which("docker-compose", path=places) or pytest.skip("needs docker-compose 2.30 or later")

    def configure(folder):
        shutil.copy(Path(__file__).parents[3] / "compose.yml", folder)
        return subprocess.run([program, "config", "--format", "json"], capture_output=True, text=True)

    return configure


@pytest.mark.quick
def test_a_proxy_in_dotenv_reaches_every_client_unless_the_environment_names_one(folder):
    (folder / ".env").write_text("https_proxy=http://127.0.0.1:1\nNO_PROXY=crm.example\nPATH=/nowhere\n")
    os.environ["HTTPS_PROXY"] = "http://127.0.0.1:2"
    Settings.load()
    assert getproxies() == {"https": "http://127.0.0.1:2", "no": "crm.example"}
    assert "PATH" not in os.environ


def test_dotenv_means_the_same_under_compose_as_without(folder, compose):
    (folder / ".env").write_text(DOTENV)
    without = Settings.load()
    passed = json.loads(compose(folder).stdout)["services"]["worker"]["environment"]
    (folder / ".env").unlink()
    os.environ.update(
        {name: value.replace("$$", "$") for name, value in passed.items()}
    )  # `config` doubles it
    fields = {"time_zone", "openai_api_key", "crm_url", "model", "model_options", "feishu_app_secret"}
    for _ in range(2):
        assert Settings.load().model_dump(include=fields) == without.model_dump(include=fields)
    assert (without.openai_api_key, passed["TZ"]) == ("pa$word$$HOME", "Asia/Shanghai")


def test_compose_does_not_start_in_utc_for_want_of_a_time_zone(folder, compose):
    (folder / ".env").write_text("POSTGRES_PASSWORD=letters1\n")
    refused = compose(folder)
    assert refused.returncode and "SALESCOACH_TIME_ZONE" in refused.stderr
