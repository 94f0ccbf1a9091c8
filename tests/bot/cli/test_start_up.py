"""A heavy package is imported where it is used, so that a saved question does not wait for it."""

import re

import pytest

from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.command_line import CommandLine

pytestmark = pytest.mark.quick

HEAVY = {
    "models": "langchain langchain_core langgraph langfuse openai pydantic_monty",
    "platforms": "a2a lark_oapi mcp slack_bolt slack_sdk",
    "HTTP": "aiohttp fastapi httpx httpx2 prometheus_client starlette uvicorn",
    "servers": "alembic apscheduler cryptography psycopg pymysql redis",
    "files": "PIL docx lxml openpyxl pdfplumber pptx vl_convert",
    "search and risk": "holidays numpy pypinyin rjieba",
}


def test_a_saved_question_loads_no_heavy_package(tmp_path):
    home = Home(Settings.of({"SALESCOACH_HOME": str(tmp_path / "home")}))
    company.fill(home.built_in)
    home.close()
    done = CommandLine(tmp_path)("ask", "my win rate", "--as", "Ann Archer", PYTHONPROFILEIMPORTTIME="1")
    loaded = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "sqlglot" in loaded
    assert loaded & set(" ".join(HEAVY.values()).split()) == set()
